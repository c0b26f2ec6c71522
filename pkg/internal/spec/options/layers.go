package options

import (
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/kube/apitypes"
)

// Layer is one source of options. Later layers win.
type Layer struct {
	*document.Node
	// ForAll marks a rule for all workloads, which may set options that some profiles cannot use.
	ForAll bool
}

var (
	rangeBounds  = []string{"minReplicas", "maxReplicas"}
	rangeTargets = []string{"cpu", "memory", "concurrency", "triggers"}
)

// Merge lays the layers over each other.
func Merge(layers ...Layer) *document.Node {
	var merged *document.Node
	for _, layer := range layers {
		below := merged.Get("kubernetes")
		merged = document.Merge(clearReplaced(merged, layer.Node), layer.Node)
		if above := layer.Get("kubernetes"); !below.Absent() && !above.Absent() { // there, lists merge by key
			merged = merged.With(apitypes.Layer(KubernetesType(), below, above), "kubernetes")
		}
	}
	return merged
}

// clearReplaced removes from below what cannot be combined with the layer above. A fixed number of
// replicas, a range and external replace each other, as do a probe's checks. A selector is replaced as a whole.
func clearReplaced(below, above *document.Node) *document.Node {
	scaling := above.Get("scaling")
	fixed := !scaling.Get("replicas").Absent()
	ranged := setsAny(scaling, rangeBounds)
	// A placeholder clears nothing, since it may turn out false. If it turns out true, the clash is an error.
	external, _ := shape.ParseBool(scaling.Lookup("external"))
	if fixed || external {
		for _, field := range slices.Concat(rangeBounds, rangeTargets) {
			below = below.Without("scaling", field)
		}
	}
	if ranged || external {
		below = below.Without("scaling", "replicas")
	}
	if fixed || ranged {
		below = below.Without("scaling", "external")
	}
	if !above.Get("selector").Absent() {
		below = below.Without("selector")
	}
	return clearReplacedChecks(below, above)
}

func setsAny(node *document.Node, fields []string) bool {
	return slices.ContainsFunc(fields, func(field string) bool { return !node.Get(field).Absent() })
}
