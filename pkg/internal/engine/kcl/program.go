// Package kcl evaluates KCL without schemas or imports. It gives KCL's own result or an error, and never another
// result. docs/platform/kcl.md states the subset.
//
// Parse reads the source (lexer*.go, parser*.go) and makes KCL's compile-time checks (check*.go). A run then walks
// the syntax tree. Nothing that a program does reaches beyond its run.
package kcl

import (
	"slices"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
)

// Program is a checked program. It is immutable, and safe for concurrent runs.
type Program struct {
	start      diag.Position
	statements []statement
	// writes holds the assignments to each top-level name, and names those names, both in the order of the source.
	writes map[string][]write
	names  []string
	// free holds the uses of names that only Input.Variables can define.
	free []*identifier
}

// Input is what a run sees, and never changes. Values are nil, bool, int, int64, float64, string, []any and
// map[string]any. A map is iterated in the order of its keys.
// An error in a map stands for a value that is withheld: reading it fails with that message.
type Input struct {
	// Options are what option("name") returns.
	Options map[string]any
	// Variables are predefined names.
	Variables map[string]any
	// Budget may be nil. One run also spends at most limit.Cost.
	Budget *limit.Meter
}

// Parse reads a program whose first character is at start. Like every error of this package, its error is a diag.List.
func Parse(start diag.Position, source string) (_ *Program, err error) {
	defer report(start, &err)
	program := &Program{start: start, statements: parseProgram(source), writes: map[string][]write{}}
	for index, each := range program.statements {
		program.findWrites(each, index, unconditional)
	}
	program.free = check(program, readingBudget(source))
	return program, nil
}

// CheckNames fails if the program uses a name that it does not assign, and that is not among the predefined ones.
func (p *Program) CheckNames(predefined ...string) (err error) {
	defer report(p.start, &err)
	for _, use := range p.free {
		if !slices.Contains(predefined, use.name) {
			fail(use.place, "%s is not defined", use.name)
		}
	}
	return nil
}

// Output returns what KCL would print: the public top-level names, or a bare expression such as a list of objects.
// Whole numbers are int64.
func (p *Program) Output(input Input) (_ any, err error) {
	defer report(p.start, &err)
	r := newRun(p, input)
	defer r.settle()
	r.execProgram()
	output := r.output()
	r.tell()
	return output, nil
}

// Value returns the value of the last statement, which must be an expression. Undefined is nil.
func (p *Program) Value(input Input) (_ any, err error) {
	defer report(p.start, &err)
	if len(p.statements) == 0 {
		fail(place{1, 1}, "the program is empty, and must end with an expression")
	}
	last := p.statements[len(p.statements)-1]
	if _, isExpression := last.(*expressionStatement); !isExpression {
		fail(last.at(), "the last statement must be an expression")
	}
	r := newRun(p, input)
	defer r.settle()
	result := r.export(r.execProgram(), 0)
	r.tell()
	return result, nil
}

// Position returns where a top-level name is last assigned, or else where the program starts.
func (p *Program) Position(name string) diag.Position {
	writes := p.writes[name]
	if len(writes) == 0 {
		return p.start
	}
	return writes[len(writes)-1].assignment.within(p.start)
}
