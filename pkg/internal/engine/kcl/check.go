package kcl

import (
	"slices"
	"strings"
)

// checker finds the errors that KCL reports before it runs a program, also in branches that are never taken.
// It infers the types that KCL infers, odd ones included, since these decide what KCL accepts.
type checker struct {
	budget
	// scopes holds the types of names, the top level first.
	scopes []map[string]*staticType
	// assigned has the top-level names whose assignment has been passed.
	assigned map[string]bool
	// loopVariables has those of the statement in hand. A key with such a name is a variable.
	loopVariables map[string]bool
	// wanted is the type that a list or dict written here must have, or nil.
	wanted *staticType
	free   []*identifier
}

// check returns the uses of names that the program does not define.
func check(program *Program, allowed budget) []*identifier {
	c := &checker{budget: allowed, assigned: map[string]bool{}, loopVariables: map[string]bool{}}
	c.push()
	for _, name := range program.names {
		c.declare(name, program.writes[name])
	}
	c.statements(program.statements)
	return c.free
}

func isPrivate(name string) bool { return strings.HasPrefix(name, "_") }

func failImmutable(at place, name string) {
	panic(failure{at, name + " is public, so it cannot be assigned again", "a name that starts with _ can"})
}

// declare makes a top-level name known to the whole program, also above its assignment.
func (c *checker) declare(name string, writes []write) {
	for i, each := range writes {
		c.here = each.assignment.place
		if !isPrivate(name) && (i > 0 || each.assignment.operator != "") {
			failImmutable(c.here, name)
		}
		if i == 0 && (each.toPart || each.assignment.operator != "") {
			fail(c.here, "%s is changed before it is assigned", name)
		}
		if i == 0 {
			c.define(name, anyType)
		}
		if annotation := each.assignment.annotation; annotation != nil {
			if !c.narrower(annotation, c.scopes[0][name]) {
				fail(c.here, "the type of %s cannot change to %s", name, annotation)
			}
			c.define(name, annotation)
		}
	}
}

func (c *checker) push() { c.scopes = append(c.scopes, map[string]*staticType{}) }
func (c *checker) pop()  { c.scopes = c.scopes[:len(c.scopes)-1] }

func (c *checker) define(name string, t *staticType) { c.scopes[len(c.scopes)-1][name] = t }

func (c *checker) lookup(use *identifier) *staticType {
	for _, names := range slices.Backward(c.scopes) {
		if found := names[use.name]; found != nil {
			return found
		}
	}
	if builtin := builtinSignatures()[use.name]; builtin != nil {
		return functionOf(builtin)
	}
	c.free = append(c.free, use)
	return anyType
}

func (c *checker) mustAssign(at place, given, wanted *staticType) {
	if !c.assignable(given, wanted) {
		fail(at, "expected %s, found %s", wanted, given)
	}
}

// want sets the wanted type, and returns what undoes this.
func (c *checker) want(wanted *staticType) (restore func()) {
	outer := c.wanted
	c.wanted = wanted
	return func() { c.wanted = outer }
}

// expect checks an expression that must have a type.
func (c *checker) expect(written expression, wanted *staticType) *staticType {
	if wanted.is(listKind, dictKind, unionKind) {
		defer c.want(wanted)()
	}
	given := c.typeOf(written)
	c.mustAssign(written.at(), given, wanted)
	return given
}

// statements returns the type of the last one.
func (c *checker) statements(body []statement) *staticType {
	result := anyType
	for _, each := range body {
		result = c.statement(each)
	}
	return result
}

func (c *checker) statement(written statement) *staticType {
	c.here = written.at()
	c.enter()
	defer c.leave()
	switch written := written.(type) {
	case *expressionStatement:
		return c.typeOf(written.value)
	case *assignment:
		var result *staticType
		for _, each := range written.targets {
			result = c.assignment(written, each)
		}
		return result
	case *assertion:
		c.typeOf(written.test)
		c.typeOf(written.condition)
		if written.message != nil {
			c.expect(written.message, strType)
		}
	case *conditional:
		c.typeOf(written.condition)
		c.statements(written.then)
		c.statements(written.otherwise)
	}
	return anyType
}

func (c *checker) assignment(written *assignment, to target) *staticType {
	if written.operator != "" && !isPrivate(to.name) && c.assigned[to.name] {
		failImmutable(written.place, to.name)
	}
	if len(c.scopes) == 1 {
		c.assigned[to.name] = true
	}
	c.loopVariables = map[string]bool{}
	current, isDeclared := c.scopes[len(c.scopes)-1][to.name]
	if !isDeclared {
		if to.part != nil || written.operator != "" {
			refuse(written.place, "changing a name from outside the lambda", "assign it to a name of the lambda first")
		}
		current = anyType
		c.define(to.name, current)
	}
	if to.part != nil {
		current = c.typeOf(to.part)
	}
	if written.operator != "" {
		result := c.binary(written.place, written.operator, current, c.typeOf(written.value))
		c.mustAssign(written.place, result, current)
		return result
	}
	given := c.expect(written.value, current)
	switch {
	case written.annotation != nil && current.kind == anyKind:
		c.mustAssign(written.value.at(), given, written.annotation)
		c.define(to.name, written.annotation)
	case written.annotation != nil && !c.narrower(current, written.annotation):
		fail(written.place, "the type of %s cannot change to %s", to.name, written.annotation)
	case to.part == nil && current.kind == anyKind:
		c.define(to.name, c.widen(given))
	}
	return given
}

func (c *checker) lambda(written *lambda) *staticType {
	for _, fallback := range written.defaults {
		c.typeOf(fallback)
	}
	c.push()
	defer c.pop()
	for _, each := range written.signature.parameters {
		c.define(each.name, each.accepts)
	}
	if len(written.body) > 0 {
		if last, isIf := written.body[len(written.body)-1].(*conditional); isIf {
			fail(last.place, "a lambda must end with an expression")
		}
	}
	defer c.want(nil)()
	given := c.statements(written.body)
	if written.signature.result == nil {
		return functionOf(returns(given, written.signature.parameters...))
	}
	c.mustAssign(written.place, given, written.signature.result)
	return functionOf(written.signature)
}

func (c *checker) call(written *call) *staticType {
	callee := c.typeOf(written.callee)
	if !callee.is(anyKind, functionKind) {
		fail(written.place, "%s cannot be called", callee)
	}
	if callee.kind == anyKind || callee.signature.variadic {
		for _, each := range written.arguments {
			c.typeOf(each.value)
		}
		if callee.kind == anyKind {
			return anyType
		}
		return callee.signature.result
	}
	c.here = written.place
	defer c.want(nil)()
	for i, position := range callee.signature.match(&c.budget, written.arguments) {
		c.expect(written.arguments[i].value, callee.signature.parameters[position].accepts)
	}
	return callee.signature.result
}
