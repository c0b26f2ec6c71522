package kcl

import "maps"

// operand widens a union of literals, so that 1 | 2 counts as an int.
func (c *checker) operand(t *staticType) *staticType {
	if t.kind == unionKind {
		return c.widen(t)
	}
	return t
}

// unary gives the operand's type, even for not.
func (c *checker) unary(written *unary) *staticType {
	operand := c.operand(c.typeOf(written.operand))
	switch {
	case operand.kind == anyKind || written.operator == "not":
	case written.operator == "~" && operand.is(intKind, boolKind):
	case written.operator != "~" && operand.is(intKind, floatKind):
	default:
		fail(written.place, "%s cannot be applied to %s", written.operator, operand)
	}
	return operand
}

func (c *checker) binary(at place, operator string, left, right *staticType) *staticType {
	left = c.operand(left)
	right = c.operand(right)
	var result *staticType
	switch {
	case left.kind == anyKind || right.kind == anyKind:
		result = anyType
	case operator == "and":
		result = boolType
	case operator == "or":
		result = c.join(left, right)
	case left.is(intKind, floatKind) && right.is(intKind, floatKind):
		result = arithmeticType(at, operator, left, right)
	case operator == "+" && left.kind == strKind && right.kind == strKind:
		result = strType
	case (operator == "+" || operator == "|") && left.kind == listKind && right.kind == listKind:
		result = listOf(c.join(left.element, right.element))
	case operator == "*":
		result = repeatedType(left, right)
	case operator == "|":
		result = c.mergedType(left, right)
	}
	if result == nil {
		fail(at, "%s cannot be applied to %s and %s", operator, left, right)
	}
	return result
}

// arithmeticType returns nil if the operator does not take these numbers. To KCL's checks, 1 / 2 is an int.
func arithmeticType(at place, operator string, left, right *staticType) *staticType {
	areInts := left.kind == intKind && right.kind == intKind
	switch operator {
	case "/", "//", "%":
		if right.constant == int64(0) || right.constant == 0.0 {
			fail(at, "division by zero")
		}
	case "&", "|", "^", "<<", ">>":
		if !areInts {
			return nil
		}
	}
	if areInts || operator == "%" {
		return intType
	}
	return floatType
}

func repeatedType(left, right *staticType) *staticType {
	switch {
	case left.kind == intKind && right.isAlways(intKind, floatKind, strKind, listKind):
		return right
	case right.kind == intKind && left.isAlways(intKind, floatKind, strKind, listKind):
		return left
	}
	return nil
}

func (c *checker) mergedType(left, right *staticType) *staticType {
	switch {
	case left.kind == noneKind:
		return right
	case right.kind == noneKind:
		return left
	case left.kind != dictKind || right.kind != dictKind:
		return nil
	}
	merged := dictOf(c.join(left.key, right.key), c.join(left.element, right.element))
	c.spend(len(left.fields) + len(right.fields))
	merged.fields = map[string]*staticType{}
	maps.Copy(merged.fields, left.fields)
	maps.Copy(merged.fields, right.fields)
	return merged
}

func (c *checker) comparison(written *comparison) *staticType {
	var operands []*staticType
	for _, each := range written.operands {
		operands = append(operands, c.operand(c.typeOf(each)))
	}
	for i, operator := range written.operators {
		// In a chain, KCL checks neither the second operator nor the last operand, and holds the others to the first.
		right := operands[max(i, 1)]
		if i != 1 && !canCompare(operator, operands[0], right) {
			fail(written.place, "%s cannot be applied to %s and %s", operator, operands[0], right)
		}
	}
	return boolType
}

func canCompare(operator string, left, right *staticType) bool {
	both := func(kinds ...kind) bool { return left.isAlways(kinds...) && right.isAlways(kinds...) }
	hasNone := left.kind == noneKind || right.kind == noneKind
	if left.kind == anyKind || right.kind == anyKind {
		return true
	}
	switch operator {
	case "in", "not in":
		return right.is(strKind, listKind, dictKind)
	case "==", "!=":
		areCollections := left.kind == right.kind && left.is(listKind, dictKind)
		return hasNone || areCollections || both(intKind, floatKind, boolKind, strKind)
	case "is", "is not":
		return hasNone || both(intKind, floatKind, boolKind)
	}
	return both(intKind, floatKind, boolKind)
}
