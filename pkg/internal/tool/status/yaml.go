package status

import (
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

var workloadShape = shape.For[Workload]()

// Objects returns each workload as a Workload resource, and instances and Platforms as themselves,
// with their status.
func (r Report) Objects() []manifest.Object {
	var objects []manifest.Object
	for _, entry := range r.Workloads {
		objects = append(objects, entry.object())
	}
	for _, other := range r.Others {
		if other.use.Provider.Info().Instance != nil {
			objects = append(objects, other.instance())
		}
	}
	for _, platform := range r.Platforms {
		objects = append(objects, platform.objects()...)
	}
	return objects
}

func (e Entry) object() manifest.Object {
	spec := e.source.Score.Standard()
	spec.Set(spec.Get("metadata", "platform"), "platform")
	delete(spec, "apiVersion")
	delete(spec, "metadata")
	object := newObject(score.APIVersion, "Workload", e.Namespace, e.Name)
	object["spec"] = map[string]any(spec)
	object["status"] = workloadShape.Data(e.Status)
	object.AddDefaults(e.source.Score.PodAnnotations(), "metadata", "annotations")
	return object
}

var conditionShape = shape.For[Condition]()

// instance gives the status that kro's controller would: the definition's fields, a state and the condition Ready.
func (r Resource) instance() manifest.Object {
	kind := r.use.Provider.Info().Instance
	object := newObject(kind.APIVersion, kind.Kind, r.use.Namespace, r.use.Name)
	object["spec"] = r.use.Params
	object["status"] = r.values
	progress := "IN_PROGRESS"
	if r.Phase.good() {
		progress = "ACTIVE"
	} else if r.Phase == Failed {
		progress = "FAILED"
	}
	object.Set(progress, "status", "state")
	ready := state{r.Phase, r.Message}.condition(workloadReady)
	object.Set([]any{conditionShape.Data(ready)}, "status", "conditions")
	return object
}

func newObject(apiVersion, kind, namespace, name string) manifest.Object {
	object := manifest.Object{"apiVersion": apiVersion, "kind": kind}
	object.Set(name, "metadata", "name")
	if namespace != "" {
		object.Set(namespace, "metadata", "namespace")
	}
	return object
}
