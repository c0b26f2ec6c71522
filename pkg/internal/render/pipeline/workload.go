package pipeline

import (
	"maps"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/bind"
	"github.com/score-krm/score-krm/pkg/internal/render/compose"
	"github.com/score-krm/score-krm/pkg/internal/render/emit"
	"github.com/score-krm/score-krm/pkg/internal/render/link"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
	"github.com/score-krm/score-krm/pkg/internal/render/placeholder"
	"github.com/score-krm/score-krm/pkg/internal/render/resolve"
)

// outcome is what Compose and Emit made of one workload.
type outcome struct {
	workload *model.Workload
	objects  []*model.Object
	usage    placeholder.Usage
}

// workload takes one workload from Link to finished objects. It runs beside the others, and changes nothing shared.
func (r *render) workload(
	w link.Workload, env *bind.Environment, images map[string]string, waves map[*resolve.Resource]int,
) outcome {
	if w.Role == resolve.Context {
		return outcome{}
	}
	result := outcome{usage: w.Usage, workload: &model.Workload{
		Score:       w.Score,
		Name:        w.Name,
		Namespace:   w.Namespace,
		Environment: env.Environment,
		Options:     w.Options,
		Address:     w.Address,
		Routes:      w.Routes,
		Resources:   map[string]*model.Resource{},
		Problems:    w.Problems,
	}}
	if !w.Usable || r.budget.Output.Exhausted() {
		return result
	}
	env = env.In(w.Preview)
	composed := compose.Compose(w, env, compose.Options{Images: images, Kustomize: r.job.Generator})
	emitted, problems := emit.Workload(&composed, env, emit.Options{Kustomize: r.job.Generator})

	var log diaglog.Log
	log.Add(problems)
	if emitted != nil {
		r.addObjects(&result, &composed, emitted, waves, &log)
	}
	result.usage = composed.Usage
	result.workload.Contributions = composed.Contributions
	result.workload.Variables = composed.Pod.Variables
	result.workload.Problems = log.List()
	return result
}

func (r *render) addObjects(
	o *outcome, w *compose.Workload, emitted *emit.Objects, waves map[*resolve.Resource]int, log *diaglog.Log,
) {
	// The pod template takes more memory than all else, and only a status field could still read it.
	lean := maps.Clone(w.Variable)
	delete(lean, "podTemplate")
	keep := func(part emit.Part) model.Part {
		if part.Use != nil && !statusMayReadPod(part.Use.Provider.Info()) {
			part.Use = new(part.Use.For(lean))
		}
		finished := r.finish(part, log)
		o.objects = append(o.objects, finished.Objects...)
		return finished
	}
	pod := keep(emitted.Pod)
	profile := keep(emitted.Profile)
	o.workload.Profile = profile.Use
	o.workload.Parts = []model.Part{pod, profile}
	for _, addon := range emitted.Addons {
		o.workload.Parts = append(o.workload.Parts, keep(addon))
	}
	// Each resource is finished before the next is made, so that the budget stops thousands of them early.
	for _, key := range manifest.Keys(w.Needs) {
		resource := w.Needs[key]
		if resource.IsShared() || r.budget.Output.Exhausted() {
			continue
		}
		part, err := emit.Private(w, key, waves[resource])
		log.Collect(err)
		o.workload.Resources[key] = resourceModel(resource, keep(part))
	}
}

// statusMayReadPod is false for a provider with no status fields, and for the built-in resources.
func statusMayReadPod(info *provider.Info) bool {
	return info.HasStatus && (info.Custom || info.Provides.Resource == "")
}
