package kcl

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/score-krm/score-krm/pkg/internal/base/limit"
)

// adopt copies a plain Go value of the input.
func (r *run) adopt(plain any) value {
	r.enter()
	defer r.leave()
	switch plain := plain.(type) {
	case nil, bool, int64:
		return plain
	case int:
		return int64(plain)
	case float64:
		return r.finite(plain)
	case string:
		r.spendBytes(len(plain))
		if !utf8.ValidString(plain) {
			fail(r.here, "the input holds text that is not UTF-8")
		}
		return plain
	case error:
		return withheld{plain, &r.here}
	case []any:
		result := &list{}
		for _, item := range plain {
			result.items = append(result.items, r.adopt(item))
		}
		return result
	case map[string]any:
		result := &dict{}
		for _, key := range slices.Sorted(maps.Keys(plain)) {
			r.add(result, entry{key: key, value: r.adopt(plain[key])})
		}
		return result
	}
	fail(r.here, "the input holds a value of the Go type %T", plain)
	return nil
}

// isPrinted reports whether KCL prints a value that stands in a list or a dict.
func (r *run) isPrinted(v value) bool {
	r.spend(1)
	if _, is := v.(withheld); is {
		return true
	}
	return kindOf(v) != undefinedKind && kindOf(v) != functionKind
}

// export returns a plain Go value, without what KCL does not print. That includes keys that start with _, at any depth.
func (r *run) export(v value, depth int) any {
	if depth > limit.Nesting {
		fail(r.here, "the result is nested more than %d deep", limit.Nesting)
	}
	var result any
	switch v := v.(type) {
	case undefined:
	case *function:
		fail(r.here, "the result is a function")
	case withheld:
		result = v.err
	case quantity:
		result = r.exportQuantity(v)
	case float64:
		result = r.exportFloat(v)
	case string:
		r.spendBytes(len(v))
		result = v
	case *list:
		items := []any{}
		for _, item := range v.items {
			if r.isPrinted(item) {
				items = append(items, r.export(item, depth+1))
			}
		}
		result = items
	case *dict:
		r.spend(entryCost)
		fields := map[string]any{}
		for _, each := range v.entries {
			if r.isPrinted(each.value) && !isPrivate(each.key) {
				r.spend(entryCost + len(each.key)/bytesPerStep)
				fields[each.key] = r.export(each.value, depth+1)
			}
		}
		result = fields
	default:
		result = v
	}
	return result
}

func (r *run) exportQuantity(v quantity) any {
	if v.amount == math.Trunc(v.amount) && v.amount < math.MaxInt64 {
		return int64(r.exportFloat(v.amount))
	}
	return r.exportFloat(v.amount)
}

// exportFloat refuses a number that KCL prints differently as JSON and as YAML. It makes the YAML by reading the JSON,
// where it takes the digits as a whole number and scales that, which can be off in the last bit.
func (r *run) exportFloat(number float64) float64 {
	r.spend(entryCost)
	size := math.Abs(number)
	mantissa, exponentText, _ := strings.Cut(strconv.FormatFloat(size, 'e', -1, 64), "e")
	digits := strings.Replace(mantissa, ".", "", 1)
	exponent, _ := strconv.Atoi(exponentText)
	exponent -= len(digits) - 1
	if size < 1e16 && exponent >= 0 {
		// A whole number is written out, and ends with ".0".
		digits += strings.Repeat("0", exponent+1)
		exponent = -1
	}
	reread, _ := strconv.ParseFloat(digits, 64)
	scale, _ := strconv.ParseFloat("1e"+strconv.Itoa(max(exponent, -exponent)), 64)
	if exponent < 0 {
		reread /= scale
	} else {
		reread *= scale
	}
	if reread != size {
		refuse(r.here, "printing the float "+strconv.FormatFloat(number, 'g', -1, 64),
			"KCL's JSON and YAML differ in its last digit: round it")
	}
	return number
}

// publicNames exports each name by itself, so that an error has the place of its assignment.
func (r *run) publicNames() map[string]any {
	names := map[string]any{}
	for _, name := range r.program.names {
		if g := r.globals[name]; !isPrivate(name) && r.isPrinted(g.value) {
			r.here = g.lastWrite().assignment.place
			names[name] = r.export(g.value, 1)
		}
	}
	return names
}

// output unifies the bare expressions of the top level with each other, and with the public names.
func (r *run) output() any {
	if len(r.bare) == 0 {
		return r.publicNames()
	}
	var result value = undefined{}
	for _, each := range r.bare {
		r.here = each.place
		if isNullish(each.value) {
			refuse(r.here, "None or Undefined as a statement", "")
		}
		result = r.unify(result, entry{key: "of the output", value: r.clone(each.value)})
	}
	public := &dict{}
	for _, name := range r.program.names {
		if !isPrivate(name) {
			r.add(public, entry{key: name, value: r.globals[name].value})
		}
	}
	if len(public.entries) > 0 {
		if kindOf(result) != dictKind {
			fail(r.here, "a %s cannot be the output beside public names", kindOf(result))
		}
		result = r.merge(result, public)
	}
	if items, isList := result.(*list); isList {
		if slices.ContainsFunc(items.items, isCollection) &&
			slices.ContainsFunc(items.items, func(item value) bool { return kindOf(item) != dictKind }) {
			refuse(r.here, "an output list that holds lists, or mixes dicts with other values", "")
		}
	}
	return r.export(result, 0)
}
