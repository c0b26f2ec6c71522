package diff

import (
	"fmt"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
)

// replicaDangers marks a controller that hands its replicas to an autoscaler. Applying it removes the field,
// which the server then sets to 1 until the autoscaler acts.
func replicaDangers(p *pair, all []*pair) []string {
	field := p.kind.ReplicasPath()
	replicas, _ := field.Get(p.before).(int64)
	if replicas <= 1 || p.after == nil || p.movedTo != "" || field.Get(p.after) != nil {
		return nil
	}
	scalesIt := func(other *pair) bool {
		isThis := func(target kinds.Target) bool { return target.ID == p.id }
		return other.kind.Autoscaler && slices.ContainsFunc(other.kind.Targets(other.after), isThis)
	}
	if !slices.ContainsFunc(all, scalesIt) {
		return nil
	}
	const danger = "it drops from %d pods to 1 until its autoscaler acts, unless its replicas are handed over first"
	return []string{fmt.Sprintf(danger, replicas)}
}
