package emit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/bind"
	"github.com/score-krm/score-krm/pkg/internal/render/compose"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
	"github.com/score-krm/score-krm/pkg/internal/render/pod"
)

// Objects are a workload's own objects. Private and Shared make those of its resources.
type Objects struct {
	Pod, Profile Part
	Addons       []Part
}

// Options are the choices of the job that reach the objects.
type Options struct {
	// Kustomize says that overlays come next.
	Kustomize bool
}

// Workload makes a workload's objects. It returns nil if the workload has an error already, or fails a check.
// The problems include those of the earlier stages.
func Workload(w *compose.Workload, env *bind.Environment, choices Options) (*Objects, diag.List) {
	var log diaglog.Log
	log.Add(w.Problems)
	var uses []provider.Use
	var runs []provider.Run
	for _, p := range append([]provider.Provider{w.Profile}, w.Addons...) {
		use := env.UseFor(w.Bound(), p)
		started := use.Start()
		passesChecks(started, &log)
		uses = append(uses, use)
		runs = append(runs, started)
	}
	if log.Failed() {
		return nil, log.List()
	}

	parts := make([]Part, len(runs))
	for i := range runs {
		var err error
		parts[i], err = run(uses[i], runs[i])
		log.Collect(err)
	}
	known := env.Surroundings.Kinds
	if !log.Failed() {
		log.Add(applyOptions(parts[0], w, known))
	}
	stampOwn(parts[0], w, w.Wave)
	for _, addon := range parts[1:] {
		stampOwn(addon, w, w.SupportWave())
	}
	objects := &Objects{Pod: podPart(w), Profile: parts[0], Addons: parts[1:]}
	if choices.Kustomize {
		leaveHashToKustomize(w, objects, known)
	}
	if found := markPods(objects.Profile, w, known); !found && !log.Failed() {
		log.Fail(w.OptionPos("profile"), requirePods(w, objects, known))
	}
	pinToGrants(objects.Profile, known)
	stampManager(append(parts, objects.Pod)...)
	return objects, log.List()
}

// stampOwn marks objects that are the workload's own, as opposed to its resources'.
func stampOwn(part Part, w *compose.Workload, wave int) {
	identity := map[string]string{manifest.NameLabel: w.Name, manifest.WorkloadLabel: w.Name}
	for i := range part.Drafts {
		draft := &part.Drafts[i]
		stampOwner(draft, w)
		draft.AddDefaults(identity, "metadata", "labels")
		stampSync(draft.Object, wave, w.LastWave)
	}
}

// podPart returns the objects that the pod needs, such as its ServiceAccount.
func podPart(w *compose.Workload) Part {
	var part Part
	for _, object := range w.Pod.Objects {
		draft := model.Draft{Object: maps.Clone(object), Origin: model.Origin{At: w.Score.Pos(), Subject: w.Subject()}}
		if w.Namespace != "" {
			draft.Set(w.Namespace, "metadata", "namespace")
		}
		if draft.Text("kind") == "ServiceAccount" {
			for _, contribution := range w.Contributions {
				draft.NamePin = cmp.Or(draft.NamePin, contribution.Pin)
			}
			draft.NamespacePin = cmp.Or(draft.NamePin, w.NamespacePin)
		}
		part.Drafts = append(part.Drafts, draft)
	}
	stampOwn(part, w, w.SupportWave())
	return part
}

// leaveHashToKustomize takes the hash off the name of the files' ConfigMap. Kustomize adds it again after
// patching, so that a patch to a file restarts the pods too. It can only do that for Kubernetes' own kinds.
func leaveHashToKustomize(w *compose.Workload, objects *Objects, known *kinds.Set) {
	hashedName := w.Pod.FilesName
	forOperator := func(draft model.Draft) bool { return !known.Of(draft.ID()).Native }
	if hashedName == "" || slices.ContainsFunc(objects.Profile.Drafts, forOperator) {
		return
	}
	plainName := pod.FilesName(w.Name)
	for _, draft := range objects.Pod.Drafts {
		if id := draft.ID(); id.Kind == "ConfigMap" && id.Name == hashedName {
			draft.Set(plainName, "metadata", "name")
			draft.Annotate(manifest.NeedsHashAnnotation, "true")
		}
	}
	for _, draft := range objects.Profile.Drafts {
		template := known.Of(draft.ID()).Pods.Template
		var volumes []any
		for _, volume := range template.Map(draft.Object).Maps("spec", "volumes") {
			if volume.Text("configMap", "name") == hashedName {
				volume = maps.Clone(volume)
				volume.Set(plainName, "configMap", "name")
			}
			volumes = append(volumes, map[string]any(volume))
		}
		if volumes != nil {
			draft.Set(volumes, append(template.Keys(), "spec", "volumes")...)
		}
	}
}
