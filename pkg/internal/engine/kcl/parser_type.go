package kcl

import (
	"strings"
	"unicode"
)

// alias reads: type Name = …
func (p *parser) alias() {
	p.take()
	name := p.name()
	if p.namedType(name) != nil {
		fail(p.here, "the type %s exists already", name)
	}
	p.expect("=")
	p.aliases[name] = p.annotation()
}

func (p *parser) namedType(name string) *staticType {
	switch name {
	case "any":
		return anyType
	case "bool":
		return boolType
	case "int":
		return intType
	case "float":
		return floatType
	case "str":
		return strType
	}
	return p.aliases[name]
}

func (p *parser) annotation() *staticType {
	p.nest()
	defer p.unnest()
	first := p.singleType()
	if !p.is("|") {
		return first
	}
	union := &staticType{kind: unionKind}
	for next := first; ; next = p.singleType() {
		p.spend(len(next.members))
		union.members = append(union.members, next.alternatives()...)
		if !p.accept("|") {
			return union
		}
	}
}

// annotationBefore reads a type that may be left out, as both are in {:}.
func (p *parser) annotationBefore(symbol string) *staticType {
	if p.accept(symbol) {
		return anyType
	}
	result := p.annotation()
	p.expect(symbol)
	return result
}

func (p *parser) singleType() *staticType {
	first := p.current()
	switch {
	case p.accept("["):
		return listOf(p.annotationBefore("]"))
	case p.accept("{"):
		key := p.annotationBefore(":")
		return dictOf(key, p.annotationBefore("}"))
	case p.accept("("):
		return p.functionType()
	case first.kind == numberToken || first.kind == stringToken || p.is("True", "False"):
		if constant, isLiteral := p.operand().(*literal); isLiteral && isPlainConstant(constant.value) {
			return typeOfLiteral(constant.value)
		}
		refuse(first.place, "this literal as a type", "")
	}
	named := p.namedType(p.take().text)
	if named == nil {
		refuse(first.place, "the type "+first.String(), "only KCL without schemas and imports is evaluated")
	}
	return named
}

// isPlainConstant leaves out the literal types that KCL can misread, since at run time it handles types as text.
func isPlainConstant(constant value) bool {
	switch constant := constant.(type) {
	case quantity:
		return false
	case string:
		return len(constant) <= maxWord && every(constant, func(c rune) bool {
			return unicode.IsLetter(c) || unicode.IsDigit(c) || strings.ContainsRune(" -_./", c)
		})
	}
	return true
}

func (p *parser) functionType() *staticType {
	result := &signature{result: anyType}
	for !p.is(")") {
		result.parameters = append(result.parameters, parameter{accepts: p.annotation()})
		if !p.accept(",") {
			break
		}
	}
	p.expect(")")
	if p.accept("->") {
		result.result = p.annotation()
	}
	return functionOf(result)
}
