package kcl

import (
	"slices"
	"strings"
)

// kind is the sort of a type or a value, as KCL names it.
type kind string

const (
	anyKind       kind = "any"
	unionKind     kind = "union"
	noneKind      kind = "None"
	undefinedKind kind = "UndefinedType"
	boolKind      kind = "bool"
	intKind       kind = "int"
	floatKind     kind = "float"
	strKind       kind = "str"
	quantityKind  kind = "number_multiplier"
	listKind      kind = "list"
	dictKind      kind = "dict"
	functionKind  kind = "function"
)

// staticType is what is known of a value before the run. It is immutable.
type staticType struct {
	kind kind
	// constant is the one value of a literal type, or nil.
	constant value
	// A list has an element. A dict has a key, an element, and the fields that its literal names.
	key, element *staticType
	fields       map[string]*staticType
	members      []*staticType
	signature    *signature
}

var (
	anyType   = &staticType{kind: anyKind}
	noneType  = &staticType{kind: noneKind}
	boolType  = &staticType{kind: boolKind}
	intType   = &staticType{kind: intKind}
	floatType = &staticType{kind: floatKind}
	strType   = &staticType{kind: strKind}
)

func listOf(element *staticType) *staticType { return &staticType{kind: listKind, element: element} }

func dictOf(key, element *staticType) *staticType {
	return &staticType{kind: dictKind, key: key, element: element}
}

func functionOf(s *signature) *staticType { return &staticType{kind: functionKind, signature: s} }

func typeOfLiteral(constant value) *staticType {
	if isNullish(constant) {
		return noneType
	}
	return &staticType{kind: kindOf(constant), constant: constant}
}

func (t *staticType) is(kinds ...kind) bool { return slices.Contains(kinds, t.kind) }

func (t *staticType) alternatives() []*staticType {
	if t.kind == unionKind {
		return t.members
	}
	return []*staticType{t}
}

// isAlways is like is, and also looks into a union.
func (t *staticType) isAlways(kinds ...kind) bool {
	return !slices.ContainsFunc(t.alternatives(), func(member *staticType) bool { return !member.is(kinds...) })
}

func (t *staticType) String() string { return t.describe(3) }

// describe gives the first levels and members of a type, which is enough for a message.
func (t *staticType) describe(levels int) string {
	const shownMembers = 5
	switch {
	case levels == 0:
		return string(t.kind)
	case t.constant != nil:
		return string(t.kind) + "(" + excerpt(scalarText(t.constant)) + ")"
	case t.kind == listKind:
		return "[" + t.element.describe(levels-1) + "]"
	case t.kind == dictKind:
		return "{" + t.key.describe(levels-1) + ":" + t.element.describe(levels-1) + "}"
	case t.kind != unionKind:
		return string(t.kind)
	}
	var members []string
	for _, member := range t.members[:min(len(t.members), shownMembers)] {
		members = append(members, member.describe(levels))
	}
	if len(t.members) > shownMembers {
		members = append(members, "…")
	}
	return strings.Join(members, " | ")
}

// assignable reports whether KCL lets a value of one type go where another is wanted. An any may go anywhere.
func (c *checker) assignable(given, wanted *staticType) bool {
	return given.kind == anyKind || c.fits(given, wanted, c.assignable)
}

// narrower reports whether the wanted type covers the given one. Only any covers any.
func (c *checker) narrower(given, wanted *staticType) bool { return c.fits(given, wanted, c.narrower) }

// fits compares the outermost level of two types, and leaves what is inside them to inner.
func (c *checker) fits(given, wanted *staticType, inner func(given, wanted *staticType) bool) bool {
	c.enter()
	defer c.leave()
	switch {
	case given == wanted || wanted.kind == anyKind || given.kind == noneKind:
		return true
	case given.kind == unionKind:
		return !slices.ContainsFunc(given.members, func(member *staticType) bool { return !inner(member, wanted) })
	case wanted.kind == unionKind:
		return slices.ContainsFunc(wanted.members, func(member *staticType) bool { return inner(given, member) })
	case given.kind == intKind && wanted.kind == floatKind:
		return true
	case given.kind != wanted.kind:
		// KCL takes True for a float, though no other bool.
		return given.kind == boolKind && given.constant != nil && wanted.kind == floatKind && wanted.constant == nil
	case wanted.constant != nil:
		return given.constant == wanted.constant || (given.kind == strKind && given.constant == nil)
	case given.kind == listKind:
		return inner(given.element, wanted.element)
	case given.kind == dictKind:
		return inner(given.key, wanted.key) && inner(given.element, wanted.element)
	case given.kind == functionKind:
		fits := func(given, wanted parameter) bool { return inner(wanted.accepts, given.accepts) }
		return slices.EqualFunc(given.signature.parameters, wanted.signature.parameters, fits) &&
			inner(given.signature.result, wanted.signature.result)
	}
	return true
}

// join returns the narrowest type that covers all the given ones.
func (c *checker) join(types ...*staticType) *staticType {
	// Each member is compared with each other, so beyond this many, literals give way to their types.
	const mostLiterals = 16
	var members []*staticType
	widened := false
	for _, each := range types {
		for _, member := range each.alternatives() {
			if widened {
				member = c.widen(member)
			}
			members = c.addMember(members, member)
		}
		if len(members) > mostLiterals && !widened {
			widened = true
			narrow := members
			members = nil
			for _, member := range narrow {
				members = c.addMember(members, c.widen(member))
			}
		}
	}
	switch len(members) {
	case 0:
		return anyType
	case 1:
		return members[0]
	}
	return &staticType{kind: unionKind, members: members}
}

// addMember keeps the later of two types that cover each other.
func (c *checker) addMember(members []*staticType, added *staticType) []*staticType {
	members = slices.DeleteFunc(members, func(member *staticType) bool { return c.narrower(member, added) })
	if slices.ContainsFunc(members, func(member *staticType) bool { return c.narrower(added, member) }) {
		return members
	}
	return append(members, added)
}

// widen returns the type that a variable gets from a value: int for 1, and any for None.
func (c *checker) widen(t *staticType) *staticType {
	c.enter()
	defer c.leave()
	switch t.kind {
	case noneKind:
		return anyType
	case boolKind, intKind, floatKind, strKind:
		return &staticType{kind: t.kind}
	case listKind:
		return listOf(c.widen(t.element))
	case dictKind:
		return &staticType{kind: dictKind, key: c.widen(t.key), element: c.widen(t.element), fields: t.fields}
	case unionKind:
		var members []*staticType
		for _, member := range t.members {
			members = append(members, c.widen(member))
		}
		return c.join(members...)
	}
	return t
}
