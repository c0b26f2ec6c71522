package expr

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/ext"
	"cel.dev/cel-go/interpreter"
)

// Rule is an expression of an admission policy: bare CEL, with only the functions that an API server has.
type Rule struct{ code *expression }

// ErrRuleLimit is the error of a rule that takes too much time or memory.
var ErrRuleLimit = errors.New("it passes the CEL cost limit")

// serverLanguage knows the names of an API server's functions. Rules still run in our own language, for its guards.
var serverLanguage = sync.OnceValues(func() (*cel.Env, error) {
	libraries := []cel.EnvOption{
		cel.OptionalTypes(), ext.TwoVarComprehensions(), ext.Lists(), ext.Strings(), ext.Sets(), ext.Network(),
	}
	return cel.NewEnv(slices.Concat(libraries, kubernetesFunctions())...)
})

// NewRule parses an expression. Check says whether it can run.
func NewRule(source string) *Rule {
	code := &expression{source: source, trust: Custom}
	code.parsed = sync.OnceValue(func() *syntax { return parse(source, dialect{trust: Custom}) })
	code.program = sync.OnceValues(func() (cel.Program, error) { return code.parsed().plan() })
	return &Rule{code}
}

// Reads lists the variables that the rule uses, each with the fields that it follows from there.
func (r *Rule) Reads() [][]string {
	var paths [][]string
	for _, reference := range r.code.parsed().references {
		if !IsTypeName(reference.Deep[0]) {
			paths = append(paths, reference.Deep)
		}
	}
	return paths
}

// Check finds faults of syntax, and functions that a cluster would not know.
func (r *Rule) Check() error {
	server, err := serverLanguage()
	if err != nil {
		return err
	}
	if _, err := r.code.program(); err != nil {
		return errors.New(err.Error()) // without the hint, which is for blueprints
	}
	for _, name := range r.code.parsed().functions {
		isInternal := strings.ContainsAny(name, "@_")
		if !isInternal && !server.HasFunction(name) {
			return fmt.Errorf("an API server has no function %q", name)
		}
	}
	return nil
}

// Eval returns a bool or a string as such. Any other result, such as a quantity, only means something to other rules.
func (r *Rule) Eval(scope Scope) (any, error) {
	program, err := r.code.program()
	if err != nil {
		return nil, err
	}
	result, details, err := program.Eval(activation{scope})
	if _, cancelled := errors.AsType[interpreter.EvalCancelledError](err); cancelled {
		return nil, ErrRuleLimit
	}
	if details != nil && details.ActualCost() != nil {
		if err := scope.Spend(*details.ActualCost()); err != nil {
			return nil, err
		}
	}
	if err != nil {
		return nil, err
	}
	if result.Type() == types.BoolType || result.Type() == types.StringType {
		return result.Value(), nil
	}
	return result, nil
}

// Failure returns a value that fails only those rules that use it.
func Failure(err error) any { return types.WrapErr(err) }
