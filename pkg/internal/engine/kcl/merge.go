package kcl

import "slices"

type mergeOperator int

const (
	unify    mergeOperator = iota // key: value
	override                      // key = value
	insert                        // key += value
)

// merging says how an entry merges into a dict that has its key. The index is that of key[0] = value.
type merging struct {
	operator mergeOperator
	index    int
	hasIndex bool
}

// merge lays one value over another, and returns the result. It changes a list or a dict in place.
func (r *run) merge(base, over value) value {
	r.enter()
	defer r.leave()
	switch {
	case isNullish(base):
		return over
	case isNullish(over):
		return base
	case !isCollection(base) || !isCollection(over):
		return over
	case kindOf(base) != kindOf(over):
		fail(r.here, "a %s cannot be merged into a %s", kindOf(over), kindOf(base))
	case base == over:
		return base
	}
	if into, isDict := base.(*dict); isDict {
		for _, each := range over.(*dict).entries {
			r.mergeEntry(into, each)
		}
		return base
	}
	into := base.(*list)
	for i, item := range over.(*list).items {
		if i < len(into.items) {
			merged := r.merge(into.items[i], item)
			r.setItem(into, i, merged)
		} else {
			r.spend(1)
			into.items = append(into.items, item)
		}
	}
	return base
}

func isCollection(v value) bool { return kindOf(v) == listKind || kindOf(v) == dictKind }

func (r *run) mergeEntry(into *dict, added entry) {
	existing := r.find(into, added.key)
	if existing == nil && !added.hasIndex {
		r.add(into, added)
		return
	}
	if existing == nil {
		r.add(into, entry{key: added.key})
		existing = r.find(into, added.key)
	}
	existing.operator = added.operator
	if added.hasIndex {
		existing.merging = added.merging
	}
	var merged value
	switch base := existing.value; {
	case added.operator == insert:
		merged = r.insertItems(base, added)
	case added.hasIndex:
		merged = r.mergeItem(base, added)
	case added.operator == override:
		merged = added.value
	default:
		merged = r.unify(base, added)
	}
	r.find(into, added.key).value = merged
}

func (r *run) unify(base value, added entry) value {
	if !r.agree(base, added.value) {
		message := "conflicting values for the key " + excerpt(added.key)
		panic(failure{r.here, message, "to replace a value, write key = value"})
	}
	return r.merge(base, added.value)
}

// agree reports whether two values can be unified. Dicts are left to the merge of their entries.
func (r *run) agree(a, b value) bool {
	r.enter()
	defer r.leave()
	switch {
	case isNullish(a) || isNullish(b) || (kindOf(a) == dictKind && kindOf(b) == dictKind):
		return true
	case kindOf(a) == listKind && kindOf(b) == listKind:
		return slices.EqualFunc(a.(*list).items, b.(*list).items, r.agree)
	}
	return r.equal(a, b)
}

func (r *run) mergeItem(base value, added entry) value {
	into, isList := base.(*list)
	if !isList {
		fail(r.here, "the key %s has an index, and holds no list", excerpt(added.key))
	}
	position := r.position(int64(added.index), len(into.items))
	switch {
	case added.operator == unify:
		r.setItem(into, position, r.unify(into.items[position], added))
	case added.value == undefined{}:
		r.spend(len(into.items))
		into.items = slices.Delete(into.items, position, position+1)
	default:
		into.items[position] = added.value
	}
	return into
}

// setItem checks the position again, since a list that is shared can shrink while its item is merged.
func (r *run) setItem(into *list, position int, item value) {
	into.items[r.position(int64(position), len(into.items))] = item
}

func (r *run) insertItems(base value, added entry) value {
	if isNullish(base) {
		base = &list{}
	}
	into, isList := base.(*list)
	items, addsList := added.value.(*list)
	if !isList || !addsList {
		fail(r.here, "+= takes two lists, not %s and %s", kindOf(base), kindOf(added.value))
	}
	if into == items {
		return into
	}
	position := len(into.items)
	if added.hasIndex && (added.index < 0 || added.index > position) {
		position = r.position(int64(added.index), position)
	} else if added.hasIndex {
		position = added.index
	}
	r.spend(len(items.items) + len(into.items) - position)
	into.items = slices.Insert(into.items, position, items.items...)
	return into
}

// position resolves an index, which counts from the end if it is negative.
func (r *run) position(index int64, length int) int {
	if index < -int64(length) || index >= int64(length) {
		fail(r.here, "the index %d is out of range for a length of %d", index, length)
	}
	if index < 0 {
		return int(index) + length
	}
	return int(index)
}
