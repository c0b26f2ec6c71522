package kcl

import "strings"

// among says what the branches of an if hold.
type among int

const (
	amongStatements among = iota
	amongItems
	amongEntries
)

// conditional reads an if or an elif, with all later branches.
func (p *parser) conditional(where among) *conditional {
	p.enter()
	defer p.leave()
	keyword := p.take()
	result := &conditional{place: keyword.place}
	outer := p.inEntryCondition
	p.inEntryCondition = outer || where == amongEntries
	result.condition = p.expression()
	p.inEntryCondition = outer

	var isBlock bool
	result.then, isBlock = p.branch(keyword, where)
	endsLine := p.acceptNewline()
	if !p.is("elif", "else") || p.current().indent != keyword.indent {
		return result
	}
	// KCL's parser does not take every mix of branches on one line and on several.
	if where != amongStatements {
		if endsLine && keyword.text == "elif" && p.is("elif") {
			refuse(p.current().place, "an elif after an elif on one line", "indent each branch on lines of its own")
		}
		if where == amongItems && isBlock && !p.blockFollows() {
			refuse(p.current().place, "a branch on one line after an indented one", "indent each branch")
		}
	}
	if p.is("elif") {
		result.otherwise = []node{p.conditional(where)}
	} else {
		result.otherwise, _ = p.branch(p.take(), where)
	}
	return result
}

// blockFollows reports whether the current line ends with a colon.
func (p *parser) blockFollows() bool {
	for i, each := range p.tokens {
		p.spend(1)
		if each.kind == newlineToken {
			return p.tokens[i-1].text == ":"
		}
	}
	return false
}

func (p *parser) branch(keyword token, where among) (body []node, isBlock bool) {
	p.nest()
	defer p.unnest()
	p.expect(":")
	if !p.acceptNewline() {
		if where == amongStatements && p.is("if", "assert") {
			refuse(p.current().place, p.current().text+" on the line of an if", "indent it on a line of its own")
		}
		return []node{p.branchMember(where)}, false
	}
	indent := p.current().indent
	if p.current().kind == endToken || !isDeeper(indent, keyword.indent) {
		p.expected("an indented block")
	}
	p.blocks++
	for p.current().kind != endToken && p.current().indent == indent {
		body = append(body, p.branchMember(where))
		if where == amongStatements {
			p.endStatement()
		} else {
			p.accept(",")
			p.acceptNewline()
		}
	}
	p.blocks--
	if p.current().kind != endToken && !strings.HasPrefix(keyword.indent, p.current().indent) {
		fail(p.current().place, "the indentation matches no outer line")
	}
	return body, true
}

func isDeeper(inner, outer string) bool {
	return len(inner) > len(outer) && strings.HasPrefix(inner, outer)
}

func (p *parser) branchMember(where among) node {
	switch {
	case where == amongStatements:
		return p.statement()
	case where == amongItems:
		return p.item()
	case p.is("**"):
		return &unpacking{p.take().place, p.primary()}
	}
	return p.expandKey(p.entry())
}
