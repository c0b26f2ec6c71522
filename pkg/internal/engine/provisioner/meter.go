package provisioner

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"text/template"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/base/pattern"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
)

const (
	// stepCost and bytesPerCost make a template's work about as dear as a blueprint's.
	stepCost     = 4
	bytesPerCost = 16
	// printedBytesPerCost is lower, since what is printed is parsed next.
	printedBytesPerCost = 8
	// parseCost is what it costs to parse one value.
	parseCost = 8
	// valueBytes is what a value counts for, beside its text.
	valueBytes = 16
	// mostWork bounds what one call might make or compare.
	mostWork = 8 * limit.TextBytes
	// workPerCost is how many bytes can be made or compared for one unit of cost.
	workPerCost = 256
)

var (
	errCost     = ownError{fmt.Errorf("it passes the cost limit of %d", limit.Cost)}
	errTooLarge = ownError{fmt.Errorf("a value passes the size limit of %d MiB", limit.TextBytes>>20)}
)

// meter charges one run of a provisioner to the render's budget.
type meter struct{ provider.Budget }

func (m *meter) spend(cost int) error {
	if m.Spend(uint64(max(cost, 1))) != nil {
		return errCost
	}
	return nil
}

// weigh charges for the size of a value, and returns that size.
func (m *meter) weigh(v reflect.Value) (int, error) {
	size := sizeOf(v, limit.TextBytes, 0)
	if size > limit.TextBytes {
		return 0, errTooLarge
	}
	return size, m.spend(size / bytesPerCost)
}

// sizeOf stops counting once it passes most, so a map that holds itself is merely too large.
func sizeOf(v reflect.Value, most, depth int) int {
	if depth > limit.Nesting {
		return most + 1
	}
	size := valueBytes
	switch v.Kind() {
	case reflect.String:
		size += v.Len()
	case reflect.Interface, reflect.Pointer:
		size = sizeOf(v.Elem(), most, depth)
	case reflect.Struct:
		for field, item := range v.Fields() {
			if field.IsExported() && size <= most {
				size += sizeOf(item, most-size, depth+1)
			}
		}
	case reflect.Slice, reflect.Map:
		for key, item := range v.Seq2() {
			if size > most {
				break
			}
			size += sizeOf(key, most, depth) + sizeOf(item, most-size, depth+1)
		}
	}
	return size
}

// parse reads printed YAML. It charges an estimate before the parser runs, and the rest afterwards,
// since an alias stands for more than the estimate can see.
func (m *meter) parse(name string, text []byte) ([]*document.Node, error) {
	estimate, _ := document.EstimateValues(text)
	if err := m.spend(estimate * parseCost); err != nil {
		return nil, err
	}
	built := limit.NewMeter(limit.Cost / parseCost)
	documents, fault := document.ParseWithin(name, text, built)
	cost := max(built.Spent()-estimate, 0) * parseCost
	for _, root := range documents {
		cost += root.Size(0) / bytesPerCost
	}
	if err := m.spend(cost); err != nil {
		return nil, err
	}
	return documents, fault
}

// search charges for looking for so many texts in so many bytes.
func (m *meter) search(texts, bytes int) error { return m.spend(texts * bytes / workPerCost) }

func (m *meter) hooks() template.FuncMap {
	return template.FuncMap{
		stepsHook: func(steps int) (string, error) { return "", m.spend(steps * stepCost) },
		printHook: func(printed any) (any, error) {
			_, err := m.weigh(reflect.ValueOf(printed))
			return printed, err
		},
	}
}

// wrap returns a function that also charges for its arguments and its result.
// It fails with a panic, which text/template turns into an error, since most functions cannot return one.
func (m *meter) wrap(name string, function any) any {
	inner := reflect.ValueOf(function)
	call := inner.Call
	if inner.Type().IsVariadic() {
		call = inner.CallSlice
	}
	return reflect.MakeFunc(inner.Type(), func(arguments []reflect.Value) []reflect.Value {
		if err := m.admit(name, arguments); err != nil {
			panic(err)
		}
		results := call(arguments)
		if _, err := m.weigh(results[0]); err != nil {
			panic(err)
		}
		return results
	}).Interface()
}

// admit charges for a call's arguments, and refuses one that could exhaust the machine before it returns.
func (m *meter) admit(name string, arguments []reflect.Value) error {
	var factors []float64
	for _, argument := range arguments {
		size, err := m.weigh(argument)
		if err != nil {
			return err
		}
		factors = append(factors, max(float64(size-valueBytes), magnitude(argument), 1))
	}
	slices.SortFunc(factors, func(a, b float64) int { return cmp.Compare(b, a) })
	var work float64
	switch name {
	case "until", "untilStep", "seq":
		work = factors[0] * 8 * valueBytes
	case "uniq", "mustUniq":
		work = factors[0] * factors[0] / valueBytes
	case "printf":
		if wideVerb().MatchString(arguments[0].String()) {
			return errTooLarge
		}
		work = factors[0] * float64(strings.Count(arguments[0].String(), "%"))
	case "repeat", "indent", "nindent", "replace", "join", "wrapWith", "without", "mustWithout":
		work = factors[0] * factors[1]
	default:
		if strings.Contains(strings.ToLower(name), "regex") && len(factors) > 1 {
			work = factors[0] * factors[1]
		}
	}
	if work > mostWork {
		return errTooLarge
	}
	return m.spend(int(work / workPerCost))
}

// wideVerb matches a verb of printf that pads to a thousand characters or more, or to a width from its arguments.
var wideVerb = pattern.Lazy(`%[^a-zA-Z%]*(\*|\d{4})`)

// magnitude is the size of a number, or of the largest in a list of numbers.
func magnitude(v reflect.Value) float64 {
	var largest float64
	if v.CanInt() {
		largest = math.Abs(float64(v.Int()))
	} else if numbers, isList := reflect.TypeAssert[[]int](v); isList {
		for _, number := range numbers {
			largest = max(largest, math.Abs(float64(number)))
		}
	}
	return largest
}

// meteredText is where a template prints.
type meteredText struct {
	meter *meter
	text  strings.Builder
}

func (t *meteredText) Write(data []byte) (int, error) {
	if t.text.Len()+len(data) > limit.TextBytes {
		return 0, errTooLarge
	}
	if err := t.meter.spend(len(data) / printedBytesPerCost); err != nil {
		return 0, err
	}
	return t.text.Write(data)
}
