package nunjucks

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/hints"
)

// valuesName is the one variable that a template starts with.
const valuesName = "values"

var literals = map[string]Value{"true": true, "false": false, "none": nil, "null": nil}

// operand reads a literal, a variable or brackets, and the fields that are read from it.
func (p *parser) operand() expression {
	if p.skip(valuesName) {
		return combine(p.fields(), func(r *render, names []Value) (Value, error) { return r.value(names) })
	}
	whole := p.primary()
	for _, field := range p.fields() {
		whole = combine([]expression{whole, field}, func(_ *render, values []Value) (Value, error) {
			name, err := definedText(values[1])
			if err != nil {
				return nil, err
			}
			return member(values[0], name)
		})
	}
	return whole
}

// fields reads any number of .name and ["name"].
func (p *parser) fields() []expression {
	var names []expression
	for {
		switch {
		case p.skip("."):
			name := p.next()
			if name.kind != nameToken {
				p.fail(errUnsupported)
			}
			names = append(names, constant(name.text))
		case p.skip("["):
			names = append(names, p.choice())
			p.expect("]")
		default:
			return names
		}
	}
}

func (p *parser) primary() expression {
	first := p.next()
	if first.is("-") && len(p.tokens) > 0 && p.tokens[0].kind == numberToken {
		first = token{numberToken, "-" + p.next().text}
	}
	switch {
	case first.kind == stringToken:
		return constant(first.text)
	case first.kind == numberToken:
		number, err := parseNumber(first.text)
		if err != nil {
			p.fail(err)
		}
		return constant(number + 0) // adding turns -0 into 0
	case first.kind == regexpToken:
		compiled, err := compileRegexp(first.text)
		if err != nil {
			p.fail(err)
		}
		return constant(compiled)
	case first.kind == nameToken:
		return variable(first.text)
	case first.is("("):
		inner := p.choice()
		p.expect(")")
		return inner
	case first.is("["):
		return combine(p.list("]"), func(_ *render, items []Value) (Value, error) { return items, flat(items) })
	case first.is("{"):
		return p.object()
	}
	p.fail(errUnsupported)
	return nil
}

func variable(name string) expression {
	if value, isLiteral := literals[name]; isLiteral {
		return constant(value)
	}
	return func(r *render) (Value, error) {
		if value, isSet := r.variables[name]; isSet {
			return value, nil
		}
		if r.declared[name] { // its set is in a branch that was not taken
			return Undefined{}, nil
		}
		return nil, hints.Add(fmt.Errorf("the template has no variable %q", name),
			"a skeleton sees values.NAME, and what it sets; put another tool's markers in {% raw %}")
	}
}

// object reads {name: value, …}, after its first brace.
func (p *parser) object() expression {
	var names []string
	var operands []expression
	for p.err == nil && !p.skip("}") {
		if names != nil {
			p.expect(",")
		}
		name := p.next()
		// JavaScript would move a name that is a number to the front.
		isWord := (name.kind == nameToken || name.kind == stringToken) && namePattern().MatchString(name.text)
		if !isWord || slices.Contains(names, name.text) {
			p.fail(errUnsupported)
		}
		p.expect(":")
		names = append(names, name.text)
		operands = append(operands, p.choice())
	}
	return combine(operands, func(_ *render, values []Value) (Value, error) {
		object := Object{}
		for i, name := range names {
			object = append(object, Field{name, values[i]})
		}
		return object, flat(values)
	})
}

// flat refuses a list or an object inside another. A few sets could otherwise build one of any size.
func flat(items []Value) error {
	for _, item := range items {
		switch item.(type) {
		case []Value, Object:
			return errors.New("a list or an object inside another is not supported")
		}
	}
	return nil
}

// value returns values.a.b, which is the value named a.b.
func (r *render) value(path []Value) (Value, error) {
	names := make([]string, len(path))
	for i, step := range path {
		var err error
		if names[i], err = definedText(step); err != nil {
			return nil, err
		}
	}
	name := strings.Join(names, ".")
	switch text, isSet := r.Values[name]; {
	case text == "true" || text == "false":
		return Answer(text == "true"), nil
	case isSet:
		return text, nil
	}
	for other := range r.Values {
		// Backstage would give an object for the first, and perhaps a property of the text, such as length.
		if name == "" || strings.HasPrefix(other, name+".") || name == other+".length" {
			return nil, errUnsupported
		}
	}
	return Undefined{Fault: hints.Add(fmt.Errorf("the template needs the value %q", name),
		"give --set "+name+"=VALUE ("+hints.SuggestKey(name, r.Values)+")")}, nil
}
