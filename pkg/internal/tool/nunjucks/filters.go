package nunjucks

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/score-krm/score-krm/pkg/internal/base/limit"
)

// Filter is what follows a | in an expression.
type Filter func(input Value, args []Value) (Value, error)

// Filters returns those of Nunjucks' own filters that are supported.
func Filters() map[string]Filter {
	return map[string]Filter{
		"capitalize": caseFilter(capitalize),
		"d":          defaultFilter,
		"default":    defaultFilter,
		"dump":       dump,
		"join":       join,
		"length":     length,
		"lower":      caseFilter(strings.ToLower),
		"replace":    replace,
		"title":      caseFilter(title),
		"trim":       textFilter(func(text string) string { return strings.TrimFunc(text, isSpace) }),
		"upper":      caseFilter(strings.ToUpper),
	}
}

var errTooLong = fmt.Errorf("the text passes the limit of %d MiB", limit.TextBytes>>20)

// CheckArguments refuses a call of a filter with too few or too many.
func CheckArguments(args []Value, least, most int) error {
	if len(args) < least || len(args) > most {
		return fmt.Errorf("this filter takes from %d to %d arguments, not %d", least, most, len(args))
	}
	return nil
}

// textFilter makes a filter that changes text.
func textFilter(change func(string) string) Filter {
	return func(input Value, args []Value) (Value, error) {
		text, err := onlyText(input)
		return change(text), cmp.Or(err, CheckArguments(args, 0, 0))
	}
}

// onlyText is Text for the filters that fail on a number, a boolean or none in Nunjucks.
func onlyText(input Value) (string, error) {
	switch input.(type) {
	case float64, bool, nil:
		return "", fmt.Errorf("this filter needs text, and gets %v", input)
	}
	return Text(input)
}

// caseFilter is textFilter for a change of case. It refuses the letters that JavaScript changes otherwise than Go does.
func caseFilter(change func(string) string) Filter {
	return func(input Value, args []Value) (Value, error) {
		text, _ := input.(string)
		for _, letter := range text {
			if hasSpecialCase(letter) {
				return nil, fmt.Errorf("changing the case of %q is not supported", letter)
			}
		}
		return textFilter(change)(input, args)
	}
}

// hasSpecialCase is true for a letter whose other case is several letters, as that of ß is, or depends on its place.
func hasSpecialCase(letter rune) bool {
	hasNoCapital := unicode.IsLower(letter) && unicode.ToUpper(letter) == letter
	isRare := letter >= 0x1F00 && unicode.ToUpper(letter) != unicode.ToLower(letter)
	return hasNoCapital || isRare || letter == 'İ' || letter == 'Σ'
}

func capitalize(text string) string {
	letters := []rune(strings.ToLower(text))
	if len(letters) > 0 {
		letters[0] = unicode.ToUpper(letters[0])
	}
	return string(letters)
}

func title(text string) string {
	words := strings.Split(text, " ")
	for i, word := range words {
		words[i] = capitalize(word)
	}
	return strings.Join(words, " ")
}

// defaultFilter replaces what is undefined. With a true second argument, it replaces all that is false.
func defaultFilter(input Value, args []Value) (Value, error) {
	if err := CheckArguments(args, 1, 2); err != nil {
		return nil, err
	}
	_, isUndefined := input.(Undefined)
	if isUndefined || (len(args) == 2 && isTrue(args[1]) && !isTrue(input)) {
		return args[0], nil
	}
	return input, nil
}

func length(input Value, args []Value) (Value, error) {
	switch input := input.(type) {
	case []Value:
		return float64(len(input)), CheckArguments(args, 0, 0)
	case string:
		return float64(len(utf16.Encode([]rune(input)))), CheckArguments(args, 0, 0)
	case Undefined:
		return 0.0, CheckArguments(args, 0, 0)
	}
	return nil, errors.New("length needs text or a list")
}

func join(input Value, args []Value) (Value, error) {
	items, isList := input.([]Value)
	if !isList {
		_, err := Text(input)
		return nil, cmp.Or(err, errors.New("join needs a list, and every value from the command line is text"))
	}
	separator := ""
	if len(args) > 0 {
		given, isText := args[0].(string)
		if !isText {
			return nil, errors.New("join needs text to put between the items")
		}
		separator = given
	}
	var joined strings.Builder
	for i, item := range items {
		text, err := Text(item)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			joined.WriteString(separator)
		}
		joined.WriteString(text)
		if joined.Len() > limit.TextBytes {
			return nil, errTooLong
		}
	}
	return joined.String(), CheckArguments(args, 0, 1)
}

// replace takes what to find, as text or as a regular expression, what to put there, and how often at most.
func replace(input Value, args []Value) (Value, error) {
	if err := CheckArguments(args, 2, 3); err != nil {
		return nil, err
	}
	if _, isRegexp := args[0].(*jsRegexp); isNothing(input) && !isRegexp {
		return input, nil // so a default may follow
	}
	text, textErr := onlyText(input)
	replacement, replacementErr := definedText(args[1])
	if err := cmp.Or(textErr, replacementErr); err != nil {
		return nil, err
	}
	switch sought := args[0].(type) {
	case *jsRegexp:
		return sought.replace(text, replacement)
	case bool:
		return input, nil
	}
	old, err := definedText(args[0])
	if err != nil {
		return nil, err
	}
	count := -1
	if len(args) == 3 && old != "" {
		most, isNumber := args[2].(float64)
		if !isNumber || most != math.Trunc(most) || most < -1 {
			return nil, errors.New("the third argument of replace must be a count")
		}
		count = int(most)
	}
	if strings.Count(text, old)*len(replacement) > limit.TextBytes {
		return nil, errTooLong
	}
	if old == "" && (text == "" || strings.ContainsFunc(text, isReadOtherwise)) {
		return nil, errors.New("replacing empty text is not supported on this text")
	}
	return strings.Replace(text, old, replacement, count), nil
}
