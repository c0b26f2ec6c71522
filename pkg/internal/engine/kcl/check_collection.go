package kcl

import "maps"

// descend makes the wanted type that of the elements, and returns what undoes this.
func (c *checker) descend() (restore func()) {
	if c.wanted == nil {
		return c.want(nil)
	}
	if c.wanted.kind != unionKind {
		return c.want(c.wanted.element)
	}
	var elements []*staticType
	for _, member := range c.wanted.members {
		if member.kind == dictKind {
			elements = append(elements, member.element)
		}
	}
	return c.want(c.join(elements...))
}

// items returns the type of a list's elements.
func (c *checker) items(items []node) *staticType {
	c.enter()
	defer c.leave()
	var types []*staticType
	for _, item := range items {
		switch item := item.(type) {
		case *conditional:
			c.typeOf(item.condition)
			types = append(types, c.items(item.otherwise), c.items(item.then))
		case *unpacking:
			for _, member := range c.typeOf(item.value).alternatives() {
				if !member.is(anyKind, noneKind, listKind, dictKind) {
					fail(item.place, "* takes a list or a dict, not %s", member)
				}
				single, _, _ := iterationTypes(member)
				types = append(types, single)
			}
		default:
			types = append(types, c.typeOf(item))
		}
	}
	return c.join(types...)
}

func (c *checker) entries(entries []node) *staticType {
	c.enter()
	defer c.leave()
	c.push()
	defer c.pop()
	var keys, elements []*staticType
	fields := map[string]*staticType{}
	for _, member := range entries {
		if written, isEntry := member.(*entryLiteral); isEntry {
			key, element := c.entry(written, fields)
			keys = append(keys, key)
			elements = append(elements, element)
			continue
		}
		merged := c.mergedEntries(member)
		if merged.is(anyKind, noneKind) {
			elements = append(elements, merged)
			continue
		}
		if !merged.isAlways(dictKind) {
			fail(member.at(), "** takes a dict, not %s", merged)
		}
		for _, each := range merged.alternatives() {
			keys = append(keys, each.key)
			elements = append(elements, each.element)
		}
		c.spend(len(merged.fields))
		maps.Copy(fields, merged.fields)
	}
	return &staticType{kind: dictKind, key: c.join(keys...), element: c.join(elements...), fields: fields}
}

func (c *checker) mergedEntries(member node) *staticType {
	written, isConditional := member.(*conditional)
	if !isConditional {
		return c.typeOf(member.(*unpacking).value)
	}
	c.typeOf(written.condition)
	if written.otherwise == nil {
		return c.entries(written.then)
	}
	return c.join(c.entries(written.then), c.entries(written.otherwise))
}

// entry also defines the key as a name, since later entries can read it.
func (c *checker) entry(written *entryLiteral, fields map[string]*staticType) (key, element *staticType) {
	name, isNamed := keyName(written.key)
	restore := c.descend()
	element = c.typeOf(written.value)
	if isNamed && c.wanted != nil {
		c.mustAssign(written.place, element, c.wanted)
	}
	restore()
	if written.operator == insert && !element.is(anyKind, listKind) {
		fail(written.place, "+= takes a list, not %s", element)
	}
	if written.hasIndex && written.operator == insert {
		return strType, element
	}
	if written.hasIndex {
		return strType, listOf(element)
	}
	if isNamed && !c.loopVariables[name] {
		key = typeOfLiteral(name)
	} else {
		key = c.typeOf(written.key)
		c.mustBeKey(written.place, key)
	}
	if isNamed {
		all := element
		if earlier := fields[name]; earlier != nil {
			all = c.join(earlier, element)
		}
		fields[name] = c.widen(all)
		c.define(name, all)
	}
	return key, element
}

// keyName returns the text of a key that is a name or a plain string.
func keyName(key expression) (string, bool) {
	switch key := key.(type) {
	case *identifier:
		return key.name, true
	case *literal:
		name, isText := key.value.(string)
		return name, isText
	}
	return "", false
}

// iterationTypes returns the type of a loop's single variable, and those of its two.
func iterationTypes(over *staticType) (single, first, second *staticType) {
	switch over.kind {
	case listKind:
		return over.element, intType, over.element
	case dictKind:
		return over.key, over.key, over.element
	case strKind:
		return strType, intType, strType
	}
	return over, over, over
}

// loop defines the variables of a loop, and returns the type that it runs over.
func (c *checker) loop(written loop) *staticType {
	over := c.typeOf(written.over)
	if !over.isAlways(anyKind, strKind, listKind, dictKind) {
		fail(written.over.at(), "%s cannot be iterated", over)
	}
	for i, name := range written.variables {
		var types []*staticType
		for _, member := range over.alternatives() {
			single, first, second := iterationTypes(member)
			switch {
			case len(written.variables) == 1:
				types = append(types, single)
			case i == 0:
				types = append(types, first)
			default:
				types = append(types, second)
			}
		}
		c.define(name, c.widen(c.join(types...)))
		c.loopVariables[name] = true
	}
	for _, condition := range written.conditions {
		c.typeOf(condition)
	}
	return over
}

func (c *checker) comprehension(written *comprehension) *staticType {
	c.push()
	defer c.pop()
	restore := c.want(nil)
	for _, each := range written.loops {
		c.loop(each)
	}
	restore()
	defer c.descend()()
	pair, isDict := written.element.(*entryLiteral)
	if !isDict {
		return listOf(c.typeOf(written.element))
	}
	key := c.typeOf(pair.key)
	c.mustBeKey(pair.place, key)
	return dictOf(key, c.typeOf(pair.value))
}

func (c *checker) quantifier(written *quantifier) *staticType {
	c.push()
	defer c.pop()
	over := c.loop(written.loop)
	body := c.typeOf(written.body)
	switch written.operator {
	case "filter":
		return over
	case "map":
		return listOf(body)
	}
	return boolType
}
