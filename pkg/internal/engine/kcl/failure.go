package kcl

import (
	"fmt"

	"github.com/score-krm/score-krm/pkg/diag"
)

// place is a position in the source. Both numbers start at 1.
type place struct{ line, column int }

func (p place) at() place { return p }

// within returns the position in a file, for a source that begins at start and keeps that indentation.
func (p place) within(start diag.Position) diag.Position {
	return diag.Position{
		File:   start.File,
		Line:   max(start.Line, 1) + p.line - 1,
		Column: max(start.Column, 1) + p.column - 1,
	}
}

// failure ends a parse or a run. Nearly every step can fail and none can go on afterwards, so a failure travels as a
// panic, which report turns into an error.
type failure struct {
	place
	message, hint string
}

func fail(at place, format string, args ...any) {
	panic(failure{place: at, message: fmt.Sprintf(format, args...)})
}

// refuse fails for what may be valid KCL, and is outside the subset.
func refuse(at place, what, hint string) {
	panic(failure{place: at, message: what + " is not supported", hint: hint})
}

// report must be deferred by each exported function that can fail.
func report(start diag.Position, err *error) {
	switch caught := recover().(type) {
	case nil:
	case failure:
		at := caught.within(start)
		*err = diag.List{{Position: at, Severity: diag.Error, Message: caught.message, Hint: caught.hint}}
	default:
		panic(caught)
	}
}
