package nunjucks

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
)

// expression is a parsed expression, which a render evaluates.
type expression func(r *render) (Value, error)

func constant(value Value) expression {
	return func(*render) (Value, error) { return value, nil }
}

var errUnsupported = errors.New("is not supported")

// mostTokens bounds a tag, and with it how deep parsing and evaluation go.
const mostTokens = 10 * limit.Nesting

// parser reads the tokens of one tag. Its methods go from the loosest operator to the tightest.
// After an error it has no tokens left, so that every method returns.
type parser struct {
	tokens  []token
	filters map[string]Filter
	err     error
}

// parseExpression reads tokens that must be one whole expression.
func parseExpression(tokens []token, filters map[string]Filter) (expression, error) {
	if len(tokens) > mostTokens {
		return nil, fmt.Errorf("this expression passes the limit of %d parts", mostTokens)
	}
	p := &parser{tokens: tokens, filters: filters}
	parsed := p.choice()
	if len(p.tokens) > 0 {
		p.fail(errUnsupported)
	}
	return parsed, p.err
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
	p.tokens = nil
}

func (p *parser) next() token {
	if len(p.tokens) == 0 {
		return token{}
	}
	first := p.tokens[0]
	p.tokens = p.tokens[1:]
	return first
}

// skip takes the words or symbols if they come next, and reports whether they did.
func (p *parser) skip(texts ...string) bool {
	if len(p.tokens) < len(texts) || !slices.EqualFunc(p.tokens[:len(texts)], texts, token.is) {
		return false
	}
	p.tokens = p.tokens[len(texts):]
	return true
}

func (p *parser) expect(text string) {
	if !p.skip(text) {
		p.fail(errUnsupported)
	}
}

// choice reads A if B else C.
func (p *parser) choice() expression {
	chosen := p.or()
	if !p.skip("if") {
		return chosen
	}
	condition := p.or()
	otherwise := constant("")
	if p.skip("else") {
		otherwise = p.or()
	}
	return then(condition, func(r *render, value Value) (Value, error) {
		if isTrue(value) {
			return chosen(r)
		}
		return otherwise(r)
	})
}

func (p *parser) or() expression {
	left := p.and()
	for p.skip("or") {
		left = shortCircuit(left, p.and(), true)
	}
	return left
}

func (p *parser) and() expression {
	left := p.not()
	for p.skip("and") {
		left = shortCircuit(left, p.not(), false)
	}
	return left
}

// shortCircuit gives the left value if its truth is the deciding one, and otherwise the right.
func shortCircuit(left, right expression, deciding bool) expression {
	return then(left, func(r *render, value Value) (Value, error) {
		if isTrue(value) == deciding {
			return value, nil
		}
		return right(r)
	})
}

func (p *parser) not() expression {
	if !p.skip("not") {
		return p.comparison(false)
	}
	if len(p.tokens) > 0 && p.tokens[0].is("not") {
		return negated(p.not())
	}
	return negated(p.comparison(true))
}

// comparison reads at most one comparison. After not, Nunjucks negates only the first operand of ==, != and ~,
// which nobody means, so those are refused there.
func (p *parser) comparison(afterNot bool) expression {
	left := p.filtered()
	if !afterNot {
		left = p.joined(left)
	}
	switch {
	case !afterNot && p.skip("=="):
		return compare(left, p.joined(p.filtered()), equal)
	case !afterNot && p.skip("!="):
		return negated(compare(left, p.joined(p.filtered()), equal))
	case p.skip("in"):
		return compare(p.joined(p.filtered()), left, contains)
	case p.skip("not", "in"):
		return negated(compare(p.joined(p.filtered()), left, contains))
	case p.skip("is", "defined"):
		return negated(isUndefined(left))
	case p.skip("is", "undefined"), p.skip("is", "not", "defined"):
		return isUndefined(left)
	}
	return left
}

// joined reads what ~ joins to the first operand.
func (p *parser) joined(first expression) expression {
	for p.skip("~") {
		first = combine([]expression{first, p.filtered()}, func(r *render, values []Value) (Value, error) {
			left, leftErr := definedText(values[0])
			right, rightErr := definedText(values[1])
			return left + right, cmp.Or(leftErr, rightErr, r.spend(len(left)+len(right)))
		})
	}
	return first
}

func (p *parser) filtered() expression {
	input := p.operand()
	for p.skip("|") {
		name := p.next().text
		filter := p.filters[name]
		if filter == nil {
			p.fail(hints.Add(fmt.Errorf("the filter %q is not supported", name), hints.SuggestKey(name, p.filters)))
		}
		operands := []expression{input}
		if p.skip("(") {
			operands = append(operands, p.list(")")...)
		}
		input = combine(operands, func(r *render, values []Value) (Value, error) {
			result, err := filter(values[0], values[1:])
			text, _ := result.(string)
			return result, cmp.Or(err, r.spend(len(text)))
		})
	}
	return input
}

// list reads expressions with commas between them, up to a closing bracket.
func (p *parser) list(closing string) []expression {
	var items []expression
	for p.err == nil && !p.skip(closing) {
		if items != nil {
			p.expect(",")
		}
		items = append(items, p.choice())
	}
	return items
}

// then evaluates an operand, and passes its value on.
func then(operand expression, use func(r *render, value Value) (Value, error)) expression {
	return combine([]expression{operand}, func(r *render, values []Value) (Value, error) { return use(r, values[0]) })
}

// combine evaluates the operands in turn, and passes their values on.
func combine(operands []expression, use func(r *render, values []Value) (Value, error)) expression {
	return func(r *render) (Value, error) {
		values := make([]Value, len(operands))
		for i, operand := range operands {
			var err error
			if values[i], err = operand(r); err != nil {
				return nil, err
			}
		}
		return use(r, values)
	}
}

func compare(a, b expression, holds func(a, b Value) (bool, error)) expression {
	return combine([]expression{a, b}, func(_ *render, values []Value) (Value, error) {
		return holds(values[0], values[1])
	})
}

func negated(operand expression) expression {
	return then(operand, func(_ *render, value Value) (Value, error) { return !isTrue(value), nil })
}

func isUndefined(operand expression) expression {
	return then(operand, func(_ *render, value Value) (Value, error) {
		_, undefined := value.(Undefined)
		return undefined, nil
	})
}
