package emit

import (
	"fmt"
	"maps"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/compose"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
)

// markPods finds the pods among a profile's objects, and reports whether there are any.
// Policies select them by the label score.dev/workload, so they get it even if the profile has dropped it.
func markPods(profile Part, w *compose.Workload, known *kinds.Set) (found bool) {
	identity := map[string]string{manifest.WorkloadLabel: w.Name}
	level := w.Options.Security.PodSecurity
	implied := w.Options.Node.Get("security", "podSecurity").Absent()
	for i := range profile.Drafts {
		draft := &profile.Drafts[i]
		kind := known.Of(draft.ID())
		draft.NamePin = kind.Name.Fixed
		if kind.Name.Host {
			draft.NamePin = w.NamePin
		}
		if keys := kind.Pods.LabelKeys(); keys != nil {
			found = true
			if kind.CanLabelPods(draft.Object) { // otherwise verify refuses the object
				draft.AddDefaults(identity, keys...)
			}
		} else {
			draft.FoundPods = kinds.FindPodTemplates(draft.Object)
		}
		if kind.Pods.Template != "" {
			draft.PodSecurity = level
			draft.PodSecurityImplied = implied
			draft.HasKubernetesFields = len(w.Fields) > 0
			draft.Custom = draft.Custom || w.CustomPod
			declareExternal(draft.Object, kind, w)
		}
		for _, template := range draft.FoundPods {
			found = true
			draft.AddDefaults(identity, kinds.Pods{Template: template}.LabelKeys()...)
			// The pods of a kind that we do not know must only meet a standard that somebody has asked for.
			if !implied {
				draft.PodSecurity = level
			}
		}
	}
	return found
}

// pinToGrants keeps overlays from moving a profile's objects out of a namespace that one of them names.
func pinToGrants(profile Part, known *kinds.Set) {
	for _, grant := range profile.Drafts {
		field := known.Of(grant.ID()).Grantee
		if field == "" {
			continue
		}
		for i := range profile.Drafts {
			if draft := &profile.Drafts[i]; draft.ID().Namespace == field.Text(grant.Object) {
				draft.NamespacePin = grant.ID().String() + " names its namespace"
			}
		}
	}
}

// declareExternal lists on an object what its pods need that is made elsewhere.
func declareExternal(object manifest.Object, kind *kinds.Kind, w *compose.Workload) {
	if account := w.Options.ServiceAccount; account.IsExternal() {
		object.AddToAnnotation(manifest.ExternalAnnotation, "ServiceAccount/"+w.Options.Account(w.Name))
	}
	if len(w.External) == 0 {
		return
	}
	for _, target := range kind.Targets(object) {
		isOurs := target.Kind == "ServiceAccount" || (target.Kind == "Service" && !namesService(w))
		if w.External[target.Name] && !isOurs {
			object.AddToAnnotation(manifest.ExternalAnnotation, target.Ref())
		}
	}
}

// namesService reports whether a StatefulSet's serviceName was written by hand. That Service may be made elsewhere.
func namesService(w *compose.Workload) bool {
	return w.Options.Node.Get("kubernetes", "controller", "serviceName") != nil
}

// requirePods refuses a profile whose pods we cannot find, where the workload relies on something done to them.
func requirePods(w *compose.Workload, objects *Objects, known *kinds.Set) error {
	passesLabelOn := func(draft model.Draft) bool { return hasLabel(draft.Get("spec"), manifest.WorkloadLabel, w.Name) }
	if w.HandsOver() || slices.ContainsFunc(objects.Profile.Drafts, passesLabelOn) {
		return nil
	}
	var loss string
	switch {
	case w.CallsIsolated || selectedByPolicy(w, objects.Addons, known):
		loss = "network policies would not select them"
	case w.Options.Security.PodSecurity == options.Restricted:
		loss = "nothing makes them meet podSecurity: restricted"
	default:
		return nil
	}
	return hints.Add(
		fmt.Errorf("%s: the pods of the profile %q cannot be found, so %s", w.Subject(), w.Options.Profile, loss),
		"put workload.podTemplate in one of its objects, or say where the pods are in the blueprint:\n"+
			"  kinds: [{group: GROUP, kind: KIND, pods: {template: spec.PATH}}]   # or pods: {labels: spec.PATH}")
}

func selectedByPolicy(w *compose.Workload, addons []Part, known *kinds.Set) bool {
	isPolicy := func(draft model.Draft) bool { return known.Of(draft.ID()).Policies != nil }
	for _, part := range addons {
		if slices.ContainsFunc(part.Drafts, isPolicy) {
			return true
		}
	}
	for _, contribution := range w.Contributions { // the policy of an isolated database admits its users by label
		if slices.ContainsFunc(contribution.Calls, func(call provider.Call) bool { return call.Isolated }) {
			return true
		}
	}
	return false
}

// hasLabel reports whether any map in data has the label.
func hasLabel(data any, key, text string) bool {
	inItem := func(item any) bool { return hasLabel(item, key, text) }
	switch v := data.(type) {
	case []any:
		return slices.ContainsFunc(v, inItem)
	case map[string]any:
		return v[key] == text || slices.ContainsFunc(slices.Collect(maps.Values(v)), inItem)
	}
	return false
}
