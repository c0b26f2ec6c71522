package kcl

import "math"

// close reads a closing bracket. KCL counts indentation inside brackets too, so one that hangs would end the block
// around it early.
func (p *parser) close(open token, symbol string) {
	closing := p.expect(symbol)
	if p.blocks > 0 && closing.indent != open.indent {
		refuseHanging(closing)
	}
}

func refuseHanging(closing token) {
	refuse(closing.place, "a closing bracket that is indented unlike its opening line",
		"put it on a line of its own, under the start of that line")
}

func (p *parser) list() expression {
	open := p.take()
	p.acceptNewline()
	var items []node
	for !p.is("]", "for") {
		items = append(items, p.item())
		p.accept(",")
		p.acceptNewline()
	}
	var result expression = &listLiteral{open.place, items}
	if p.is("for") {
		result = p.comprehension(open, items)
	}
	p.close(open, "]")
	return result
}

func (p *parser) item() node {
	switch {
	case p.is("if"):
		return p.conditional(amongItems)
	case p.is("*"):
		return &unpacking{p.take().place, p.expression()}
	}
	return p.expression()
}

func (p *parser) dict() expression {
	open := p.take()
	hasLines := p.acceptNewline()
	var entries []node
	for !p.is("}", "for") {
		entries = append(entries, p.entry())
		p.accept(",")
		if p.acceptNewline() && !hasLines && !p.is("}") {
			fail(p.current().place, "a dict of several lines must start a new line after its {")
		}
	}
	var result expression = &dictLiteral{open.place, entries}
	if p.is("for") {
		result = p.comprehension(open, entries)
	} else {
		for i, each := range entries {
			entries[i] = p.expandKey(each)
		}
	}
	p.close(open, "}")
	return result
}

func (p *parser) entry() node {
	switch {
	case p.is("if"):
		return p.conditional(amongEntries)
	case p.is("**"):
		return &unpacking{p.take().place, p.expression()}
	}
	result := &entryLiteral{place: p.current().place}
	result.key = p.expression()
	switch {
	case p.accept(":"):
		result.operator = unify
	case p.accept("="):
		result.operator = override
	case p.accept("+="):
		result.operator = insert
	default:
		p.expected(`":", "=" or "+="`)
	}
	result.value = p.expression()
	return result
}

// expandKey turns a.b = 1 into a: {b = 1}, and moves the index of a[0] = 1 out of the key.
func (p *parser) expandKey(member node) node {
	written, isEntry := member.(*entryLiteral)
	if !isEntry {
		return member
	}
	if element, isIndex := written.key.(*index); isIndex && isDottedName(element.of) {
		if position, isConstant := constantIndex(element.key); isConstant {
			if _, isName := element.of.(*identifier); !isName || element.optional {
				refuse(written.place, "an index in a dotted key", "")
			}
			written.key = element.of
			written.index = position
			written.hasIndex = true
		}
	}
	if !isDottedName(written.key) {
		return written
	}
	for {
		field, isField := written.key.(*selector)
		if !isField {
			return written
		}
		if p.inEntryCondition {
			refuse(written.place, "a dotted key in the condition of an entry", "")
		}
		written.key = &identifier{field.place, field.name}
		p.mentions = append(p.mentions, field.name)
		written = &entryLiteral{place: written.place, key: field.of, value: &dictLiteral{field.place, []node{written}}}
	}
}

func constantIndex(written expression) (int, bool) {
	sign := 1
	signed, isSigned := written.(*unary)
	if isSigned {
		sign = -1
		written = signed.operand
	}
	constant, isLiteral := written.(*literal)
	if !isLiteral {
		return 0, false
	}
	if _, isText := constant.value.(string); isText {
		return 0, false
	}
	position, isInt := constant.value.(int64)
	if !isInt || position > math.MaxInt32 || (isSigned && signed.operator != "-") {
		refuse(written.at(), "this index in a key", "")
	}
	return sign * int(position), true
}

func (p *parser) comprehension(open token, elements []node) expression {
	if len(elements) != 1 {
		fail(open.place, "a comprehension has one element before its for")
	}
	switch elements[0].(type) {
	case *unpacking, *conditional:
		fail(elements[0].at(), "a comprehension cannot start with *, ** or if")
	}
	result := &comprehension{place: open.place, element: elements[0]}
	for p.accept("for") {
		next := loop{variables: p.loopVariables()}
		next.over = p.operation(0)
		if indent := p.previous.indent; p.acceptNewline() && p.current().indent != indent {
			result.loops = append(result.loops, next)
			break
		}
		for p.accept("if") {
			next.conditions = append(next.conditions, p.expression())
		}
		result.loops = append(result.loops, next)
	}
	p.acceptNewline()
	return result
}

// loopVariables reads one or two names, and the word in.
func (p *parser) loopVariables() []string {
	names := []string{p.name()}
	if p.accept(",") {
		names = append(names, p.name())
	}
	p.expect("in")
	return names
}

func (p *parser) quantifier() expression {
	keyword := p.take()
	result := &quantifier{place: keyword.place, operator: keyword.text}
	result.loop.variables = p.loopVariables()
	switch {
	case p.current().kind == nameToken:
		result.loop.over = p.accesses(p.identifier())
	case p.current().kind == stringToken || p.is("[", "{"):
		result.loop.over = p.operand()
	default:
		p.expected("a name, a string, a list or a dict")
	}
	open := p.expect("{")
	hasLines := p.acceptNewline()
	if hasLines && !isDeeper(p.current().indent, open.indent) {
		p.expected("an indented expression")
	}
	result.body = p.operation(0)
	if p.accept("if") {
		result.loop.conditions = []expression{p.expression()}
	}
	if hasLines && (!p.acceptNewline() || p.current().indent != open.indent) {
		p.expected(`"}" on a line of its own`)
	}
	p.close(open, "}")
	return result
}
