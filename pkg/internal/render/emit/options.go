package emit

import (
	"cmp"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/compose"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
)

// applyOptions acts on the options that reach into the profile's objects, whichever blueprint has made them.
func applyOptions(profile Part, w *compose.Workload, known *kinds.Set) diag.List {
	var log diaglog.Log
	wanted := w.Options
	if len(w.Fields) == 0 && wanted.Service.Annotations == nil && wanted.RestartOnSecretChange == nil {
		return nil
	}
	controller := findController(profile, w, known)
	service := findService(profile, w)

	spec, problems := w.Fields.ApplyToController(controller.Object, known)
	log.Add(problems)
	replaceSpec(controller, spec)
	spec, problems = w.Fields.ApplyToService(service.Object)
	log.Add(problems)
	replaceSpec(service, spec)

	if service.Object != nil {
		for key, text := range wanted.Service.Annotations {
			service.Annotate(key, text)
		}
	} else if wanted.IsOwn("service", "annotations") {
		log.Errorf(w.OptionPos("service", "annotations"), "the workload has no Service to annotate").
			Hint("add a port under service.ports")
	}
	if restart := wanted.RestartOnSecretChange; restart != nil && *restart && controller.Object != nil {
		controller.Annotate(manifest.ReloaderAnnotation, "true")
	}
	return log.List()
}

func replaceSpec(draft *model.Draft, spec map[string]any) {
	if spec != nil {
		draft.Set(spec, "spec")
		draft.Custom = true
	}
}

// findController returns the object that owns the pods. Its Object is nil if there is none.
func findController(profile Part, w *compose.Workload, known *kinds.Set) *model.Draft {
	declared := cmp.Or(w.Profile.Info().Controller, &provider.Controller{})
	for i, draft := range profile.Drafts {
		isDeclared := draft.Text("apiVersion") == declared.APIVersion && draft.Text("kind") == declared.Kind
		if isDeclared || known.Of(draft.ID()).Pods.LabelKeys() != nil || kinds.FindPodTemplates(draft.Object) != nil {
			return &profile.Drafts[i]
		}
	}
	return &model.Draft{}
}

// findService returns the Service at which callers find the workload, or else one that only add-ons gave ports.
// Its Object is nil if there is none.
func findService(profile Part, w *compose.Workload) *model.Draft {
	found := &model.Draft{}
	for i, draft := range profile.Drafts {
		id := draft.ID()
		if id.Group != "" || id.Kind != "Service" {
			continue
		}
		isFirstWithPorts := found.Object == nil && draft.Get("spec", "ports") != nil
		if id.Name == w.Address.Host || isFirstWithPorts {
			found = &profile.Drafts[i]
		}
	}
	return found
}
