package nunjucks

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// Value is a string, a float64, a bool, nil, a []Value, an Object, an Answer or Undefined.
type Value any

// Object has its fields in the order in which JavaScript would print them.
type Object []Field

// Field is a part of an Object.
type Field struct {
	Name  string
	Value Value
}

// Get returns a field's value, or Undefined.
func (o Object) Get(name string) Value {
	for _, field := range o {
		if field.Name == name {
			return field.Value
		}
	}
	return Undefined{}
}

// Undefined is what a field that does not exist reads as. It is false in a condition.
type Undefined struct {
	// Fault is the error of printing it. With none, it prints as nothing.
	Fault error
}

// Answer is the text true or false from a command line, which has no types.
// It is a boolean in conditions, and text everywhere else.
type Answer bool

// Text returns a value as it is printed.
func Text(value Value) (string, error) {
	switch value := value.(type) {
	case nil:
		return "", nil
	case Undefined:
		return "", value.Fault
	case string:
		return value, nil
	case bool, Answer:
		return fmt.Sprint(value), nil
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64), nil
	}
	return "", errors.New("a list or an object cannot be used as text: pick a part of it, or use dump")
}

// definedText is Text for where JavaScript would fail on nothing, or spell out "undefined".
func definedText(value Value) (string, error) {
	text, err := Text(value)
	if err == nil && isNothing(value) {
		return "", errors.New("this needs text, and gets nothing")
	}
	return text, err
}

func isNothing(value Value) bool {
	_, isUndefined := value.(Undefined)
	return isUndefined || value == nil
}

func isTrue(value Value) bool {
	switch value := value.(type) {
	case string:
		return value != ""
	case bool:
		return value
	case Answer:
		return bool(value)
	case float64:
		return value != 0
	}
	return !isNothing(value)
}

// equal is JavaScript's ==, where that is plain.
func equal(a, b Value) (bool, error) {
	if isNothing(a) || isNothing(b) {
		return isNothing(a) == isNothing(b), nil
	}
	textA, errA := Text(a)
	textB, errB := Text(b)
	if errA != nil || errB != nil {
		return false, errors.New("lists and objects cannot be compared")
	}
	_, numberA := a.(float64)
	_, numberB := b.(float64)
	_, boolA := a.(bool)
	_, boolB := b.(bool)
	_, answerA := a.(Answer)
	_, answerB := b.(Answer)
	switch {
	case (boolA || answerA) && (boolB || answerB):
		return textA == textB, nil
	case boolA || boolB:
		return false, fmt.Errorf("%q and %q cannot be compared: only one is true or false", textA, textB)
	case numberA || numberB:
		first, errA := parseNumber(textA)
		second, errB := parseNumber(textB)
		return first == second, errors.Join(errA, errB)
	}
	return textA == textB, nil
}

// parseNumber reads the decimals that JavaScript prints without an exponent.
func parseNumber(text string) (float64, error) {
	number, err := strconv.ParseFloat(text, 64)
	size := math.Abs(number)
	digits := strings.TrimPrefix(text, "-")
	if err != nil || numberPattern().FindString(digits) != digits || size >= 1e15 || (size != 0 && size < 1e-6) {
		return 0, fmt.Errorf("%q is not a plain number", text)
	}
	return number, nil
}

// contains is the operator in.
func contains(whole, part Value) (bool, error) {
	text, err := definedText(part)
	if err != nil {
		return false, err
	}
	switch whole := whole.(type) {
	case string:
		return strings.Contains(whole, text), nil
	case []Value:
		for _, item := range whole {
			if _, isText := item.(string); !isText {
				return false, errors.New("the operator in can only search a list of text")
			}
			if _, isNumber := part.(float64); !isNumber && item == Value(text) {
				return true, nil
			}
		}
		return false, nil
	case Undefined:
		if whole.Fault != nil {
			return false, whole.Fault
		}
	}
	return false, errors.New("the operator in needs text or a list on its right")
}

// member returns a field of an object, or an item of a list.
func member(whole Value, name string) (Value, error) {
	switch whole := whole.(type) {
	case Object:
		return whole.Get(name), nil
	case Undefined:
		return whole, nil
	case []Value:
		if i, err := strconv.Atoi(name); err == nil && i >= 0 && i < len(whole) && strconv.Itoa(i) == name {
			return whole[i], nil
		}
	}
	return nil, fmt.Errorf("%q is read from something that has no such field", name)
}

// isSpace is true for what JavaScript counts as white space.
func isSpace(r rune) bool { return r == '\ufeff' || (unicode.IsSpace(r) && r != '\u0085') }
