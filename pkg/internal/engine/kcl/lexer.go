package kcl

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/score-krm/score-krm/pkg/internal/base/limit"
)

type tokenKind int

const (
	endToken tokenKind = iota
	newlineToken
	// symbolToken is an operator, a bracket or a reserved word.
	symbolToken
	nameToken
	numberToken
	stringToken
)

type token struct {
	place
	kind tokenKind
	text string
	// indent is the white space that starts the token's line.
	indent string
}

func (t token) String() string {
	switch t.kind {
	case endToken:
		return "the end"
	case newlineToken:
		return "the end of the line"
	case stringToken:
		return "a string"
	}
	return strconv.Quote(t.text)
}

// maxWord bounds a name or a number, so that handling one counts as one step.
const maxWord = 256

// maxTokens is about what the parser can take within its budget.
const maxTokens = limit.Cost / 4

// symbols has longer ones first.
var symbols = []string{
	"**=", "//=", "<<=", ">>=",
	"**", "//", "<<", ">>", "<=", ">=", "==", "!=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "->",
	"(", ")", "[", "]", "{", "}", ",", ":", ".", "=", "+", "-", "*", "/", "%", "&", "|", "^", "~", "<", ">", "?", "@",
}

// isReserved leaves out words such as type and protocol, which are keywords only at the start of a statement.
func isReserved(word string) bool {
	switch word {
	case "True", "False", "None", "Undefined", "if", "elif", "else", "for", "in", "is", "not", "and", "or", "as",
		"assert", "lambda", "all", "any", "map", "filter":
		return true
	}
	return false
}

type lexer struct {
	place
	rest   string
	indent string
	tokens []token
}

// lex returns the tokens of a source, without comments and empty lines. The last one is an endToken.
func lex(source string, start place) []token {
	l := lexer{place: start, rest: source}
	l.startLine()
	for l.rest != "" {
		if len(l.tokens) > maxTokens {
			fail(l.place, "the program has more than %d words and symbols", maxTokens)
		}
		l.next()
	}
	l.emit(endToken, 0)
	return l.tokens
}

func (l *lexer) next() {
	first := l.rest[0]
	switch {
	case first == ' ' || first == '\t':
		l.skip(1)
	case first == '#':
		comment, _, _ := strings.Cut(l.rest, "\n")
		l.skip(len(comment))
	case first == '\n':
		if len(l.tokens) == 0 || l.tokens[len(l.tokens)-1].kind == newlineToken {
			l.skip(1)
		} else {
			l.emit(newlineToken, 1)
		}
		l.startLine()
	case strings.HasPrefix(l.rest, "\\\n"):
		l.skip(2)
	case startsString(l.rest):
		l.emit(stringToken, l.stringLength())
	case isDigit(first):
		l.emit(numberToken, numberLength(l.rest))
	case isLetter(first) || (first == '$' && len(l.rest) > 1 && isLetter(l.rest[1])):
		l.word()
	default:
		l.symbol()
	}
}

func (l *lexer) startLine() {
	l.indent = l.rest[:len(l.rest)-len(strings.TrimLeft(l.rest, " \t"))]
}

func (l *lexer) skip(length int) {
	for _, character := range l.rest[:length] {
		l.column++
		if character == '\n' {
			l.place = place{l.line + 1, 1}
		}
	}
	l.rest = l.rest[length:]
}

func (l *lexer) emit(kind tokenKind, length int) {
	if kind != stringToken && length > maxWord {
		fail(l.place, "a name or number has more than %d characters", maxWord)
	}
	l.tokens = append(l.tokens, token{place: l.place, kind: kind, text: l.rest[:length], indent: l.indent})
	l.skip(length)
}

func (l *lexer) word() {
	length := 1
	for length < len(l.rest) && (isLetter(l.rest[length]) || isDigit(l.rest[length])) {
		length++
	}
	if isReserved(l.rest[:length]) {
		l.emit(symbolToken, length)
	} else {
		l.emit(nameToken, length)
	}
}

func (l *lexer) symbol() {
	for _, symbol := range symbols {
		if strings.HasPrefix(l.rest, symbol) {
			l.emit(symbolToken, len(symbol))
			return
		}
	}
	character, _ := utf8.DecodeRuneInString(l.rest)
	fail(l.place, "unexpected character %q", character)
}

func startsString(text string) bool {
	if len(text) > 1 && (text[0] == 'r' || text[0] == 'R') {
		text = text[1:]
	}
	return text[0] == '"' || text[0] == '\''
}

// openingQuote returns the one or three quotes that a string starts with.
func openingQuote(text string) string {
	if strings.HasPrefix(text, `"""`) || strings.HasPrefix(text, `'''`) {
		return text[:3]
	}
	return text[:1]
}

func (l *lexer) stringLength() int {
	start := strings.IndexAny(l.rest, `"'`)
	quote := openingQuote(l.rest[start:])
	for i := start + len(quote); i < len(l.rest); i++ {
		if strings.HasPrefix(l.rest[i:], quote) {
			return i + len(quote)
		}
		if l.rest[i] == '\n' && len(quote) == 1 {
			break
		}
		if l.rest[i] == '\\' {
			i++
		}
	}
	fail(l.place, "the string is not closed")
	return 0
}

// numberLength takes all that could belong to a number. The parser judges it.
func numberLength(text string) int {
	isHex := strings.HasPrefix(text, "0x")
	for i := 1; i < len(text); i++ {
		isExponentSign := (text[i] == '+' || text[i] == '-') && (text[i-1] == 'e' || text[i-1] == 'E') && !isHex
		if !isLetter(text[i]) && !isDigit(text[i]) && text[i] != '.' && !isExponentSign {
			return i
		}
	}
	return len(text)
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z') || c == '_' }
