package expr

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/interpreter"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
)

// expression is the code inside one ${…}.
type expression struct {
	source string
	at     diag.Position
	trust  Trust
	// path is set for a plain a.b.c, which needs no CEL at all.
	path    []string
	parsed  func() *syntax
	program func() (cel.Program, error)
}

func newExpression(source string, at diag.Position, d dialect) *expression {
	e := &expression{source: source, at: at, trust: d.trust, path: plainPath(source)}
	e.parsed = sync.OnceValue(func() *syntax {
		if e.path != nil {
			return &syntax{references: []Reference{{Path: e.path, Deep: e.path}}}
		}
		return parse(source, d)
	})
	e.program = sync.OnceValues(func() (cel.Program, error) { return e.parsed().plan() })
	return e
}

// plainPath returns a, b, c for the source a.b.c, and nil for any other.
func plainPath(source string) []string {
	path := strings.Split(source, ".")
	for _, step := range path {
		if !isIdentifier(step) {
			return nil
		}
	}
	if path[0] == "true" || path[0] == "false" || path[0] == "null" {
		return nil
	}
	return path
}

func isIdentifier(text string) bool {
	for i, r := range text {
		isLetter := r == '_' || (r >= 'a' && r <= 'z') || (r >= 'A' && r <= 'Z')
		isDigit := r >= '0' && r <= '9'
		if !isLetter && (!isDigit || i == 0) {
			return false
		}
	}
	return text != ""
}

// failure gives err the expression's position and source.
func (e *expression) failure(err error) *Error {
	if inner, ok := errors.AsType[*Error](err); ok {
		return inner // the fault is in a let or an id that this expression reads, and has its own position
	}
	return &Error{At: e.at, Source: e.source, Err: err}
}

func (e *expression) eval(scope Scope) (data any, err error) {
	if e.path != nil {
		data, err = follow(scope, e.path)
	} else {
		data, err = e.run(scope)
	}
	if err == nil && e.trust == Custom {
		err = scope.Spend(Weigh(data))
	}
	if err != nil {
		return nil, e.failure(err)
	}
	return data, nil
}

// follow reads a variable, and then each field of the path in turn.
func follow(scope Scope, path []string) (any, error) {
	data, found, err := scope.Lookup(path[0])
	if err != nil {
		return nil, err
	}
	if !found {
		return nil, fmt.Errorf("%q is not known here", path[0])
	}
	for i := 1; i < len(path); i++ {
		fields, _ := data.(map[string]any)
		data, found = fields[path[i]]
		if !found {
			known := slices.Collect(maps.Keys(fields))
			return nil, hints.Add(&MissingField{Path: path[:i+1]}, hints.Suggest(path[i], known))
		}
	}
	return data, nil
}

// run evaluates the expression with CEL.
func (e *expression) run(scope Scope) (any, error) {
	program, err := e.program()
	if err != nil {
		return nil, err
	}
	if e.trust == Custom {
		if err := scope.Spend(0); err != nil { // nothing may be left to spend
			return nil, err
		}
	}
	result, details, err := program.Eval(activation{scope})
	var overspent error
	if e.trust == Custom { // an expression that fails has cost something too
		overspent = scope.Spend(*cmp.Or(details.ActualCost(), new(uint64(limit.Cost))))
	}
	if err != nil {
		return nil, e.explain(err, scope)
	}
	if overspent != nil {
		return nil, overspent
	}
	return toData(result)
}

// explain replaces CEL's terse errors with ones that say which field or limit is meant.
func (e *expression) explain(err error, scope Scope) error {
	if cancelled, ok := errors.AsType[interpreter.EvalCancelledError](err); ok {
		if cancelled.Cause == interpreter.CostLimitExceeded {
			return ErrCostLimit
		}
		return errTooLarge
	}
	if key, ok := strings.CutPrefix(err.Error(), "no such key: "); ok {
		for _, reference := range e.parsed().references {
			_, cause := follow(scope, reference.Path)
			missing, isMissing := errors.AsType[*MissingField](cause)
			if isMissing && missing.Path[len(missing.Path)-1] == key {
				return cause
			}
		}
	}
	if strings.HasPrefix(err.Error(), "no such overload") {
		return hints.Add(err, "the values do not have the types that this needs; "+
			"a secret can only be placed in text, as in user:${secret}@host")
	}
	return err
}

// activation shows a Scope to CEL.
type activation struct{ scope Scope }

func (activation) Parent() interpreter.Activation { return nil }

func (a activation) ResolveName(name string) (any, bool) {
	if name == scopeVariable {
		return opaque[Scope]{a.scope}, true
	}
	// For a.b, CEL first asks whether there is a variable with that whole name.
	if strings.Contains(name, ".") {
		return nil, false
	}
	data, found, err := a.scope.Lookup(name)
	if err != nil {
		return types.WrapErr(err), true
	}
	return data, found
}
