package blueprint

import (
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
)

// Extend returns the Blueprint document child, completed from the one that it extends.
func Extend(parent, child *document.Node) *document.Node {
	base := parent.Get("spec")
	own := child.Get("spec")
	if own.Get("provides") != nil {
		base = base.Without("provides")
	}
	for _, field := range []string{"let", "outputs"} { // each entry is one value, not a map to merge
		for _, name := range own.Get(field).Keys() {
			base = base.Without(field, name)
		}
	}
	spec := document.Patch(base, own)
	if checks := own.Get("checks"); checks.Is(document.List) {
		spec = spec.With(after(base.Get("checks").Elements(), checks), "checks")
	}
	if steps := own.Get("resources"); steps.Is(document.List) {
		spec = spec.With(extendSteps(base.Get("resources").Elements(), steps), "resources")
	}
	return child.With(listTakenOver(spec, base, own), "spec")
}

// extendSteps returns the inherited steps that no own one has the id of, and then the own ones.
func extendSteps(inherited []*document.Node, own *document.Node) *document.Node {
	kept := slices.Clone(inherited)
	steps := &document.Node{Kind: document.List, Pos: own.Pos}
	for _, step := range own.Items {
		merges := !step.Get("merge").Absent()
		if merges {
			step = step.With(listOf(step.Get("merge")), "merge")
		}
		sameID := func(other *document.Node) bool { return other.Lookup("id") == step.Lookup("id") }
		if i := slices.IndexFunc(kept, sameID); i >= 0 {
			if merges && step.Get("template") == nil {
				all := after(kept[i].Get("merge").Elements(), step.Get("merge"))
				step = document.Patch(kept[i], step).With(all, "merge")
				step.Pos = all.Pos
			}
			kept = slices.Delete(kept, i, i+1)
		}
		steps.Items = append(steps.Items, step)
	}
	return after(kept, steps)
}

// listOf returns a list as it is, and any other value as a list of one.
func listOf(node *document.Node) *document.Node {
	if node.Is(document.List) {
		return node
	}
	return &document.Node{Kind: document.List, Pos: node.Pos, Items: []*document.Node{node}}
}

// after returns a list with the inherited items in front of its own.
func after(inherited []*document.Node, list *document.Node) *document.Node {
	return &document.Node{Kind: document.List, Pos: list.Pos, Items: slices.Concat(inherited, list.Items)}
}
