// Package nunjucks renders the part of Nunjucks that Backstage's skeletons commonly use, with its ${{ }} markers.
// What it renders is what Nunjucks would, and the rest is an error. There is one exception: markers that are
// plainly another tool's, such as a GitHub workflow's ${{ github.sha }}, stay as they are.
package nunjucks

import (
	"errors"
	"fmt"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
)

// Renderer fills in templates.
type Renderer struct {
	// Values are what values.NAME reads.
	Values  map[string]string
	Filters map[string]Filter
	// TrimBlocks removes the line break after a statement, and StripBlocks the indentation before one.
	TrimBlocks, StripBlocks bool
	// Budget counts the bytes of all that expressions make.
	Budget *limit.Meter
}

// Render fills in one template. The result is of no use if it has logged an error.
func (r Renderer) Render(source, file string, log *diaglog.Log) string {
	state := &render{
		Renderer: r, source: source, file: file, log: log,
		variables: map[string]Value{}, declared: map[string]bool{valuesName: true},
	}
	state.run(state.split())
	return state.output.String()
}

// render is the state of one template.
type render struct {
	Renderer
	source, file string
	log          *diaglog.Log
	faults       int

	// declared has the names that a set gives anywhere so far, and variables those that have been given a value.
	declared  map[string]bool
	variables map[string]Value
	// conditions are the ifs that are open, from the outermost in.
	conditions []condition
	output     strings.Builder
}

// condition is an if, up to its endif.
type condition struct {
	opening tag
	// taken says that the present branch is rendered, and decided that no later one will be.
	taken, decided bool
	hasElse        bool
}

// mostFaults is how many are shown for one file.
const mostFaults = 20

func (r *render) fail(t tag, err error) {
	if err == nil || r.faults == mostFaults {
		return
	}
	r.faults++
	if errors.Is(err, errUnsupported) {
		written, _, _ := strings.Cut(strings.Trim(r.source[t.start:t.end], "${}- \n"), "\n")
		err = hints.Add(fmt.Errorf("%.80s %w", strings.Trim(written, "%- "), err),
			"write it in a simpler way, or put it in {% raw %} to keep it as text")
	}
	r.log.Fail(diag.Position{File: r.file, Line: 1 + strings.Count(r.source[:t.start], "\n")}, err)
}

func (r *render) spend(bytes int) error {
	if bytes > limit.TextBytes {
		return errTooLong
	}
	if !r.Budget.Spend(bytes) {
		return fmt.Errorf("the skeleton's expressions pass the limit of %d MiB in all", r.Budget.Size()>>20)
	}
	return nil
}

func (r *render) run(pieces []piece) {
	for _, p := range pieces {
		switch {
		case r.Budget.Exhausted():
			return
		case p.kind == statementPiece:
			r.fail(p.tag, r.statement(p.tag))
		case p.kind == valuePiece:
			r.fail(p.tag, r.print(p.tokens))
		case r.isRendering():
			r.output.WriteString(p.text)
		}
	}
	for _, open := range r.conditions {
		r.fail(open.opening, errors.New("this if has no endif"))
	}
}

func (r *render) isRendering() bool {
	return len(r.conditions) == 0 || r.conditions[len(r.conditions)-1].taken
}

// evaluate parses an expression, and evaluates it if it is needed. So a fault shows in a branch that is not taken too.
func (r *render) evaluate(tokens []token, needed bool) (Value, error) {
	parsed, err := parseExpression(tokens, r.Filters)
	if err != nil || !needed {
		return Undefined{}, err
	}
	return parsed(r)
}

func (r *render) print(tokens []token) error {
	value, err := r.evaluate(tokens, r.isRendering())
	if err != nil {
		return err
	}
	text, err := Text(value)
	if err != nil {
		return err
	}
	r.output.WriteString(text)
	return r.spend(len(text))
}

func (r *render) statement(t tag) error {
	switch keyword, rest := t.tokens[0].text, t.tokens[1:]; keyword {
	case "set":
		return r.set(rest)
	case "if":
		r.conditions = append(r.conditions, condition{opening: t, decided: !r.isRendering()})
		return r.branch("elif", rest)
	case "elif", "elseif", "else", "endif":
		return r.branch(keyword, rest)
	}
	return errUnsupported
}

func (r *render) set(tokens []token) error {
	if len(tokens) < 2 || tokens[0].kind != nameToken || tokens[0].is(valuesName) || !tokens[1].is("=") {
		return errUnsupported
	}
	value, err := r.evaluate(tokens[2:], r.isRendering())
	if err == nil && r.isRendering() {
		r.variables[tokens[0].text] = value
	}
	return err
}

// branch moves the innermost if on to its next branch, or ends it.
func (r *render) branch(keyword string, tokens []token) error {
	if len(r.conditions) == 0 {
		return fmt.Errorf("this %s has no if", keyword)
	}
	open := &r.conditions[len(r.conditions)-1]
	switch {
	case (keyword == "else" || keyword == "endif") && len(tokens) > 0:
		return errUnsupported
	case keyword == "endif":
		r.conditions = r.conditions[:len(r.conditions)-1]
		return nil
	case open.hasElse:
		return fmt.Errorf("this %s comes after an else", keyword)
	case keyword == "else":
		open.hasElse = true
		open.taken = !open.decided
		return nil
	}
	value, err := r.evaluate(tokens, !open.decided)
	open.taken = err == nil && isTrue(value)
	open.decided = open.decided || open.taken
	return err
}
