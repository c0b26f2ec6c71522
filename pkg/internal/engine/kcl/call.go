package kcl

import (
	"slices"
	"strings"
)

// arguments has a value for each parameter of a function, or absent.
type arguments []value

type absent struct{}

func (a arguments) has(position int) bool { return a[position] != absent{} }

// or returns an argument, or the fallback if it was not given.
func (a arguments) or(position int, fallback value) value {
	if a.has(position) {
		return a[position]
	}
	return fallback
}

func (r *run) evalCall(written *call) value {
	callee := r.eval(written.callee)
	var given []value
	for _, each := range written.arguments {
		given = append(given, r.eval(each.value))
	}
	called, isFunction := callee.(*function)
	if !isFunction {
		fail(r.here, "%s cannot be called", kindOf(callee))
	}
	return r.call(called, written.arguments, given)
}

// call takes the arguments as they are written, for their keywords, and their values.
func (r *run) call(called *function, written []argument, given []value) value {
	if called.signature.variadic {
		return r.callVariadic(called, written, given)
	}
	bound := arguments(slices.Repeat([]value{absent{}}, len(called.signature.parameters)))
	for i, position := range called.signature.match(&r.budget, written) {
		bound[position] = given[i]
	}
	if called.lambda != nil {
		return r.callLambda(called, bound)
	}
	hasKeywords := len(written) > 0 && written[len(written)-1].keyword != ""
	if hasKeywords && (called.name == "list" || (called.receiver != nil && !strings.Contains(called.name, "split"))) {
		refuse(r.here, "a keyword argument of "+called.name, "give it by its position")
	}
	for i, each := range called.signature.parameters {
		switch {
		case !bound.has(i) || each.accepts == anyType:
		case bound[i] == nil && each.optional && called.receiver != nil:
			bound[i] = absent{}
		case isNullish(bound[i]) || !r.conforms(bound[i], each.accepts):
			fail(r.here, "%s takes %s, not %s", called.name, each.accepts, kindOf(bound[i]))
		}
	}
	if called.receiver != nil {
		return r.callMethod(called.name, *called.receiver, bound)
	}
	return r.callBuiltin(called.name, bound)
}

func (r *run) callLambda(called *function, bound arguments) value {
	outer := r.frame
	r.frame = frame{function: called, base: len(r.scopes)}
	r.calls++
	r.spend(entryCost + len(bound))
	r.push(false)
	// KCL evaluates every default first, so a default sees the defaults before it and not the arguments.
	for i, each := range called.signature.parameters {
		r.bind(each.name, r.asType(r.eval(called.lambda.defaults[i]), each.accepts))
	}
	for i, each := range called.signature.parameters {
		if bound.has(i) {
			r.bind(each.name, r.asType(bound[i], each.accepts))
		}
	}
	result := r.asType(r.execAll(called.lambda.body), called.signature.result)
	r.pop()
	r.frame = outer
	return result
}
