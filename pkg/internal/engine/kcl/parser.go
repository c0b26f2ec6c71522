package kcl

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/score-krm/score-krm/pkg/internal/base/limit"
)

type parser struct {
	budget
	// tokens starts with the current token.
	tokens   []token
	previous token
	aliases  map[string]*staticType
	// mentions are the names that were read, in order. lambdaMentions are those inside lambdas.
	mentions, lambdaMentions []string
	// nesting counts the expressions and blocks that are open, and blocks only the indented bodies of ifs.
	nesting, blocks int
	// inEntryCondition is true in the condition of an if among a dict's entries.
	inEntryCondition bool
}

func parseProgram(source string) []statement {
	if !utf8.ValidString(source) || strings.Contains(source, "\x00") {
		fail(place{1, 1}, "the program is not UTF-8 text")
	}
	p := parser{budget: readingBudget(source), aliases: map[string]*staticType{}}
	p.tokens = lex(withoutCarriageReturns(source), place{1, 1})
	// A string in triple quotes at the start is documentation.
	if first := p.current(); first.kind == stringToken && len(openingQuote(strings.TrimLeft(first.text, "rR"))) > 1 {
		p.operand()
		p.endStatement()
	}
	var statements []statement
	for p.current().kind != endToken {
		if p.current().indent != "" {
			fail(p.current().place, "unexpected indentation")
		}
		first := p.current()
		if first.text == "type" {
			p.alias()
		} else {
			statements = append(statements, p.statement())
		}
		if first.text != "if" && p.previous.indent != "" {
			refuseHanging(p.previous)
		}
		p.endStatement()
	}
	return statements
}

func withoutCarriageReturns(source string) string {
	hasLongString := strings.Contains(source, `"""`) || strings.Contains(source, `'''`)
	if hasLongString && strings.Contains(source, "\r") {
		refuse(place{1, 1}, "a file with both carriage returns and triple quotes", "end its lines with line feeds")
	}
	return strings.ReplaceAll(source, "\r\n", "\n")
}

func (p *parser) current() token { return p.tokens[0] }
func (p *parser) peek() token    { return p.tokens[min(1, len(p.tokens)-1)] }

func (p *parser) take() token {
	p.previous = p.current()
	p.here = p.previous.place
	p.spend(1)
	if len(p.tokens) > 1 {
		p.tokens = p.tokens[1:]
	}
	return p.previous
}

func (p *parser) is(symbols ...string) bool {
	return p.current().kind == symbolToken && slices.Contains(symbols, p.current().text)
}

func (p *parser) accept(symbol string) bool {
	found := p.is(symbol)
	if found {
		p.take()
	}
	return found
}

func (p *parser) acceptNewline() bool {
	found := p.current().kind == newlineToken
	if found {
		p.take()
	}
	return found
}

func (p *parser) expect(symbol string) token {
	if !p.is(symbol) {
		p.expected(`"` + symbol + `"`)
	}
	return p.take()
}

func (p *parser) expected(what string) {
	fail(p.current().place, "expected %s, found %s", what, p.current())
}

// name reads a name. A $ before it only says that it is no keyword.
func (p *parser) name() string {
	if p.current().kind != nameToken {
		p.expected("a name")
	}
	return strings.TrimPrefix(p.take().text, "$")
}

func (p *parser) nest() {
	p.nesting++
	if p.nesting > limit.Nesting {
		fail(p.current().place, "the program is nested more than %d deep", limit.Nesting)
	}
}

func (p *parser) unnest() { p.nesting-- }

func (p *parser) endStatement() {
	if !p.acceptNewline() && p.previous.kind != newlineToken && p.current().kind != endToken && !p.is("}") {
		p.expected("the end of the line")
	}
}

func (p *parser) statement() statement {
	first := p.current()
	switch first.text {
	case "schema", "rule", "import", "mixin", "protocol", "check":
		refuse(first.place, "the keyword "+first.text, "only KCL without schemas and imports is evaluated")
	case "@":
		refuse(first.place, "a decorator", "only KCL without schemas and imports is evaluated")
	case "type":
		refuse(first.place, "a type alias inside a block", "")
	case "+", "-":
		refuse(first.place, "a statement that starts with a sign", "put it in parentheses")
	case "if":
		return p.conditional(amongStatements)
	case "assert":
		return p.assertion()
	}
	left := p.expression()
	if p.is(":", "=", "+=", "-=", "*=", "/=", "//=", "%=", "**=", "&=", "|=", "^=", "<<=", ">>=") {
		return p.assignment(first.place, left)
	}
	return &expressionStatement{first.place, left}
}

func (p *parser) assertion() statement {
	result := &assertion{place: p.take().place}
	result.test = p.operation(0)
	if p.accept("if") {
		result.condition = p.operation(0)
	}
	if p.accept(",") {
		result.message = p.expression()
	}
	return result
}

func (p *parser) assignment(at place, left expression) statement {
	result := &assignment{place: at, targets: []target{asTarget(left)}}
	if p.accept(":") {
		result.annotation = p.annotation()
		if !p.is("=") {
			p.expected(`"="`)
		}
	}
	result.operator = strings.TrimSuffix(p.take().text, "=")
	mentioned := len(p.mentions)
	result.value = p.expression()
	for result.operator == "" && p.accept("=") {
		result.targets = append(result.targets, asTarget(result.value))
		mentioned = len(p.mentions)
		result.value = p.expression()
	}
	result.readsTarget = result.operator != ""
	for _, each := range result.targets {
		p.spend(len(p.mentions) - mentioned)
		result.readsTarget = result.readsTarget || slices.Contains(p.mentions[mentioned:], each.name)
		if each.part != nil && result.annotation != nil {
			refuse(at, "a type annotation on a part of a value", "")
		}
	}
	if result.readsTarget && len(result.targets) > 1 {
		refuse(at, "an assignment to several names that reads one of them", "")
	}
	return result
}

func asTarget(written expression) target {
	if whole, isName := written.(*identifier); isName {
		return target{name: whole.name}
	}
	for part := written; ; {
		optional := false
		switch step := part.(type) {
		case *identifier:
			return target{name: step.name, part: written}
		case *selector:
			part = step.of
			optional = step.optional
		case *index:
			part = step.of
			optional = step.optional
		default:
			fail(written.at(), "only a name, a field or an element can be assigned")
		}
		if optional {
			fail(written.at(), "what is assigned cannot hold a ?")
		}
	}
}
