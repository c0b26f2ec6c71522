package nunjucks

import (
	"errors"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/pattern"
)

const (
	openValue      = "${{"
	closeValue     = "}}"
	openStatement  = "{%"
	closeStatement = "%}"
	openComment    = "{#"
	closeComment   = "#}"
)

type pieceKind int

const (
	textPiece pieceKind = iota
	// A raw piece is text that no dash beside it trims. A comment is an empty one.
	rawPiece
	valuePiece
	statementPiece
)

// piece is some text, or a tag.
type piece struct {
	kind pieceKind
	text string
	tag
}

var (
	anyOpening = pattern.Lazy(`\$\{\{|\{%|\{#`)
	rawTags    = pattern.Lazy(`\{%-?\s*(end)?(raw|verbatim)\s*-?%\}`)
)

// statements are all that Nunjucks has. Any other {% … %} cannot be meant for it.
var statements = strings.Fields(`set endset if elif elseif else endif ifAsync for endfor
	asyncEach endeach asyncAll endall block endblock extends include import from macro endmacro call endcall
	filter endfilter switch case default endswitch`)

// words are the names in an expression that are no variables, and globals are the variables that Nunjucks brings.
var (
	words   = strings.Fields("and or not in is if else defined undefined")
	globals = []string{"range", "cycler", "joiner"}
)

// split cuts the template into pieces, and removes the space that their dashes ask to.
func (r *render) split() []piece {
	var pieces []piece
	lastComment := strings.LastIndex(r.source, closeComment)
	done := 0
	searched := 0
	for r.faults < mostFaults {
		found := anyOpening().FindStringIndex(r.source[searched:])
		if found == nil {
			break
		}
		start := searched + found[0]
		searched += found[1]
		var next piece
		var isOurs bool
		switch opening := r.source[start:searched]; {
		case opening == openValue:
			next = piece{kind: valuePiece, tag: readTag(r.source, start, openValue, closeValue)}
			isOurs = r.isOurValue(next.tag)
		case opening == openStatement:
			next, isOurs = r.readStatement(start)
		case searched <= lastComment: // otherwise it is no comment, but such as a shell's ${#list[@]}
			next = readComment(r.source, start)
			isOurs = true
		}
		if isOurs && !next.closed {
			r.fail(next.tag, errors.New("this tag is never closed"))
		} else if isOurs {
			pieces = append(pieces, piece{kind: textPiece, text: r.source[done:start]}, next)
			done = next.end
			searched = next.end
		}
	}
	pieces = append(pieces, piece{kind: textPiece, text: r.source[done:]})
	r.trim(pieces)
	return pieces
}

// trim removes space from the text beside each tag. Text and tags take turns.
func (r *render) trim(pieces []piece) {
	for i := 1; i < len(pieces); i += 2 {
		before := &pieces[i-1]
		t := pieces[i]
		after := &pieces[i+1]
		isStatement := strings.HasPrefix(r.source[t.start:], openStatement)
		if r.StripBlocks && isStatement {
			above := strings.TrimRight(r.source[:t.start], " \t")
			if above == "" || strings.HasSuffix(above, "\n") {
				before.text = strings.TrimRight(before.text, " \t")
			}
		}
		if r.TrimBlocks && t.kind == statementPiece {
			after.text = withoutLineBreak(after.text)
		}
		if t.trimsBefore {
			before.text = strings.TrimRightFunc(before.text, isSpace)
		}
		if t.trimsAfter {
			after.text = strings.TrimLeftFunc(after.text, isSpace)
		}
	}
}

func withoutLineBreak(text string) string {
	if rest, found := strings.CutPrefix(text, "\r\n"); found {
		return rest
	}
	return strings.TrimPrefix(text, "\n")
}

// isOurValue tells our markers from another tool's. Ours use a variable that we have or a filter, or only literals.
func (r *render) isOurValue(t tag) bool {
	hasLiteral := false
	hasOtherVariable := false
	for i, current := range t.tokens {
		_, isLiteral := literals[current.text]
		switch {
		case current.kind == symbolToken || (i > 0 && t.tokens[i-1].is(".")):
		case current.kind != nameToken || isLiteral:
			hasLiteral = true
		case i > 0 && i+1 < len(t.tokens) && t.tokens[i+1].is(":"): // a field's name in an object
		case r.declared[current.text] || slices.Contains(globals, current.text) || (i > 0 && t.tokens[i-1].is("|")):
			return t.closed || i == 0
		case !slices.Contains(words, current.text):
			hasOtherVariable = true
		}
	}
	return t.closed && hasLiteral && !hasOtherVariable
}

// readStatement reads a {% … %}, and reports whether it is meant for Nunjucks.
func (r *render) readStatement(start int) (piece, bool) {
	t := readTag(r.source, start, openStatement, closeStatement)
	if len(t.tokens) == 0 || t.tokens[0].kind != nameToken {
		return piece{}, false
	}
	keyword := t.tokens[0].text
	if t.closed && len(t.tokens) == 1 && (keyword == "raw" || keyword == "verbatim") {
		return r.readRaw(t, keyword), true
	}
	if keyword == "set" && len(t.tokens) > 1 {
		r.declared[t.tokens[1].text] = true
	}
	usesValues := t.closed && slices.Contains(t.tokens, token{nameToken, valuesName})
	return piece{kind: statementPiece, tag: t}, usesValues || slices.Contains(statements, keyword)
}

// readRaw reads up to the end of a raw block, in which others may be nested.
func (r *render) readRaw(opening tag, keyword string) piece {
	raw := piece{kind: rawPiece, tag: opening}
	for depth := 1; depth > 0; {
		rest := r.source[raw.end:]
		found := rawTags().FindStringSubmatch(rest)
		if found == nil {
			raw.closed = false
			return raw
		}
		start := raw.end + strings.Index(rest, found[0])
		raw.text = r.source[opening.end:start]
		raw.end = start + len(found[0])
		if found[2] == keyword && found[1] == "" {
			depth++
		} else if found[2] == keyword {
			depth--
		}
	}
	if r.TrimBlocks {
		raw.text = withoutLineBreak(raw.text)
	}
	return raw
}

func readComment(source string, start int) piece {
	inside, _, _ := strings.Cut(source[start+len(openComment):], closeComment)
	return piece{kind: rawPiece, tag: tag{
		start:       start,
		end:         start + len(openComment) + len(inside) + len(closeComment),
		closed:      true,
		trimsBefore: strings.HasPrefix(inside, "-"),
		trimsAfter:  strings.HasSuffix(inside, "-"),
	}}
}
