package kcl

// typeOf checks an expression, which may be nil.
func (c *checker) typeOf(written expression) *staticType {
	if written == nil {
		return anyType
	}
	c.here = written.at()
	c.enter()
	defer c.leave()
	result := c.infer(written)
	// Whoever takes a union goes through its members.
	c.spend(len(result.members))
	return result
}

func (c *checker) infer(written expression) *staticType {
	switch written := written.(type) {
	case *literal:
		return typeOfLiteral(written.value)
	case *identifier:
		return c.lookup(written)
	case *parenthesized:
		return c.typeOf(written.inner)
	case *interpolation:
		for _, part := range written.parts {
			c.typeOf(part.value)
		}
		return strType
	case *unary:
		return c.unary(written)
	case *binary:
		return c.binary(written.place, written.operator, c.typeOf(written.left), c.typeOf(written.right))
	case *comparison:
		return c.comparison(written)
	case *choice:
		c.typeOf(written.condition)
		return c.join(c.typeOf(written.then), c.typeOf(written.otherwise))
	case *selector:
		return c.selector(written)
	case *index:
		return c.index(written)
	case *slice:
		return c.slice(written)
	case *call:
		return c.call(written)
	case *lambda:
		return c.lambda(written)
	case *listLiteral:
		defer c.descend()()
		return listOf(c.items(written.items))
	case *dictLiteral:
		return c.entries(written.entries)
	case *comprehension:
		return c.comprehension(written)
	}
	return c.quantifier(written.(*quantifier))
}

func (c *checker) selector(written *selector) *staticType {
	result := c.field(written.place, c.typeOf(written.of), written.name)
	// After "a".count("b"), KCL takes a variable named count for that method.
	if result.kind == functionKind && !isDottedName(written) && c.scopes[len(c.scopes)-1][written.name] != nil {
		c.define(written.name, result)
	}
	return result
}

func (c *checker) field(at place, of *staticType, name string) *staticType {
	switch {
	case of.is(anyKind, unionKind):
		return anyType
	case of.kind == dictKind && of.fields[name] != nil:
		return of.fields[name]
	case of.kind == dictKind:
		return of.element
	case of.kind != strKind || methodSignatures()[name] == nil:
		fail(at, "%s has no attribute %s", of, name)
	}
	return functionOf(methodSignatures()[name])
}

func (c *checker) index(written *index) *staticType {
	of := c.typeOf(written.of)
	key := c.typeOf(written.key)
	switch of.kind {
	case anyKind:
		return anyType
	case strKind:
		c.mustAssign(written.place, key, intType)
		return strType
	case listKind:
		c.mustAssign(written.place, key, intType)
		return of.element
	case dictKind:
		if name, isConstant := key.constant.(string); isConstant {
			return c.field(written.place, of, name)
		}
		if key.kind != noneKind {
			c.mustBeKey(written.place, key)
		}
		return of.element
	}
	fail(written.place, "%s cannot be indexed", of)
	return nil
}

func (c *checker) slice(written *slice) *staticType {
	of := c.typeOf(written.of)
	if !of.is(anyKind, strKind, listKind) {
		fail(written.place, "%s cannot be sliced", of)
	}
	for _, bound := range written.bounds {
		c.mustAssign(written.place, c.typeOf(bound), intType)
	}
	if of.kind == strKind {
		return strType
	}
	return of
}

func (c *checker) mustBeKey(at place, key *staticType) {
	if key.kind != anyKind && !key.isAlways(strKind) {
		fail(at, "a key must be a str, not %s", key)
	}
}
