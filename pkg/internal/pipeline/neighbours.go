package pipeline

import (
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/assemble"
	"github.com/score-krm/score-krm/pkg/internal/document"
	"github.com/score-krm/score-krm/pkg/internal/report"
	"github.com/score-krm/score-krm/pkg/internal/resolve"
	"github.com/score-krm/score-krm/pkg/internal/verify"
)

// neighboursObjects renders those context workloads whose names could meet ours once joined to a key,
// as api with its resource cache meets api-cache. Their faults are left to their own render.
func neighboursObjects(plan *resolve.Plan, options assemble.Options) []*verify.Checked {
	request := plan.Request
	if request.Only, request.Log = neighbours(plan), (&report.Log{}); len(request.Only) == 0 {
		return nil
	}
	var objects []*verify.Checked
	for _, part := range assemble.Assemble(resolve.Resolve(request), options) {
		if part.Workload != nil {
			objects = append(objects, part.Objects...)
		}
	}
	return objects
}

func neighbours(plan *resolve.Plan) []*document.Node {
	if len(plan.Workloads) == len(plan.All) {
		return nil
	}
	// Of two names that can meet, one continues the other, so both have the same first word.
	family := func(w *resolve.Workload) [2]string {
		word, _, _ := strings.Cut(w.Name, "-")
		return [2]string{w.Namespace, word}
	}
	selected := map[[2]string][]string{}
	for _, w := range plan.Workloads {
		selected[family(w)] = append(selected[family(w)], w.Name)
	}
	var found []*document.Node
	for _, w := range plan.All {
		if !w.Selected && slices.ContainsFunc(selected[family(w)], func(name string) bool {
			return strings.HasPrefix(w.Name, name+"-") || strings.HasPrefix(name, w.Name+"-")
		}) {
			found = append(found, document.Text(w.ID(), w.Pos()))
		}
	}
	return found
}
