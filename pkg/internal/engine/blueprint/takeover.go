package blueprint

import (
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/engine/expr"
)

// takenOverLet names a let that a parent declares as an empty list. Extend fills it with the params
// that a child handles itself, and that the parent must therefore leave alone.
const takenOverLet = "paramsTakenOver"

// listTakenOver adds to that list the inherited params that own declares again and acts on itself.
// So a built-in can gain a param such as timeout without breaking a Blueprint that had added one of that name.
func listTakenOver(spec, inherited, own *document.Node) *document.Node {
	earlier := inherited.Get("let", takenOverLet)
	if !earlier.Is(document.List) {
		return spec
	}
	names := &document.Node{Kind: document.List, Pos: earlier.Pos}
	for _, name := range own.Get("params").Keys() {
		if inherited.Get("params", name) != nil && actsOnParam(own, name) {
			names.Items = append(names.Items, document.Text(name, earlier.Pos))
		}
	}
	if len(names.Items) == 0 {
		return spec
	}
	return spec.With(after(earlier.Items, names), "let", takenOverLet)
}

// actsOnParam does not count checks and outputs: one that only narrows or reports a param still wants it honoured.
func actsOnParam(spec *document.Node, name string) bool {
	isParam := func(r expr.Reference) bool { return len(r.Deep) > 1 && r.Deep[0] == "params" && r.Deep[1] == name }
	for _, field := range []string{"let", "resources", "contributes"} {
		if spec.Get(field).Absent() {
			continue
		}
		references, _ := expr.Compile(spec.Get(field), expr.Custom).References() // Lint reports the faults
		if slices.ContainsFunc(references, isParam) {
			return true
		}
	}
	return false
}
