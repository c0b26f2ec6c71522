package shape

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
)

// scalar returns nil after a fault, and for text that Check leaves for later.
func (r *reader) scalar(t *Type, node *document.Node, at diag.Position) any {
	text := ""
	if node != nil {
		text = node.Text
		at = node.Pos
	}
	if r.partial && strings.Contains(text, "${") {
		return nil
	}
	if t.Kind == String && t.Enum != nil {
		return r.choice(t, text, at)
	}
	if t.Kind == String {
		return r.text(t, text, at)
	}
	value, number, ok := parseScalar(t.Kind, node)
	if whole, isInt := node.Scalar.(int64); isInt && t.Octal {
		value = whole
	}
	switch {
	case !ok && t.OrText && node.Is(document.String):
		return text
	case !ok:
		r.refuse(at, r.name(), text, t.wanted())
	case t.Enum != nil && !slices.Contains(t.Enum, fmt.Sprint(value)):
		r.refuse(at, r.name(), text, "one of "+strings.Join(t.Enum, ", "))
	case t.Minimum != nil && number < *t.Minimum:
		r.refuse(at, r.name(), text, fmt.Sprint("at least ", *t.Minimum))
	case t.Maximum != nil && number > *t.Maximum:
		r.refuse(at, r.name(), text, "at most "+strconv.FormatFloat(*t.Maximum, 'f', -1, 64))
	default:
		return value
	}
	return nil
}

// parseScalar reads a Boolean, an Integer or a Number, quoted or not. number is for comparing with bounds.
func parseScalar(kind Kind, node *document.Node) (value any, number float64, ok bool) {
	text := strings.TrimSpace(node.Text)
	if kind == Boolean {
		value, ok = ParseBool(text)
		return value, 0, ok
	}
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil && kind == Integer {
		return whole, float64(whole), true
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		// YAML has more ways to write a whole number, such as 0x1F.
		whole, isInt := node.Scalar.(int64)
		if !isInt {
			return nil, 0, false
		}
		number = float64(whole)
	}
	if math.IsNaN(number) || math.IsInf(number, 0) {
		return nil, 0, false
	}
	if kind == Integer {
		whole := int64(number)
		return whole, number, float64(whole) == number
	}
	return number, number, true
}

// ParseBool reads the spellings of YAML 1.1 as well as true and false.
func ParseBool(text string) (value, ok bool) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}

// choice returns the member of the enum that text names, forgiving case and spaces.
func (r *reader) choice(t *Type, text string, at diag.Position) any {
	if slices.Contains(t.Enum, text) {
		return text
	}
	for _, option := range t.Enum {
		if strings.EqualFold(option, strings.TrimSpace(text)) {
			return option
		}
	}
	entry := r.refuse(at, r.name(), text, "one of "+strings.Join(t.Enum, ", "))
	if !HasTemplateMarker(text) { // else it has a better hint already
		entry.Hint(hints.Suggest(text, t.Enum))
	}
	return nil
}

func (r *reader) text(t *Type, text string, at diag.Position) any {
	if t.Format != "" {
		f := formats[t.Format]
		if !f.exact {
			text = strings.TrimSpace(text)
		}
		if f.tidy != nil {
			text = f.tidy(text)
		}
		if !f.valid(text) || HasTemplateMarker(text) {
			r.refuse(at, r.name(), text, f.wanted)
			return nil
		}
	}
	length := utf8.RuneCountInString(text)
	switch {
	case t.Pattern != nil && !t.Pattern.MatchString(text):
		r.refuse(at, r.name(), text, "text that matches "+t.Pattern.String())
	case t.MinLength != nil && length < *t.MinLength:
		r.log.Errorf(at, "%s needs at least %d characters, and has %d", r.name(), *t.MinLength, length)
	case t.MaxLength != nil && length > *t.MaxLength:
		r.log.Errorf(at, "%s has %d characters, and may have at most %d", r.name(), length, *t.MaxLength)
	default:
		return text
	}
	return nil
}

// HasTemplateMarker reports whether text holds what Helm, Jinja or Backstage should have replaced.
func HasTemplateMarker(text string) bool {
	return strings.Contains(text, "{{") && strings.Contains(text, "}}")
}

// refuse logs that text is not what is wanted. It hides the password of a URL.
func (r *reader) refuse(at diag.Position, name, text, wanted string) *diaglog.Entry {
	if HasTemplateMarker(text) {
		return r.log.Errorf(at, "%s is %.80q: a template was not filled in", name, text).
			Hint("fill in the template first, with the tool that it was written for or with init --template")
	}
	shown := urlCredentials().ReplaceAllString(text, "//…@")
	return r.log.Errorf(at, "%s must be %s, not %.80q", name, wanted, shown)
}

var urlCredentials = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`//\S*@`) })
