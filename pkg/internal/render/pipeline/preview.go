package pipeline

import (
	"bytes"
	"slices"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/bind"
	"github.com/score-krm/score-krm/pkg/internal/render/link"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
)

// takePreview moves the namespace and the domain out of a job that is a preview, so that its inputs are
// loaded and bound as for any other render.
func (job *Job) takePreview() diag.List {
	if !job.Preview {
		return nil
	}
	if job.Namespace == nil {
		var log diaglog.Log
		log.Errorf(job.At, "a preview needs a namespace").Hint("give --namespace, or namespace in the generator")
		return log.List()
	}
	job.preview = &bind.Preview{Namespace: job.Namespace, Domain: job.Environment.Domain}
	job.Namespace = nil
	job.Environment.Domain = nil
	return nil
}

// inPreview leaves the workloads that the add-ons which run once should see.
func inPreview(workloads []link.Workload, preview *bind.Preview) []link.Workload {
	return slices.DeleteFunc(slices.Clone(workloads), func(w link.Workload) bool { return w.Preview != preview })
}

// admit adds to a preview the objects that let it into the isolated workloads that it calls.
func (r *render) admit(done *outcome, caller *link.Workload, all []link.Workload, env *bind.Environment) {
	if len(caller.Visits) == 0 {
		return
	}
	var log diaglog.Log
	for _, visit := range caller.Visits {
		target := all[visit.Target]
		for _, part := range r.admittingObjects(target, visit, env, &log) {
			for _, object := range part.Objects {
				object.At = visit.At
				object.Workload = caller.ID()
				object.NamespacePin = "it admits the preview to " + target.Subject() + " there"
			}
			done.workload.Parts = append(done.workload.Parts, part)
			done.objects = append(done.objects, part.Objects...)
		}
	}
	log.Add(done.workload.Problems)
	done.workload.Problems = log.List()
}

// admittingObjects makes the target's objects with and without one more caller, and returns those that the caller adds.
// So it works for any add-on that makes a policy for each caller, a team's own too.
func (r *render) admittingObjects(
	target link.Workload, visit link.Visit, env *bind.Environment, log *diaglog.Log,
) []model.Part {
	target.Wave = 0 // so that a migration is admitted before it runs
	without := r.workload(target, env, nil, nil)
	target.Callers = append(slices.Clip(target.Callers), visit.Caller)
	with := r.workload(target, env, nil, nil)
	if diaglog.HasError(with.workload.Problems) || len(with.objects) == 0 {
		log.Errorf(visit.At, "%s has a fault, so nothing can admit the preview to it", target.Subject()).
			Hint(diaglog.Cause(with.workload.Problems))
		return nil
	}

	existing := map[manifest.ID][]byte{}
	for _, object := range without.objects {
		existing[object.ID] = object.YAML
	}
	var added []model.Part
	for _, part := range with.workload.Parts {
		var objects []*model.Object
		for _, object := range part.Objects {
			text, exists := existing[object.ID]
			if !exists {
				objects = append(objects, object)
			} else if !bytes.Equal(text, object.YAML) {
				log.Errorf(visit.At, "to admit the preview, %s would have to change, and %s owns it",
					object.ID, target.Subject()).
					Hint("its blueprint must make one object for each caller")
			}
		}
		if len(objects) > 0 {
			added = append(added, model.Part{Use: part.Use, Objects: objects})
		}
	}
	return added
}
