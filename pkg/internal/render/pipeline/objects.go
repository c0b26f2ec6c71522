package pipeline

import (
	"cmp"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/base/parallel"
	"github.com/score-krm/score-krm/pkg/internal/base/value"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/render/emit"
	"github.com/score-krm/score-krm/pkg/internal/render/link"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
	"github.com/score-krm/score-krm/pkg/internal/render/resolve"
	"github.com/score-krm/score-krm/pkg/internal/render/verify"
)

// made is the objects of a render, before they are checked against each other.
type made struct {
	objects []*model.Object
	// neighbours are the objects of the workloads whose role is resolve.Neighbour.
	neighbours []*model.Object
}

// makeObjects runs Compose and Emit, verifies each object by itself, and fills in the build.
func (r *render) makeObjects(resolved resolve.Result, linked link.Result) made {
	env := resolved.Environment
	images, problems := r.job.Images.assign(linked.Workloads)
	r.log.Add(problems)
	r.build.ImagesUsed = images.used

	// Each workload goes through both stages at once, so that only its finished text stays in memory.
	outcomes := parallel.Map(linked.Workloads, func(w link.Workload) outcome {
		return r.workload(w, env, images.byWorkload[w.ID()], linked.Waves)
	})
	shared := r.makeShared(resolved.Shared, linked, outcomes)
	r.build.Others = r.others(resolved, linked)

	var result made
	problemsOfWorkloads := repeats{seen: map[mistake]*sighting{}}
	for i, w := range linked.Workloads {
		if w.Options.Security.Isolated() {
			r.build.Isolation = true
		}
		done := outcomes[i]
		if w.Role != resolve.Rendered {
			result.neighbours = append(result.neighbours, done.objects...)
			continue
		}
		r.admit(&done, &w, linked.Workloads, env)
		addShared(done.workload, w.Needs, shared)
		r.build.Workloads = append(r.build.Workloads, done.workload)
		problemsOfWorkloads.add(done.workload)
		result.objects = append(result.objects, done.objects...)
	}
	r.log.Add(problemsOfWorkloads.list())
	for _, resource := range resolved.Shared {
		result.objects = append(result.objects, shared[resource].Objects...)
	}
	for _, part := range r.build.Others {
		result.objects = append(result.objects, part.Objects...)
	}
	r.build.Capabilities = r.capabilities(env, linked.Workloads)
	for _, capability := range r.build.Capabilities {
		result.objects = append(result.objects, capability.Objects...)
	}
	return result
}

// sharedModels has what became of each shared resource that the render needs.
type sharedModels map[*resolve.Resource]*model.Resource

// makeShared makes the objects of the shared resources. It comes after their users' pods,
// because the outputs that those have read decide which names are pinned.
func (r *render) makeShared(resources []*resolve.Resource, linked link.Result, outcomes []outcome) sharedModels {
	reads := sharedReads(linked.Workloads, outcomes)
	shared := sharedModels{}
	for _, resource := range resources {
		emitted, err := emit.Shared(resource, linked.Waves[resource], linked.LastWave, reads[resource])
		r.log.Collect(err)
		shared[resource] = resourceModel(resource, r.finish(emitted, &r.log))
	}
	return shared
}

// sharedReads gathers the outputs that were read from each shared resource:
// by the params of any workload, and by the pods of the rendered ones.
func sharedReads(workloads []link.Workload, outcomes []outcome) map[*resolve.Resource][]value.Text {
	reads := map[*resolve.Resource][]value.Text{}
	for i, w := range workloads {
		usage := w.Usage
		if w.Role == resolve.Rendered {
			usage = outcomes[i].usage
		}
		for _, read := range usage.Reads {
			if resource := w.Needs[read.Key]; resource.IsShared() {
				reads[resource] = append(reads[resource], read.Text)
			}
		}
	}
	return reads
}

// others makes the objects that belong to no workload or resource.
func (r *render) others(resolved resolve.Result, linked link.Result) []model.Part {
	parts := parallel.Map(resolved.Instances, func(use provider.Use) model.Part {
		emitted, err := emit.Instance(use)
		r.log.Collect(err)
		return r.finish(emitted, &r.log)
	})
	if !r.job.runsEnvironmentAddons() {
		return parts
	}
	preview := r.job.preview
	addons, problems := emit.EnvironmentAddons(resolved.Environment.In(preview), inPreview(linked.Workloads, preview))
	r.log.Add(problems)
	for _, emitted := range addons {
		parts = append(parts, r.finish(emitted, &r.log))
	}
	return parts
}

// finish verifies each object of a part by itself, and writes it out.
func (r *render) finish(emitted emit.Part, log *diaglog.Log) model.Part {
	part := model.Part{Use: emitted.Use, Objects: make([]*model.Object, 0, len(emitted.Drafts))}
	for _, draft := range emitted.Drafts {
		if r.budget.Output.Exhausted() {
			break
		}
		log.Add(verify.Object(draft, r.build.Kinds))
		object := draft.Finish(r.build.Kinds)
		log.Add(verify.Size(object))
		r.budget.Output.Spend(len(object.YAML) + limit.BytesPerObject)
		part.Objects = append(part.Objects, object)
	}
	return part
}

func resourceModel(r *resolve.Resource, part model.Part) *model.Resource {
	return &model.Resource{
		Resource:     r.Resource,
		Name:         r.Name,
		Binding:      r.Binding,
		Contribution: r.Contribution,
		Part:         part,
	}
}

// addShared points a workload at its shared resources. One that it hands over has no objects here.
func addShared(w *model.Workload, needs map[string]*resolve.Resource, shared sharedModels) {
	for key, resource := range needs {
		if resource.IsShared() {
			w.Resources[key] = cmp.Or(shared[resource], resourceModel(resource, model.Part{Use: resource.Use}))
		}
	}
}
