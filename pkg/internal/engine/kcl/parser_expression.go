package kcl

import "slices"

// precedence is 0 for what is no binary operator. Unlike in Python, comparisons have several levels.
func precedence(operator string) int {
	switch operator {
	case "or":
		return 1
	case "and":
		return 2
	case "==", "!=":
		return 3
	case "in", "not in":
		return 4
	case "is", "is not":
		return 5
	case "<", "<=", ">", ">=":
		return 6
	case "|":
		return 7
	case "^":
		return 8
	case "&":
		return 9
	case "<<", ">>":
		return 10
	case "+", "-":
		return 11
	case "*", "/", "//", "%":
		return 12
	case "**":
		return 13
	}
	return 0
}

func isComparison(operator string) bool {
	return precedence("==") <= precedence(operator) && precedence(operator) <= precedence("<")
}

func (p *parser) expression() expression {
	p.enter()
	defer p.leave()
	result := p.operation(0)
	if !p.is("if") {
		return result
	}
	chosen := &choice{place: p.take().place, then: result}
	chosen.condition = p.operation(0)
	p.expect("else")
	chosen.otherwise = p.expression()
	return chosen
}

// operator returns the binary operator that comes next, and its number of tokens.
func (p *parser) operator() (string, int) {
	switch {
	case p.current().kind != symbolToken:
		return "", 0
	case p.is("as"):
		refuse(p.current().place, "the operator as", "")
	case p.is("not") && p.peek().text == "in":
		return "not in", 2
	case p.is("is") && p.peek().text == "not":
		return "is not", 2
	}
	return p.current().text, 1
}

// operation reads operands joined by operators of a precedence above the given one.
func (p *parser) operation(above int) expression {
	left := p.unary()
	var chain *comparison
	for {
		operator, length := p.operator()
		if precedence(operator) <= above {
			return left
		}
		at := p.current().place
		for range length {
			p.take()
		}
		right := p.operation(precedence(operator))
		if !isComparison(operator) {
			left = &binary{at, operator, left, right}
			chain = nil
			continue
		}
		if chain == nil {
			chain = &comparison{place: at, operands: []expression{left}}
			left = chain
		}
		chain.operators = append(chain.operators, operator)
		chain.operands = append(chain.operands, right)
	}
}

// unary binds tighter than every binary operator, so not a == b means (not a) == b.
func (p *parser) unary() expression {
	if !p.is("+", "-", "~", "not") {
		return p.primary()
	}
	operator := p.take()
	return &unary{operator.place, operator.text, p.primary()}
}

func (p *parser) primary() expression {
	result := p.operand()
	for {
		result = p.accesses(result)
		if !p.is("(") {
			break
		}
		result = p.call(result)
	}
	callee := result
	if called, isCall := result.(*call); isCall {
		callee = called.callee
	}
	if p.is("{") && isDottedName(callee) {
		refuse(result.at(), "an instance of a schema", "to merge two dicts, write a | b")
	}
	return result
}

// isDottedName reports whether an expression is a, or a.b.c.
func isDottedName(written expression) bool {
	for {
		field, isField := written.(*selector)
		if !isField || field.optional {
			_, isName := written.(*identifier)
			return isName
		}
		written = field.of
	}
}

// accesses reads the selectors, indexes and slices that follow an operand.
func (p *parser) accesses(of expression) expression {
	for p.is("?", ".", "[") {
		optional := p.accept("?")
		if p.is("[") {
			of = p.subscript(of, optional)
			continue
		}
		at := p.expect(".").place
		if p.current().kind == symbolToken && isReserved(p.current().text) {
			of = &selector{at, of, p.take().text, optional}
		} else {
			of = &selector{at, of, p.name(), optional}
		}
	}
	return of
}

