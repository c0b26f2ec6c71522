package status

import (
	"cmp"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/host/overlay"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
	"github.com/score-krm/score-krm/pkg/internal/tool/describe"
)

// observer compares one build with the live objects.
type observer struct {
	*describe.View
	live *manifest.Cluster
	// betweenRuns says that the workload at hand runs on a schedule, and has no pod now.
	betweenRuns bool
}

// find returns the live object, or else nil and why there is none.
func (o observer) find(object manifest.Object) (manifest.Object, state) {
	found := o.live.Find(object.ID())
	switch {
	case len(found) == 0:
		return nil, state{Missing, nameOf(object) + " does not exist"}
	case found[0].ID() != found[len(found)-1].ID():
		return nil, state{Pending, nameOf(object) + " exists in several namespaces; choose one with --namespace"}
	default:
		return found[0], state{}
	}
}

// liveController returns the object that runs the workload's pods, or nil.
func (o observer) liveController(w *model.Workload) manifest.Object {
	controller := o.Controller(w)
	if controller.Object == nil {
		return nil
	}
	live, _ := o.find(controller.Object)
	return live
}

func nameOf(object manifest.Object) string { return object.Text("kind") + "/" + object.ID().Name }

// object judges one object. use is nil if no provider made it.
func (o observer) object(object overlay.Object, use *provider.Use) state {
	if object.ID().Type() == "Secret" { // status never asks for one, and a pod that misses it says so
		return state{}
	}
	live, absence := o.find(object.Object)
	name := nameOf(object.Object)
	difference := differenceOf(o.Kinds.PodTemplate(object.Object), o.Kinds.PodTemplate(live))
	switch {
	case (live == nil || difference != "") && o.hasSucceededBefore(object.Object):
		return state{}
	case live == nil:
		return absence
	case difference != "":
		return state{Pending, name + " " + difference}
	case o.betweenRuns && live.Text("kind") == "PersistentVolumeClaim" && o.awaitsItsFirstPod(live):
		return state{}
	}
	kind := o.Kinds.Of(object.ID())
	judged := judge(live, kind, cmp.Or(object.Generated.Nested, use), object.Generated.Step)
	if judged.phase.good() {
		return judged
	}
	message := judged.message
	if cause := o.cause(live, kind); cause != "" && judged.phase == Failed {
		message += "; " + cause
	} else if cause != "" {
		message = cause
	}
	return state{judged.phase, name + ": " + strings.Join(strings.Fields(message), " ")}
}

// hasSucceededBefore reports whether this version of a migration has run. A PodTemplate of the Job's name is applied
// once the Job has succeeded. It outlasts a Job that was deleted, or that failed in a commit which was then reverted.
func (o observer) hasSucceededBefore(job manifest.Object) bool {
	if job.Annotation(manifest.HookAnnotation) == "" {
		return false
	}
	records := o.live.Find(manifest.ID{Kind: "PodTemplate", Namespace: job.ID().Namespace, Name: job.ID().Name})
	return len(records) == 1 && differenceOf(o.Kinds.PodTemplate(job), records[0].Map("template")) == ""
}

// awaitsItsFirstPod reports whether a claim is unbound although nothing has gone wrong with it.
func (o observer) awaitsItsFirstPod(claim manifest.Object) bool {
	return claim.Text("status", "phase") == "Pending" && o.latestWarning(claim) == ""
}
