package shape

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
)

var markerNames = []string{
	"required", "uniqueItems", "default", "description", "validation", "enum", "minimum", "maximum", "minLength",
	"maxLength", "minItems", "maxItems", "pattern", "format", "keys", "immutable", "listType", "listMapKey",
}

// dialect is whose SimpleSchema is read. ParseKro says how the two differ.
type dialect bool

const (
	ownDialect dialect = false
	kroDialect dialect = true
)

// applyMarkers reads SimpleSchema's `name=value` pairs. Struct tags use the same syntax.
func (t *Type) applyMarkers(markers string, at diag.Position, d dialect) error {
	for {
		markers = strings.TrimLeft(markers, " \t\n|")
		if markers == "" {
			return nil
		}
		name, rest, found := strings.Cut(markers, "=")
		if !found {
			return hints.Add(fmt.Errorf("marker %q has no value", name), "write name=value, as in required=true")
		}
		value, err := markerValue(rest)
		if err == nil {
			err = t.applyMarker(name, value, at, d)
		}
		if err != nil {
			return fmt.Errorf("marker %q: %w", name, err)
		}
		markers = rest[len(value):]
	}
}

// markerValue returns text up to the first space outside quotes and brackets.
func markerValue(text string) (string, error) {
	depth := 0
	quoted := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quoted && c == '\\':
			i++ // skip the escaped character
		case c == '"':
			quoted = !quoted
		case !quoted && (c == '[' || c == '{'):
			depth++
		case !quoted && (c == ']' || c == '}'):
			depth--
		case !quoted && (c == ' ' || c == '\n') && depth == 0:
			return text[:i], nil
		}
	}
	if quoted || depth != 0 {
		return "", errors.New("a quote or bracket is not closed")
	}
	return text, nil
}

func unquote(value string) string {
	if len(value) < 2 || value[0] != '"' || value[len(value)-1] != '"' {
		return value
	}
	return strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(value[1 : len(value)-1])
}

func (t *Type) applyMarker(name, raw string, at diag.Position, d dialect) (err error) {
	value := unquote(raw)
	switch name {
	case "required":
		t.Required, err = parseFlag(value)
	case "uniqueItems":
		t.UniqueItems, err = parseFlag(value)
	case "default":
		if d == kroDialect && t.Kind == String {
			value = withJSONEscapes(value)
		}
		t.Default, err = t.parseDefault(value, at)
	case "description":
		t.Description = value
	case "validation":
		t.addRule(value, d)
	case "enum":
		single := t.innermost()
		single.Enum = slices.Clip(single.Enum)
		for option := range strings.SplitSeq(value, ",") {
			single.Enum = append(single.Enum, strings.TrimSpace(option))
		}
	case "minimum":
		t.Minimum, err = parseBound[float64](value)
	case "maximum":
		t.Maximum, err = parseBound[float64](value)
	case "minLength":
		t.MinLength, err = parseBound[int](value)
	case "maxLength":
		t.MaxLength, err = parseBound[int](value)
	case "minItems":
		t.MinItems, err = parseBound[int](value)
	case "maxItems":
		t.MaxItems, err = parseBound[int](value)
	case "pattern":
		t.innermost().Pattern, err = regexp.Compile(value)
	case "format":
		t.innermost().Format = value
		err = checkFormatName(value)
	case "keys":
		t.KeyFormat = value
		err = checkFormatName(value)
	case "immutable":
		t.Immutable, _ = strconv.ParseBool(value) // a render has always taken any value
	case "listType":
		t.ListType = value
	case "listMapKey":
		t.ListMapKeys = append(slices.Clip(t.ListMapKeys), value)
	default:
		return hints.Add(errors.New("there is no such marker"), hints.Suggest(name, markerNames))
	}
	return err
}

// withJSONEscapes reads text as the inside of a JSON string, which is how kro writes a default into its CRD.
// Text that cannot be read so, which kro refuses, stays as it is.
func withJSONEscapes(text string) string {
	var decoded string
	if err := json.Unmarshal([]byte(`"`+text+`"`), &decoded); err != nil {
		return text
	}
	return decoded
}

func (t *Type) addRule(rule string, d dialect) {
	if d == ownDialect {
		t.Rules = nil
	}
	if rule != "" {
		t.Rules = append(slices.Clip(t.Rules), rule) // clipped, since other fields may share a custom type
	}
}

// innermost returns the type itself, or that of a collection's items, for a marker that is about single values.
func (t *Type) innermost() *Type {
	if t.Elem == nil {
		return t
	}
	elem := *t.Elem // a copy, since other fields may share a custom type
	t.Elem = &elem
	return elem.innermost()
}

func checkFormatName(name string) error {
	if _, known := formats[name]; !known {
		names := slices.Collect(maps.Keys(formats))
		return hints.Add(fmt.Errorf("unknown format %q", name), hints.Suggest(name, names))
	}
	return nil
}

func (t *Type) parseDefault(value string, at diag.Position) (*document.Node, error) {
	if t.Kind.isScalar() {
		return document.Text(value, at), nil
	}
	parsed, err := document.Parse(at.File, []byte(value))
	if err != nil || len(parsed) != 1 || !json.Valid([]byte(value)) {
		return nil, errors.New("the default of a list or an object is written as JSON")
	}
	return document.FromValue(parsed[0].Value(), at), nil
}

func parseFlag(value string) (bool, error) {
	flag, ok := ParseBool(value)
	if !ok {
		return false, fmt.Errorf("%q is not true or false", value)
	}
	return flag, nil
}

func parseBound[T int | float64](value string) (*T, error) {
	number, err := strconv.ParseFloat(value, 64)
	if err != nil {
		return nil, fmt.Errorf("%q is not a number", value)
	}
	return new(T(number)), nil
}