func (p *parser) subscript(of expression, optional bool) expression {
	p.nest()
	defer p.unnest()
	result := &slice{place: p.take().place, of: of, optional: optional}
	if !p.is(":") {
		result.bounds[0] = p.expression()
		if p.accept("]") {
			return &index{result.place, of, result.bounds[0], optional}
		}
	}
	for i := 1; i < len(result.bounds) && p.accept(":"); i++ {
		if !p.is(":", "]") {
			result.bounds[i] = p.expression()
		}
	}
	p.expect("]")
	return result
}

func (p *parser) call(callee expression) expression {
	p.nest()
	defer p.unnest()
	open := p.take()
	result := &call{place: open.place, callee: callee}
	hasLines := p.acceptNewline()
	keywords := map[string]bool{}
	for !p.is(")") {
		var next argument
		if p.current().kind == nameToken && p.peek().text == "=" {
			next.keyword = p.name()
			p.take()
		}
		if keywords[next.keyword] {
			fail(p.here, "the argument %s is given twice", next.keyword)
		}
		if next.keyword != "" {
			keywords[next.keyword] = true
		} else if len(keywords) > 0 {
			fail(p.current().place, "a positional argument follows a keyword argument")
		}
		next.value = p.expression()
		result.arguments = append(result.arguments, next)
		p.accept(",")
		if hasLines {
			p.acceptNewline()
		}
	}
	p.close(open, ")")
	return result
}

func (p *parser) operand() expression {
	p.nest()
	defer p.unnest()
	first := p.current()
	switch first.kind {
	case nameToken:
		return p.identifier()
	case numberToken:
		return &literal{first.place, parseNumber(p.take())}
	case stringToken:
		return p.text(p.take())
	}
	switch first.text {
	case "True", "False":
		return &literal{p.take().place, first.text == "True"}
	case "None":
		return &literal{p.take().place, nil}
	case "Undefined":
		return &literal{p.take().place, undefined{}}
	case "(":
		result := &parenthesized{p.take().place, p.expression()}
		p.expect(")")
		return result
	case "[":
		return p.list()
	case "{":
		return p.dict()
	case "lambda":
		return p.lambda()
	case "all", "any", "map", "filter":
		return p.quantifier()
	}
	p.expected("an expression")
	return nil
}

func (p *parser) identifier() expression {
	result := &identifier{p.current().place, p.name()}
	p.mentions = append(p.mentions, result.name)
	return result
}

func (p *parser) lambda() expression {
	result := &lambda{place: p.take().place, signature: &signature{}}
	mentioned := len(p.mentions)
	mentionedInLambdas := len(p.lambdaMentions)
	for !p.is("{", "->") {
		p.parameter(result)
		if !p.accept(",") {
			break
		}
	}
	if p.accept("->") {
		result.signature.result = p.annotation()
	}
	open := p.expect("{")
	p.acceptNewline()
	for !p.is("}") {
		result.body = append(result.body, p.statement())
		p.endStatement()
	}
	p.close(open, "}")

	p.lambdaMentions = append(p.lambdaMentions, p.mentions[mentioned:]...)
	p.mentions = p.mentions[:mentioned]
	p.spend(len(p.lambdaMentions) - mentionedInLambdas)
	result.mentions = slices.Compact(slices.Sorted(slices.Values(p.lambdaMentions[mentionedInLambdas:])))
	return result
}

func (p *parser) parameter(owner *lambda) {
	next := parameter{name: p.name(), accepts: anyType}
	p.spend(len(owner.defaults))
	if owner.signature.find(next.name) >= 0 {
		fail(p.here, "the parameter %s is declared twice", next.name)
	}
	if p.accept(":") {
		next.accepts = p.annotation()
	}
	var fallback expression
	if p.accept("=") {
		fallback = p.expression()
		next.optional = true
	} else if count := len(owner.defaults); count > 0 && owner.defaults[count-1] != nil {
		fail(p.here, "a parameter without a default follows one with a default")
	}
	owner.signature.parameters = append(owner.signature.parameters, next)
	owner.defaults = append(owner.defaults, fallback)
}
