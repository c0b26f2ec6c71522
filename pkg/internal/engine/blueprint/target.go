package blueprint

import (
	"cmp"

	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
)

// targetOf returns the part of the output that a step's objects belong to, or "" if nothing names one.
// In a nested instance, the consumer's objects take the target of the template that made the instance.
func (r *run) targetOf(s *step) string {
	if s.Target == provider.ProviderTarget || s.Target == provider.HostTarget {
		return s.Target
	}
	return cmp.Or(r.target, s.Target)
}

// isWanted reports whether a step may make an object of the one target that the render keeps.
// The faults of any other step only count where a wanted one reads it.
func (r *run) isWanted(s *step) bool {
	wanted := r.use.Target
	switch {
	case wanted == "":
		return true
	case s.Template == nil:
		return false
	case wanted == cmp.Or(r.targetOf(s), provider.ConsumerTarget):
		return true
	}
	return r.use.ExpandsTo(madeType(s.Template), wanted)
}
