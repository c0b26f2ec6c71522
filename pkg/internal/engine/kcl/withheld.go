package kcl

import (
	"maps"
	"slices"
)

// withheld is an error that the input has in place of a value. A program may copy the dict that holds it,
// and fails as soon as its result could depend on the value.
type withheld struct {
	err error
	// here follows the run, so that the failure is at the step which reads the value.
	here *place
}

func (w withheld) fail() {
	panic(failure{place: *w.here, message: w.err.Error()})
}

// known returns a value that is not withheld.
func known(v value) value {
	if w, is := v.(withheld); is {
		w.fail()
	}
	return v
}

// Withheld returns the first error that a part of a result has copied from the input, or nil.
func Withheld(plain any) error {
	var parts []any
	switch plain := plain.(type) {
	case error:
		return plain
	case []any:
		parts = plain
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(plain)) {
			parts = append(parts, plain[key])
		}
	}
	for _, part := range parts {
		if err := Withheld(part); err != nil {
			return err
		}
	}
	return nil
}
