package expr

import (
	"errors"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
)

// piece is literal text, or else an expression.
type piece struct {
	text string
	code *expression
}

// split cuts text into what is literal and what is inside ${…}.
func (d dialect) split(text string, at diag.Position) ([]piece, error) {
	var pieces []piece
	unclosed := 0 // each is searched to the end of the text, so their number has a limit
	for {
		before, rest, found := strings.Cut(text, "${")
		if before != "" {
			pieces = append(pieces, piece{text: before})
		}
		if !found {
			break
		}
		end := closingBrace(rest)
		if end < 0 && d.kro && unclosed < limit.Nesting && isTextToKro(rest) {
			unclosed++
			pieces = append(pieces, piece{text: "${"})
			text = rest
			continue
		}
		if end < 0 {
			return nil, hints.Add(errors.New("a ${ is not closed"), `for a literal ${, write ${"${"}`)
		}
		pieces = append(pieces, piece{code: newExpression(strings.TrimSpace(rest[:end]), at, d)})
		text = rest[end+1:]
	}
	// A block scalar ends in a newline, which should not turn its one expression into text.
	if len(pieces) == 2 && pieces[1].text == "\n" {
		pieces = pieces[:1]
	}
	return pieces, nil
}

// closingBrace returns the index of the } that ends an expression, or -1. It skips CEL's own maps and strings.
func closingBrace(code string) int {
	depth := 0
	var quote byte // the quote that opened the current string, or 0 outside one
	for i := 0; i < len(code); i++ {
		c := code[i]
		switch {
		case quote != 0 && c == '\\':
			i++ // skip the escaped character
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '{':
			depth++
		case c == '}' && depth == 0:
			return i
		case c == '}':
			depth--
		}
	}
	return -1
}
