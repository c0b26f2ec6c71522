package kcl

import "slices"

func (r *run) chosen(written *conditional) []node {
	if isTrue(r.eval(written.condition)) {
		return written.then
	}
	return written.otherwise
}

func (r *run) appendItems(items []value, written []node) []value {
	r.enter()
	defer r.leave()
	for _, item := range written {
		switch item := item.(type) {
		case *conditional:
			items = r.appendItems(items, r.chosen(item))
		case *unpacking:
			unpacked := r.eval(item.value)
			if isCollection(unpacked) {
				items = append(items, r.elements(unpacked)...)
			} else if !isNullish(unpacked) {
				fail(item.place, "* takes a list or a dict, not %s", kindOf(unpacked))
			}
		default:
			items = append(items, r.eval(item))
		}
	}
	return items
}

func (r *run) evalEntries(written []node) *dict {
	r.enter()
	defer r.leave()
	result := &dict{}
	for _, member := range written {
		r.here = member.at()
		switch member := member.(type) {
		case *conditional:
			branch := r.evalEntries(r.chosen(member))
			r.here = member.place
			r.unpack(result, branch)
		case *unpacking:
			r.unpack(result, r.eval(member.value))
		case *entryLiteral:
			r.evalEntry(result, member)
		}
	}
	return result
}

// unpack is **. Each entry merges by the operator that it was written with.
func (r *run) unpack(into *dict, unpacked value) {
	if kindOf(unpacked) != dictKind && !isNullish(unpacked) {
		fail(r.here, "** takes a dict, not %s", kindOf(unpacked))
	}
	r.merge(into, r.clone(unpacked))
}

func (r *run) evalEntry(into *dict, written *entryLiteral) {
	added := entry{value: r.eval(written.value), merging: written.merging}
	name, isNamed := keyName(written.key)
	added.key = name
	if _, isName := written.key.(*identifier); !isNamed || (isName && r.isVariableKey(name)) {
		if written.hasIndex {
			refuse(r.here, "a loop variable with an index as a key", "")
		}
		added.key = r.asKey(r.eval(written.key))
	}
	r.mergeEntry(into, added)
	switch {
	case !isNamed:
	case added.key == name:
		r.bind(name, r.get(into, name))
	default:
		r.bind(name, unclear{})
	}
}

// isVariableKey reports whether a name that is written as a key stands for the value of a loop variable.
func (r *run) isVariableKey(name string) bool {
	if r.loopKeys[name] || r.opened[name] == 0 {
		return r.loopKeys[name]
	}
	r.spend((len(r.scopes) - r.base) / 2)
	for _, each := range r.scopes[r.base:] {
		if _, has := each.names[name]; has && each.isLoop {
			refuse(r.here, "the loop variable "+name+" as a key at this point", `write "${`+name+`}" or "`+name+`"`)
		}
	}
	return false
}

// iterate gives the variables of a loop each of their values, and calls visit if the conditions hold. It stops when
// visit returns false. KCL evaluates all conditions, also after one that fails.
func (r *run) iterate(written loop, over value, visit func(position int) bool) {
	for position, element := range r.elements(over) {
		r.spend(1)
		values := []value{element}
		if entries, isDict := over.(*dict); isDict && len(written.variables) == 2 {
			values = []value{element, r.get(entries, element.(string))}
		} else if len(written.variables) == 2 {
			values = []value{int64(position), element}
		}
		if r.loopKeys == nil {
			r.loopKeys = map[string]bool{}
		}
		for i, name := range written.variables {
			r.bind(name, values[i])
			r.loopKeys[name] = true
		}
		holds := true
		for _, condition := range written.conditions {
			holds = isTrue(r.eval(condition)) && holds
		}
		if holds && !visit(position) {
			break
		}
	}
	for _, name := range written.variables {
		delete(r.loopKeys, name)
	}
}

// nestLoops calls visit for each combination of the loops' values.
func (r *run) nestLoops(loops []loop, visit func()) {
	if len(loops) == 0 {
		visit()
		return
	}
	r.enter()
	defer r.leave()
	r.iterate(loops[0], r.eval(loops[0].over), func(int) bool {
		r.nestLoops(loops[1:], visit)
		return true
	})
}

func (r *run) evalComprehension(written *comprehension) value {
	r.push(true)
	defer r.pop()
	pair, isDict := written.element.(*entryLiteral)
	if !isDict {
		var items []value
		r.nestLoops(written.loops, func() { items = append(items, r.eval(written.element)) })
		return r.newList(items)
	}
	result := &dict{}
	r.nestLoops(written.loops, func() {
		added := entry{value: r.clone(r.eval(pair.value)), merging: pair.merging}
		added.key = r.asKey(r.eval(pair.key))
		r.mergeEntry(result, added)
	})
	return result
}

func (r *run) evalQuantifier(written *quantifier) value {
	over := r.eval(written.loop.over)
	if written.operator == "filter" {
		over = r.clone(over)
	}
	var mapped []value
	var failed []int
	held := false
	r.push(true)
	r.iterate(written.loop, over, func(position int) bool {
		result := r.eval(written.body)
		mapped = append(mapped, result)
		if isTrue(result) {
			held = true
			return written.operator != "any"
		}
		failed = append(failed, position)
		return written.operator != "all"
	})
	r.pop()
	// KCL forgets all loop variables here, also those of outer loops.
	r.loopKeys = nil
	switch written.operator {
	case "all":
		return len(failed) == 0
	case "any":
		return held
	case "map":
		return r.newList(mapped)
	}
	return r.without(over, failed, len(written.loop.variables) == 2)
}

// without removes what a filter has rejected, and leaves the rest in the order that KCL does.
func (r *run) without(over value, rejected []int, seesIndex bool) value {
	switch over := over.(type) {
	case *dict:
		return r.withoutEntries(over, rejected)
	case *list:
		var kept []value
		if !seesIndex {
			for position, item := range over.items {
				if _, isRejected := slices.BinarySearch(rejected, position); !isRejected {
					kept = append(kept, item)
				}
			}
			return r.newList(kept)
		}
		// KCL removes the last item that equals the rejected one.
		kept = r.elements(over)
		for _, position := range rejected {
			rejectedItem := over.items[r.position(int64(position), len(over.items))]
			last := len(kept) - 1
			for !r.equal(kept[last], rejectedItem) {
				last--
			}
			kept = slices.Delete(kept, last, last+1)
		}
		return r.newList(kept)
	}
	fail(r.here, "filter takes a list or a dict, not %s", kindOf(over))
	return nil
}

// withoutEntries fills each gap with the last entry.
func (r *run) withoutEntries(over *dict, rejected []int) *dict {
	kept := slices.Clone(over.entries)
	positions := map[string]int{}
	for position, each := range kept {
		positions[each.key] = position
	}
	for _, position := range rejected {
		gap := positions[over.entries[position].key]
		last := kept[len(kept)-1]
		kept[gap] = last
		positions[last.key] = gap
		kept = kept[:len(kept)-1]
	}
	result := &dict{}
	for _, each := range kept {
		r.add(result, each)
	}
	return result
}
