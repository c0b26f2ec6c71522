// Package emit is the stage that makes objects. It runs the providers, and marks what they make
// with its owner, its sync wave, and the names that overlays must leave alone.
package emit

import (
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/compose"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
)

// Part is the objects of one use of a provider.
type Part struct {
	// Use is nil for the objects that a pod needs.
	Use    *provider.Use
	Drafts []model.Draft
}

// Instance makes the objects of an instance.
func Instance(use provider.Use) (Part, error) {
	part, err := run(use, use.Start())
	stampManager(part)
	return part, err
}

func run(use provider.Use, started provider.Run) (Part, error) {
	info := use.Provider.Info()
	objects, err := started.Objects()
	part := Part{Use: &use, Drafts: make([]model.Draft, len(objects))}
	for i, object := range objects {
		part.Drafts[i] = model.Draft{Object: object.Object, Origin: model.Origin{
			At:       use.At,
			Subject:  use.Subject,
			Step:     object.Step,
			Template: object.Template,
			Target:   object.Target,
			Custom:   info.Custom,
			Foreign:  info.Instance != nil || object.Nested != nil,
			Nested:   object.Nested,
			Turn:     object.Turn,
		}}
		if settings := use.Written.Settings; !settings.Absent() && !info.Custom {
			part.Drafts[i].Settings = use.Locate("settings")
		}
	}
	return part, err
}

// stampOwner adds what the options give to a workload's objects and to its private resources'.
func stampOwner(draft *model.Draft, w *compose.Workload) {
	draft.Workload = w.ID()
	draft.AddDefaults(w.Options.Labels, "metadata", "labels")
	draft.AddDefaults(w.Options.Annotations, "metadata", "annotations")
}

// stampManager comes last, so that a blueprint or the option labels can name another manager.
func stampManager(parts ...Part) {
	managed := map[string]string{manifest.ManagedByLabel: manifest.Manager}
	for _, part := range parts {
		for _, draft := range part.Drafts {
			draft.AddDefaults(managed, "metadata", "labels")
		}
	}
}
