package kcl

import (
	"math"
	"strconv"
	"strings"
)

func parseNumber(written token) value {
	text := written.text
	hasBase := len(text) > 2 && text[0] == '0' && strings.ContainsAny(text[1:2], "xob")
	hasCapitalBase := len(text) > 2 && text[0] == '0' && strings.ContainsAny(text[1:2], "XOB")
	digits := strings.TrimRight(text, "numkKMGTPi")
	switch {
	case hasCapitalBase || strings.Contains(text, "_") || strings.Contains(strings.ToLower(text), ".e"):
		refuse(written.place, "this way to write a number", "write it as 1000, 1.0e3, 0x3e8, 0o1750 or 0b1")
	case len(text) > 1 && text[0] == '0' && isDigit(text[1]):
		refuse(written.place, "a number with a leading zero", "write an octal number as 0o644")
	case !hasBase && strings.ContainsAny(text, ".eE"):
		if number, err := strconv.ParseFloat(text, 64); err == nil {
			return number
		}
	default:
		number, err := strconv.ParseInt(digits, 0, 64)
		unit := text[len(digits):]
		if err == nil && unit == "" {
			return number
		}
		if factor := unitFactor(unit); err == nil && factor != 0 && !hasBase {
			return quantity{text: text, amount: float64(number) * factor}
		}
	}
	fail(written.place, "%s is not a number that 64 bits can hold", text)
	return nil
}

// unitFactor is 0 for what is no unit.
func unitFactor(unit string) float64 {
	switch unit {
	case "n":
		return 1e-9
	case "u":
		return 1e-6
	case "m":
		return 1e-3
	case "k":
		return 1e3
	}
	for i, prefix := range []string{"K", "M", "G", "T", "P"} {
		switch unit {
		case prefix:
			return math.Pow10(3 * (i + 1))
		case prefix + "i":
			return math.Ldexp(1, 10*(i+1))
		}
	}
	return 0
}

// text reads a string, which may hold ${…}.
func (p *parser) text(written token) expression {
	quoted := strings.TrimLeft(written.text, "rR")
	isRaw := quoted != written.text
	quote := openingQuote(quoted)
	source := quoted[len(quote) : len(quoted)-len(quote)]
	text := source
	if !isRaw {
		text = unescape(written.place, source)
	}
	if len(quote) > 1 {
		text = dedent(text)
	}
	if isRaw || !strings.Contains(text, "${") {
		return &literal{written.place, text}
	}
	return p.interpolation(written.place, source, text)
}

// interpolation walks a string as it was written (source) and as it reads (text) side by side, since only the source
// shows which ${ is escaped. An expression ends at the first }.
func (p *parser) interpolation(at place, source, text string) expression {
	if strings.Count(source, "${") != strings.Count(text, "${") {
		refuse(at, "a ${ that is spelt with escapes", "")
	}
	result := &interpolation{place: at}
	line := at.line
	for {
		before, rest, found := strings.Cut(text, "${")
		if !found {
			result.parts = append(result.parts, interpolated{value: &literal{at, text}})
			return result
		}
		sourceBefore, sourceRest, _ := strings.Cut(source, "${")
		var inside, sourceInside string
		inside, text, found = strings.Cut(rest, "}")
		sourceInside, source, _ = strings.Cut(sourceRest, "}")
		line += strings.Count(sourceBefore, "\n")
		here := place{line, at.column}
		switch {
		case !found:
			fail(here, "the ${ is not closed")
		case inside != sourceInside || strings.Contains(inside, "\n"):
			refuse(here, "an escape or a new line inside ${…}", "")
		case strings.HasSuffix(sourceBefore, `\`):
			plain := strings.ReplaceAll(before+"${"+inside+"}", `\$`, "$")
			result.parts = append(result.parts, interpolated{value: &literal{at, plain}})
		default:
			result.parts = append(result.parts, interpolated{value: &literal{at, before}}, p.interpolated(here, inside))
		}
	}
}

func (p *parser) interpolated(at place, source string) interpolated {
	outer := p.tokens
	previous := p.previous
	p.tokens = lex(source, at)
	if p.current().indent != "" {
		refuse(at, "a space after ${", "")
	}
	result := interpolated{value: p.expression()}
	if p.accept(":") {
		// To the lexer, the format is a comment.
		format := strings.TrimLeft(source[strings.LastIndex(source, ":")+1:], " ")
		if !strings.EqualFold(format, "#json") || strings.Count(source, "#") > 1 {
			refuse(at, "a format other than #json", "")
		}
		result.asJSON = true
	}
	if p.current().kind != endToken {
		p.expected(`"}"`)
	}
	p.tokens = outer
	p.previous = previous
	return result
}

func unescape(at place, source string) string {
	var text strings.Builder
	for {
		before, rest, found := strings.Cut(source, `\`)
		text.WriteString(before)
		if !found {
			return text.String()
		}
		first := rest[0]
		source = rest[1:]
		switch {
		case first == '\n':
		case first == '"' || first == '\'':
			text.WriteByte(first)
		case strings.IndexByte(`\abfnrtvxuUN01234567`, first) < 0:
			text.WriteByte('\\')
			source = rest
		default:
			// The longest escape, \U0001F600, has nine characters after its backslash.
			escape := `\` + rest[:min(len(rest), 9)]
			character, _, tail, err := strconv.UnquoteChar(escape, 0)
			if err != nil {
				refuse(at, `this use of the escape \`+string(first), "")
			}
			text.WriteRune(character)
			source = rest[len(escape)-len(tail)-1:]
		}
	}
}

// dedent removes an empty first line from a string in triple quotes, and the indentation that its lines share.
// The line of the closing quotes counts if it is indented.
func dedent(text string) string {
	text = strings.TrimPrefix(text, "\n")
	indentOf := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	shared := -1
	for line := range strings.Lines(text) {
		counts := strings.TrimSpace(line) != "" || !strings.HasSuffix(line, "\n")
		if counts && (shared < 0 || indentOf(line) < shared) {
			shared = indentOf(line)
		}
	}
	var result strings.Builder
	for line := range strings.Lines(text) {
		result.WriteString(line[min(max(shared, 0), indentOf(line)):])
	}
	return result.String()
}
