package blueprint

import (
	"cmp"
	"maps"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// targetOf returns the part of the output that a step's objects belong to, or "" if nothing names one.
// A definition's consumer is whoever holds the instance, so those objects go where a nested instance would have gone.
func (r *run) targetOf(s *step) string {
	if s.Target == provider.ProviderTarget || s.Target == provider.HostTarget {
		return s.Target
	}
	return cmp.Or(r.place, s.Target)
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
	made := kinds.Type{Group: manifest.GroupOf(s.Template.Lookup("apiVersion")), Kind: s.Template.Lookup("kind")}
	return r.use.ExpandsTo(made, wanted)
}

// workloadFields lists the fields of the variable workload that the steps and the lets name.
func (b *Blueprint) workloadFields() []string {
	templates := slices.Collect(maps.Values(b.lets))
	for _, s := range b.steps {
		templates = append(templates, s.templates()...)
		templates = append(templates, s.includeWhen...)
	}
	var fields []string
	for _, reference := range referencesOf(templates) {
		switch path := reference.Deep; {
		case path[0] != "workload":
		case len(path) == 1:
			fields = append(fields, "")
		default:
			fields = append(fields, path[1])
		}
	}
	return fields
}
