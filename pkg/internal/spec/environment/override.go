package environment

import (
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// ForAll reports whether the match picks every workload.
func (m WorkloadMatch) ForAll() bool {
	return m.Name == "" && m.HasPorts == nil && !m.needsOptions()
}

func (m WorkloadMatch) needsOptions() bool {
	return m.Namespace != "" || m.Team != "" || m.Profile != "" || len(m.Labels) > 0 || len(m.Expressions) > 0
}

// Matches reports whether the match picks a workload. platform is costly, so it is only
// called if the match needs more than the Score file.
func (m WorkloadMatch) Matches(workload score.Document, platform func() options.Platform) bool {
	if !matches(m.Name, workload.Name()) {
		return false
	}
	if m.HasPorts != nil && *m.HasPorts != workload.HasPorts() {
		return false
	}
	if !m.needsOptions() {
		return true
	}
	p := platform()
	return matches(m.Namespace, p.Namespace) && matches(m.Team, p.Team) && matches(m.Profile, p.Profile) &&
		hasLabels(p.Labels, m.Labels, m.Expressions)
}

// ProfileFor returns the profile of the first rule that matches a workload, as it was written, or nil.
func (e *Environment) ProfileFor(workload score.Document, platform func() options.Platform) *document.Node {
	for i, rule := range e.Profiles {
		if rule.Match.Matches(workload, platform) {
			return e.Node.Get("profiles").Items[i].Get("profile")
		}
	}
	return nil
}

// ForAll returns the options that the defaults and the overrides for all workloads give, as layers.
func (e *Environment) ForAll() []options.Layer {
	layers := []options.Layer{{Node: e.Defaults.Node, ForAll: true}}
	for _, override := range e.Overrides {
		if override.Match.ForAll() {
			layers = append(layers, options.Layer{Node: override.Platform.Node, ForAll: true})
		}
	}
	return layers
}

func checkOverride(override *document.Node, log *diaglog.Log) {
	log.Collect(options.Shape.Type().Check(override.Get("platform"), "platform"))
	patch := override.Get("score")
	if !patch.Absent() && !patch.Is(document.Map) {
		log.Errorf(patch.Pos, "score must be a map, not %s", patch.Describe())
	}
	for _, field := range patch.Get("metadata").Entries() {
		isOptions := hints.Nearest(field.Key, []string{"platform"}) != "" && field.Value.Is(document.Map)
		if isOptions || slices.Contains([]string{"name", "namespace", "labels", "platform"}, field.Key) {
			log.Errorf(field.Pos, "a score patch cannot change metadata.%s", field.Key).
				Hint("set options under the override's platform")
		}
	}
}
