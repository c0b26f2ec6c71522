package kcl

import (
	"slices"
	"strings"
)

// value is nil for None, or an undefined, bool, int64, float64, string, quantity, *list, *dict or *function.
// As in KCL, lists and dicts are shared until an assignment copies them.
type value = any

type undefined struct{}

// quantity is a number with a unit, such as 512Mi.
type quantity struct {
	text   string
	amount float64
}

type list struct{ items []value }

// dict keeps its entries in the order in which they were added.
type dict struct {
	entries []entry
	// positions finds a key. A small dict has none.
	positions map[string]int
}

// entry remembers the operator that it was written with, which decides how it merges into another dict.
type entry struct {
	key   string
	value value
	merging
}

// function is a lambda, a built-in function, or a method of a string.
type function struct {
	signature *signature

	lambda   *lambda
	captured map[string]value
	// depth is the number of scopes that were open where the lambda was made.
	depth int

	name     string
	receiver *string
}

func kindOf(v value) kind {
	switch known(v).(type) {
	case nil:
		return noneKind
	case bool:
		return boolKind
	case int64:
		return intKind
	case float64:
		return floatKind
	case string:
		return strKind
	case quantity:
		return quantityKind
	case *list:
		return listKind
	case *dict:
		return dictKind
	case *function:
		return functionKind
	}
	return undefinedKind
}

func isNullish(v value) bool { return v == nil || v == undefined{} }

func isTrue(v value) bool {
	switch v := v.(type) {
	case bool:
		return v
	case int64:
		return v != 0
	case float64:
		return v != 0
	case string:
		return v != ""
	case quantity:
		return v.amount != 0
	case *list:
		return len(v.items) > 0
	case *dict:
		return len(v.entries) > 0
	}
	return !isNullish(v)
}

func (r *run) newList(items []value) *list {
	r.spend(1 + len(items))
	return &list{items}
}

// find returns the entry of a key, or nil. The pointer is good until the dict grows.
func (r *run) find(d *dict, key string) *entry {
	r.spendBytes(len(key))
	position, found := d.positions[key]
	if d.positions == nil {
		position = slices.IndexFunc(d.entries, func(each entry) bool { return each.key == key })
		found = position >= 0
	}
	if !found {
		return nil
	}
	return &d.entries[position]
}

// get returns Undefined for a key that is not there.
func (r *run) get(d *dict, key string) value {
	if found := r.find(d, key); found != nil {
		return known(found.value)
	}
	return undefined{}
}

// add appends an entry whose key is new.
func (r *run) add(d *dict, added entry) {
	const smallDict = 8
	r.spend(entryCost + len(added.key)/bytesPerStep)
	d.entries = append(d.entries, added)
	if d.positions != nil {
		d.positions[added.key] = len(d.entries) - 1
	} else if len(d.entries) > smallDict {
		d.positions = map[string]int{}
		for i, each := range d.entries {
			d.positions[each.key] = i
		}
	}
}

// clone copies a value with all that it holds.
func (r *run) clone(v value) value {
	r.enter()
	defer r.leave()
	switch v := v.(type) {
	case *list:
		copied := &list{make([]value, len(v.items))}
		for i, item := range v.items {
			copied.items[i] = r.clone(item)
		}
		return copied
	case *dict:
		copied := &dict{}
		for _, each := range v.entries {
			each.value = r.clone(each.value)
			r.add(copied, each)
		}
		return copied
	}
	return v
}

// elements returns what a loop with one variable sees: a list's items, a dict's keys or a string's characters.
func (r *run) elements(v value) []value {
	var result []value
	switch v := v.(type) {
	case *list:
		r.spend(len(v.items))
		return slices.Clone(v.items)
	case *dict:
		r.spend(len(v.entries))
		for _, each := range v.entries {
			result = append(result, each.key)
		}
	case string:
		r.spend(len(v))
		for character := range strings.SplitSeq(v, "") {
			result = append(result, character)
		}
	default:
		fail(r.here, "%s cannot be iterated", kindOf(v))
	}
	return result
}

// conforms reports whether a value has a type. None has every type, and the keys of a dict are not looked at.
func (r *run) conforms(v value, wanted *staticType) bool {
	r.enter()
	defer r.leave()
	switch {
	case wanted.kind == anyKind || isNullish(v):
		return true
	case wanted.kind == unionKind:
		return slices.ContainsFunc(wanted.members, func(member *staticType) bool { return r.conforms(v, member) })
	case wanted.constant != nil:
		return v == wanted.constant
	case kindOf(v) != wanted.kind:
		return kindOf(v) == intKind && wanted.kind == floatKind
	case wanted.element == anyType:
		return true
	}
	switch v := v.(type) {
	case *list:
		return !slices.ContainsFunc(v.items, func(item value) bool { return !r.conforms(item, wanted.element) })
	case *dict:
		return !slices.ContainsFunc(v.entries, func(each entry) bool { return !r.conforms(each.value, wanted.element) })
	}
	return true
}

// asType checks a value against an annotation, which may be nil. Like KCL, it copies the levels that the annotation
// describes.
func (r *run) asType(v value, wanted *staticType) value {
	if wanted == nil {
		return v
	}
	if !r.conforms(v, wanted) {
		fail(r.here, "expected %s, found %s", wanted, kindOf(v))
	}
	for _, member := range wanted.alternatives() {
		if !member.is(listKind, dictKind) || (wanted.kind == unionKind && !r.conforms(v, member)) {
			continue
		}
		switch v := v.(type) {
		case *list:
			copied := r.newList(r.elements(v))
			for i, item := range copied.items {
				copied.items[i] = r.asType(item, member.element)
			}
			return copied
		case *dict:
			copied := &dict{}
			for _, each := range v.entries {
				each.value = r.asType(each.value, member.element)
				r.add(copied, each)
			}
			return copied
		}
	}
	return v
}
