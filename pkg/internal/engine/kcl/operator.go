package kcl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/limit"
)

func (r *run) unary(operator string, operand value) value {
	whole, isInt := operand.(int64)
	switch {
	case operator == "not":
		return !isTrue(operand)
	case operator == "~" && isInt:
		return ^whole
	case operator == "+" && isNumber(operand):
		return operand
	case operator == "-" && isNumber(operand):
		return r.binary("-", int64(0), operand)
	}
	fail(r.here, "%s cannot be applied to %s", operator, kindOf(operand))
	return nil
}

func (r *run) binary(operator string, left, right value) value {
	a := kindOf(left)
	b := kindOf(right)
	switch {
	case a == intKind && b == intKind && operator != "/":
		return r.intArithmetic(operator, left.(int64), right.(int64))
	case isNumber(left) && isNumber(right):
		return r.floatArithmetic(operator, left, right)
	case operator == "+" && a == strKind && b == strKind:
		r.spendBytes(len(left.(string)) + len(right.(string)))
		return left.(string) + right.(string)
	case operator == "+" && a == listKind && b == listKind:
		return r.newList(slices.Concat(left.(*list).items, right.(*list).items))
	case operator == "*" && b == intKind:
		return r.repeat(left, right.(int64))
	case operator == "*" && a == intKind:
		return r.repeat(right, left.(int64))
	case operator == "|" && (isNullish(left) || isNullish(right) || (isCollection(left) && isCollection(right))):
		return r.merge(r.clone(left), right)
	}
	fail(r.here, "%s cannot be applied to %s and %s", operator, a, b)
	return nil
}

func (r *run) repeat(repeated value, times int64) value {
	if times < 0 {
		fail(r.here, "a value cannot be repeated %d times", times)
	}
	// Beyond this, anything but an empty value exhausts the budget.
	count := int(min(times, bytesPerStep*limit.Cost+1))
	switch repeated := repeated.(type) {
	case string:
		r.spendBytes(len(repeated) * count)
		return strings.Repeat(repeated, count)
	case *list:
		r.spend(count)
		result := &list{}
		for range count {
			for _, item := range repeated.items {
				result.items = append(result.items, r.clone(item))
			}
		}
		return result
	}
	fail(r.here, "* cannot be applied to %s and int", kindOf(repeated))
	return nil
}

func (r *run) compare(operator string, left, right value) bool {
	switch operator {
	case "==", "is":
		return r.equal(left, right)
	case "!=", "is not":
		return !r.equal(left, right)
	case "in":
		return r.contains(right, left)
	case "not in":
		return !r.contains(right, left)
	case "<":
		return r.order(left, right) < 0
	case "<=":
		return r.order(left, right) <= 0
	case ">":
		return r.order(left, right) > 0
	}
	return r.order(left, right) >= 0
}

// equal holds 1 and 1.0 equal, and neither equal to True.
func (r *run) equal(left, right value) bool {
	r.enter()
	defer r.leave()
	if isNumber(left) && isNumber(right) {
		return r.order(left, right) == 0
	}
	if kindOf(left) != kindOf(right) {
		return false
	}
	switch left := left.(type) {
	case string:
		r.spendBytes(min(len(left), len(right.(string))))
	case *list:
		return slices.EqualFunc(left.items, right.(*list).items, r.equal)
	case *dict:
		other := right.(*dict)
		return len(left.entries) == len(other.entries) && !slices.ContainsFunc(left.entries, func(each entry) bool {
			found := r.find(other, each.key)
			return found == nil || !r.equal(each.value, found.value)
		})
	case quantity, *function:
		refuse(r.here, "comparing two values of the type "+string(kindOf(left)), "")
	}
	return left == right
}

func (r *run) order(left, right value) int {
	r.enter()
	defer r.leave()
	left = boolAsInt(left)
	right = boolAsInt(right)
	a := kindOf(left)
	b := kindOf(right)
	switch {
	case a == intKind && b == intKind:
		return cmp.Compare(left.(int64), right.(int64))
	case isNumber(left) && isNumber(right):
		return cmp.Compare(asFloat(left), asFloat(right))
	case a == strKind && b == strKind:
		r.spendBytes(min(len(left.(string)), len(right.(string))))
		return cmp.Compare(left.(string), right.(string))
	case a != listKind || b != listKind:
		fail(r.here, "%s and %s have no order", a, b)
	}
	first := left.(*list).items
	second := right.(*list).items
	for i := range min(len(first), len(second)) {
		if !r.equal(first[i], second[i]) {
			return r.order(first[i], second[i])
		}
	}
	return cmp.Compare(len(first), len(second))
}

func (r *run) contains(whole, part value) bool {
	switch whole := whole.(type) {
	case string:
		text, isText := part.(string)
		r.spendBytes(len(whole))
		return isText && strings.Contains(whole, text)
	case *list:
		return slices.ContainsFunc(whole.items, func(item value) bool { return r.equal(part, item) })
	case *dict:
		return r.find(whole, r.asKey(part)) != nil
	}
	fail(r.here, "in cannot look into %s", kindOf(whole))
	return false
}

func (r *run) asKey(v value) string {
	key, isText := v.(string)
	if !isText {
		fail(r.here, "a key must be a str, not %s", kindOf(v))
	}
	return key
}
