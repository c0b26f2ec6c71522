package pipeline

import (
	"maps"
	"slices"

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
		Written:     w.Written(),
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
	if diaglog.HasError(problems) && !needsPod(&w, env) {
		// The pod may be waiting for the status of the very objects that this render is for.
		log.Add(w.Problems)
		emitted = nil
		r.addResources(&result, &composed, waves, &log, r.keeper(&result, &composed, &log))
	} else {
		log.Add(problems)
	}
	if emitted != nil {
		r.addObjects(&result, &composed, emitted, waves, &log)
	}
	result.usage = composed.Usage
	result.workload.Contributions = composed.Contributions
	result.workload.Variables = composed.Pod.Variables
	result.workload.HandMade = composed.Pod.HandMade
	result.workload.Problems = log.List()
	return result
}

// needsPod reports whether the objects that the render keeps may depend on a workload's pod. They do not under
// target: provider, say, if only resources have that target, and they read nothing that Compose adds.
func needsPod(w *link.Workload, env *bind.Environment) bool {
	isKept := func(p provider.Provider) bool { return !env.Surroundings.IsLeftOut(p) }
	if isKept(w.Profile) || slices.ContainsFunc(env.Addons(w.Options.Node), isKept) {
		return true
	}
	comesLater := func(field string) bool {
		_, known := w.Variable[field]
		return !known
	}
	for _, resource := range w.Needs {
		if resource.Use == nil || resource.IsShared() || !isKept(resource.Use.Provider) {
			continue
		}
		fields := resource.Use.Provider.Info().WorkloadFields
		if fields == nil || slices.ContainsFunc(fields(), comesLater) {
			return true
		}
	}
	return false
}

func (r *render) addObjects(
	o *outcome, w *compose.Workload, emitted *emit.Objects, waves map[*resolve.Resource]int, log *diaglog.Log,
) {
	keep := r.keeper(o, w, log)
	pod := keep(emitted.Pod)
	profile := keep(emitted.Profile)
	o.workload.Profile = profile.Use
	o.workload.Parts = []model.Part{pod, profile}
	for _, addon := range emitted.Addons {
		o.workload.Parts = append(o.workload.Parts, keep(addon))
	}
	r.addResources(o, w, waves, log, keep)
}

// keeper returns a function that finishes a part of a workload, and adds its objects to the outcome.
func (r *render) keeper(o *outcome, w *compose.Workload, log *diaglog.Log) func(emit.Part) model.Part {
	// The pod template takes more memory than all else, and only a status field could still read it.
	lean := maps.Clone(w.Variable)
	delete(lean, "podTemplate")
	return func(part emit.Part) model.Part {
		if part.Use != nil && !statusMayReadPod(part.Use.Provider.Info()) {
			part.Use = new(part.Use.For(lean))
		}
		finished := r.finish(part, log)
		o.objects = append(o.objects, finished.Objects...)
		return finished
	}
}

// addResources finishes each private resource before it makes the next, so that the budget stops thousands early.
func (r *render) addResources(
	o *outcome, w *compose.Workload, waves map[*resolve.Resource]int, log *diaglog.Log, keep func(emit.Part) model.Part,
) {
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
	return len(info.StatusFields) > 0 && (info.Custom || info.Provides.Resource == "")
}
