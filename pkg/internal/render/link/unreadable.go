package link

import (
	"cmp"
	"slices"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// refuseUnreadableCalls fails a render whose policies would cut off a context workload only because its
// file has a fault. What that workload meant is not known, so any mention of an isolated workload counts.
func (g *graph) refuseUnreadableCalls() {
	const message = "this may be a call to %q, but it cannot be read, so its policies would cut the caller off"
	for _, caller := range g.nodes {
		if caller.rendered() {
			continue
		}
		doubtful, cause := caller.unreadableFields()
		for _, field := range doubtful {
			mentioned := append([]string{field.Key}, field.Value.Texts()...)
			for _, name := range mentioned {
				if slices.ContainsFunc(g.byName[name], caller.isCutOffFrom) {
					g.log.Errorf(field.Pos, message, name).Hint(cause)
				}
			}
		}
	}
}

func (n *node) isCutOffFrom(target *node) bool {
	security := target.Options.Security
	admitsDeclaredCalls := security.Isolated() && security.AllowFrom == nil
	return target.rendered() && target.Preview == nil && admitsDeclaredCalls && !slices.Contains(n.callees, target)
}

// unreadableFields returns the parts of the Score file that may hide a call, and the fault that hides it.
func (n *node) unreadableFields() (fields []document.Field, cause string) {
	for _, field := range n.Score.Node.Entries() {
		unknown := score.Shape.Type().Field(field.Key) == nil
		if unknown || field.Key == "resources" && !field.Value.Is(document.Map) {
			fields = append(fields, field)
		}
	}
	var unserved diag.List
	for _, field := range n.Score.Node.Get("resources").Entries() {
		choice := n.Choices[field.Key]
		unserved = append(unserved, diaglog.Problems(choice.Err)...)
		if choice.Provider == nil || choice.Provider.Info().CallsWorkloads && n.log.Failed() {
			fields = append(fields, field)
		}
	}
	return fields, cmp.Or(diaglog.Cause(n.log.List()), diaglog.Cause(unserved))
}
