package nunjucks

import (
	"fmt"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/limit"
)

// dump is JSON.stringify.
func dump(input Value, args []Value) (Value, error) {
	if unset, isUndefined := input.(Undefined); isUndefined {
		return unset, nil
	}
	var json strings.Builder
	if err := writeJSON(&json, input); err != nil {
		return nil, err
	}
	return json.String(), CheckArguments(args, 0, 0)
}

func writeJSON(json *strings.Builder, value Value) error {
	if json.Len() > limit.TextBytes {
		return errTooLong
	}
	switch value := value.(type) {
	case nil:
		json.WriteString("null")
	case string:
		json.WriteString(quote(value))
	case Answer:
		json.WriteString(quote(fmt.Sprint(value)))
	case []Value:
		json.WriteString("[")
		for i, item := range value {
			if i > 0 {
				json.WriteString(",")
			}
			if err := writeJSON(json, item); err != nil {
				return err
			}
		}
		json.WriteString("]")
	case Object:
		json.WriteString("{")
		for i, field := range value {
			if i > 0 {
				json.WriteString(",")
			}
			json.WriteString(quote(field.Name) + ":")
			if err := writeJSON(json, field.Value); err != nil {
				return err
			}
		}
		json.WriteString("}")
	default:
		text, err := definedText(value)
		json.WriteString(text)
		return err
	}
	return nil
}

var jsonEscapes = map[rune]string{'"': `\"`, '\\': `\\`, '\b': `\b`, '\f': `\f`, '\n': `\n`, '\r': `\r`, '\t': `\t`}

// quote escapes only what JSON must have escaped. Go's own encoder escapes more than JavaScript's.
func quote(text string) string {
	var quoted strings.Builder
	for _, char := range text {
		switch {
		case jsonEscapes[char] != "":
			quoted.WriteString(jsonEscapes[char])
		case char < ' ':
			fmt.Fprintf(&quoted, `\u%04x`, char)
		default:
			quoted.WriteRune(char)
		}
	}
	return `"` + quoted.String() + `"`
}
