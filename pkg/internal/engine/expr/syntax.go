package expr

import (
	"fmt"
	"slices"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"

	"github.com/score-krm/score-krm/pkg/internal/base/hints"
)

// Names that start with @ cannot be written in an expression.
const (
	// scopeVariable gives peer() the Scope.
	scopeVariable = "@scope"
	// orderedFunction turns a map into an orderedMap, and leaves any other value alone.
	orderedFunction = "@ordered"
	// kroTimesFunction is kroTimes.
	kroTimesFunction = "@kroTimes"
)

// syntax is a parsed expression. Types are checked as it runs, since most data has no schema.
type syntax struct {
	tree  *ast.AST
	trust Trust
	// references have no position, which only the template knows.
	references []Reference
	// probed lists the x of each has(x.status) and x.?status.
	probed []string
	// functions names those that it calls.
	functions []string
	// written are the operands that a function turns into plain data.
	written []ast.Expr
	err     error
	// lastID is the highest id in the tree. Each node that is added needs one of its own.
	lastID int64
}

func parse(source string, d dialect) *syntax {
	tree, issues := loadLanguage().parser.Parse(common.NewTextSource(source))
	if faults := issues.GetErrors(); len(faults) > 0 {
		return &syntax{err: hints.Add(fmt.Errorf("not valid CEL: %s", faults[0].Message),
			`for text that should stay as it is, write ${"${LIKE_THIS}"}`)}
	}
	s := &syntax{tree: tree, trust: d.trust, lastID: ast.MaxID(tree) + 1}
	s.visit(tree.Expr(), nil)
	if d.kro {
		s.writeTimesAsKro()
	}
	return s
}

// plan makes a program that can be run many times.
func (s *syntax) plan() (cel.Program, error) {
	if s.err != nil {
		return nil, s.err
	}
	if s.trust == BuiltIn {
		s.markVariables()
		return loadLanguage().env.PlanProgram(s.tree)
	}
	return loadLanguage().env.PlanProgram(s.tree, limits()...)
}

// markVariables tells CEL that each variable's name stands for itself. For a.b.c it would otherwise look for
// variables called "a.b.c" and "a.b" first, on every run. Only the name of a protobuf type needs that.
func (s *syntax) markVariables() {
	isRead := func(name string) bool { // as json in json.marshal(x) is not
		return slices.ContainsFunc(s.references, func(r Reference) bool { return r.Path[0] == name })
	}
	ast.PostOrderVisit(s.tree.Expr(), ast.NewExprVisitor(func(node ast.Expr) {
		if node.Kind() == ast.IdentKind && isRead(node.AsIdent()) {
			s.tree.SetReference(node.ID(), ast.NewIdentReference(node.AsIdent(), nil))
		}
	}))
}

// visit notes the variables that node uses, and makes each loop over a map run in key order.
// bound lists the names that the expression itself defines there, such as x inside items.map(x, …).
func (s *syntax) visit(node ast.Expr, bound []string) {
	if name := statusProbe(node); name != "" && !slices.Contains(bound, name) {
		s.probed = append(s.probed, name)
	}
	if path := spelledPath(node); path != nil {
		if !slices.Contains(bound, path[0]) && path[0] != scopeVariable {
			s.references = append(s.references, Reference{Path: path, Deep: path})
		}
		return
	}
	deep := deepPath(node)
	first := len(s.references)
	s.visitChildren(node, bound)
	// A deep path holds one reference, or none if it starts at a loop's variable.
	if deep != nil && len(s.references) > first {
		s.references[first].Deep = deep
	}
}

func (s *syntax) visitChildren(node ast.Expr, bound []string) {
	switch node.Kind() {
	case ast.SelectKind:
		s.visit(node.AsSelect().Operand(), bound)
	case ast.CallKind:
		s.visitCall(node, bound)
	case ast.ListKind:
		for _, item := range node.AsList().Elements() {
			s.visit(item, bound)
		}
	case ast.MapKind:
		for _, entry := range node.AsMap().Entries() {
			s.visit(entry.AsMapEntry().Key(), bound)
			s.visit(entry.AsMapEntry().Value(), bound)
		}
	case ast.ComprehensionKind:
		loop := node.AsComprehension()
		s.visit(loop.IterRange(), bound)
		s.visit(loop.AccuInit(), bound)
		inner := append(slices.Clip(bound), loop.IterVar(), loop.IterVar2(), loop.AccuVar())
		for _, part := range []ast.Expr{loop.LoopCondition(), loop.LoopStep(), loop.Result()} {
			s.visit(part, inner)
		}
		s.wrap(loop.IterRange(), orderedFunction)
	default:
	}
}

// visitCall notes a function that does not exist, and guards the calls that could take too much time or memory.
func (s *syntax) visitCall(node ast.Expr, bound []string) {
	call := node.AsCall()
	for _, arg := range call.Args() {
		s.visit(arg, bound)
	}
	name, target := calledFunction(call)
	s.functions = append(s.functions, name)
	if target != nil {
		s.visit(target, bound)
	}
	if writesData(name) {
		s.written = append(s.written, call.Args()...)
		if target != nil {
			s.written = append(s.written, target)
		}
	}
	switch {
	case target != nil && (name == "replace" || name == "join"):
		// a.join(b) becomes @join(a, b), which is one of guardFunctions.
		args := append([]ast.Expr{target}, call.Args()...)
		node.SetKindCase(ast.NewExprFactory().NewCall(node.ID(), "@"+name, args...))
	case s.trust == Custom && isProduct(name):
		s.checkCostFirst(node, name, target, call.Args())
	}
	known := loadLanguage().env.HasFunction(name) || name == operators.OptSelect
	if !known && s.err == nil {
		s.err = hints.Add(fmt.Errorf("there is no function %q", name), suggestFunction(name))
	}
}

// calledFunction returns the function's name, and the value that it is called on if it is a method.
// The parser takes json.marshal(x) for a method of a variable json, but it is a function with a dot in its name.
func calledFunction(call ast.CallExpr) (name string, target ast.Expr) {
	if !call.IsMemberFunction() {
		return call.FunctionName(), nil
	}
	if call.Target().Kind() == ast.IdentKind {
		qualified := call.Target().AsIdent() + "." + call.FunctionName()
		if loadLanguage().env.HasFunction(qualified) {
			return qualified, nil
		}
	}
	return call.FunctionName(), call.Target()
}

// wrap replaces node with a call of function on it.
func (s *syntax) wrap(node ast.Expr, function string) {
	factory := ast.NewExprFactory()
	inner := factory.NewUnspecifiedExpr(s.newID())
	inner.SetKindCase(node)
	node.SetKindCase(factory.NewCall(node.ID(), function, inner))
}

func (s *syntax) newID() int64 {
	s.lastID++
	return s.lastID
}
