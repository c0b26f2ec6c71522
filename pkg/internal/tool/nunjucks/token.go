package nunjucks

import (
	"strings"
	"unicode/utf8"

	"github.com/score-krm/score-krm/pkg/internal/base/pattern"
)

type tokenKind int

const (
	endToken tokenKind = iota
	nameToken
	stringToken
	numberToken
	regexpToken
	symbolToken
)

type token struct {
	kind tokenKind
	// text is as it was written, apart from that of a string, which has its escapes undone.
	text string
}

func (t token) is(text string) bool {
	return t.text == text && (t.kind == nameToken || t.kind == symbolToken)
}

// tag is one ${{ … }} or {% … %}.
type tag struct {
	tokens []token
	// start and end are offsets in the template. A tag that is not closed ends where reading stopped.
	start, end int
	closed     bool
	// A dash beside the braces removes the space on that side.
	trimsBefore, trimsAfter bool
}

var (
	namePattern   = pattern.Lazy(`^[\pL_][\pL\pN_]*`)
	fieldPattern  = pattern.Lazy(`^[\pL\pN_]+(-[\pL\pN_]+)*`)
	numberPattern = pattern.Lazy(`^[0-9]+(\.[0-9]+)?`)
	regexpPattern = pattern.Lazy(`^r/(?:\\/|[^/\n])*/[gimy]*`)
	symbolPattern = pattern.Lazy(`^(===|!==|==|!=|\|\|)`)
)

// readTag reads the tag that opens at an offset.
func readTag(source string, start int, opening, closing string) tag {
	t := tag{start: start}
	var rest string
	rest, t.trimsBefore = strings.CutPrefix(source[start+len(opening):], "-")
	for {
		rest = strings.TrimLeft(rest, " \t\r\n\u00a0")
		undashed, hasDash := strings.CutPrefix(rest, "-")
		if after, closes := strings.CutPrefix(undashed, closing); closes {
			t.closed = true
			t.trimsAfter = hasDash
			rest = after
			break
		}
		if rest == "" || strings.HasPrefix(rest, openValue) || strings.HasPrefix(rest, openStatement) {
			break
		}
		afterDot := len(t.tokens) > 0 && t.tokens[len(t.tokens)-1].is(".")
		next, size := readToken(rest, afterDot)
		t.tokens = append(t.tokens, next)
		rest = rest[size:]
	}
	t.end = len(source) - len(rest)
	return t
}

// readToken returns the first token of some text, and the bytes that it takes.
func readToken(text string, afterDot bool) (token, int) {
	if text[0] == '"' || text[0] == '\'' {
		return readString(text)
	}
	// There is no subtraction, so values.team-name can only mean the value team-name.
	if field := fieldPattern().FindString(text); afterDot && field != "" {
		return token{nameToken, field}, len(field)
	}
	if found := regexpPattern().FindString(text); found != "" {
		return token{regexpToken, found}, len(found)
	}
	if found := namePattern().FindString(text); found != "" {
		return token{nameToken, found}, len(found)
	}
	if found := numberPattern().FindString(text); found != "" {
		return token{numberToken, found}, len(found)
	}
	if found := symbolPattern().FindString(text); found != "" {
		return token{symbolToken, found}, len(found)
	}
	_, size := utf8.DecodeRuneInString(text)
	return token{symbolToken, text[:size]}, size
}

var escapes = map[byte]byte{'n': '\n', 'r': '\r', 't': '\t'}

// readString reads a quoted string. A quote that is never closed is a symbol, which no expression accepts.
func readString(text string) (token, int) {
	var content []byte
	for i := 1; i < len(text); i++ {
		switch char := text[i]; {
		case char == text[0]:
			return token{stringToken, string(content)}, i + 1
		case char == '\\' && i+1 < len(text):
			i++
			escaped, isSpecial := escapes[text[i]]
			if !isSpecial {
				escaped = text[i]
			}
			content = append(content, escaped)
		default:
			content = append(content, char)
		}
	}
	return token{symbolToken, text[:1]}, 1
}
