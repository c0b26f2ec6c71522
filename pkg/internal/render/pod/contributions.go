package pod

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/kubefields"
)

// podMetadata returns the pod's labels or its annotations: what blueprints contribute, and then the workload's own.
func (b *builder) podMetadata(
	field string, contributed func(provider.Contribution) map[string]string, own map[string]string,
) map[string]string {
	entries := map[string]string{}
	for _, contribution := range b.Contributions {
		maps.Copy(entries, contributed(contribution))
	}
	maps.Copy(entries, own)
	for _, contribution := range b.Contributions {
		for key, text := range contributed(contribution) {
			if entries[key] != text {
				b.noteOverruled(contribution, field+"."+key)
			}
		}
	}
	return entries
}

// noteOverruled says that a team's contribution has lost to another value. What built-ins contribute are defaults.
func (b *builder) noteOverruled(contribution provider.Contribution, field string) {
	if contribution.Custom {
		b.log.Notef(contribution.Locate(strings.Split(field, ".")...),
			"the contribution %s has no effect on workload %q, which has another value for it", field, b.name)
	}
}

// addContributedFields adds each contributes.pod to the pod's spec.
func (b *builder) addContributedFields(template manifest.Object) {
	for _, contribution := range b.Contributions {
		account, namesAccount := contribution.Pod["serviceAccountName"]
		if namesAccount && account != b.spec.ServiceAccountName {
			b.log.Errorf(contribution.Locate("pod", "serviceAccountName"), "a blueprint cannot set serviceAccountName").
				Hint("use the option serviceAccount.name, which policies and secret stores follow too")
			continue
		}
		for _, lost := range extend(template, "spec", contribution.Pod) {
			b.noteOverruled(contribution, "pod"+strings.TrimPrefix(lost, "spec"))
		}
	}
	// Kubernetes would otherwise give each container variables for every Service in the namespace.
	extend(template, "spec", map[string]any{"enableServiceLinks": false})
}

// extend adds more to the field of target: maps merge, lists add up, and what is set already stays.
// It returns the dotted paths of the values that were not taken.
func extend(target manifest.Object, field string, more any) (lost []string) {
	switch addition := more.(type) {
	case map[string]any:
		if len(addition) == 0 && target[field] != nil {
			return nil
		}
		merged := manifest.Object{}
		maps.Copy(merged, target.Map(field))
		for key, item := range addition {
			for _, path := range extend(merged, key, item) {
				lost = append(lost, field+"."+path)
			}
		}
		target[field] = map[string]any(merged)
	case []any:
		if existing, _ := target[field].([]any); len(addition) > 0 {
			target[field] = slices.Concat(existing, addition)
		}
	default:
		if existing, set := target[field]; !set {
			target[field] = more
		} else if !reflect.DeepEqual(existing, more) {
			lost = append(lost, field)
		}
	}
	return lost
}

// applyKubernetesFields adds what the option kubernetes and each contributes.kubernetes say of the pod.
func (b *builder) applyKubernetesFields(template manifest.Object) {
	if len(b.Fields) == 0 || b.log.Failed() {
		return
	}
	pod := kubefields.Pod{Spec: template.Map("spec"), At: b.Pos(), NewContainer: b.newContainer}
	for _, contribution := range b.Contributions {
		if contribution.Custom {
			pod.Contributed = append(pod.Contributed, document.FromValue(contribution.Pod, contribution.Locate("pod")))
		}
	}
	spec, problems := b.Fields.ApplyToPod(pod)
	b.log.Add(problems)
	template["spec"] = map[string]any(spec)
	b.checkAddedRequests(template, pod.Spec)
}

// newContainer returns what a container that a blueprint adds takes from the options.
func (b *builder) newContainer(hasResources bool) manifest.Object {
	container := corev1.Container{SecurityContext: b.restrictedContext()}
	if !hasResources {
		container.Resources.Requests = resourceList(b.Options.Resources.Requests)
		container.Resources.Limits = resourceList(b.Options.Resources.Limits)
	}
	fields := toObject(&container)
	dropEmptyResources(fields)
	return fields
}

// checkAddedRequests refuses a sidecar that would blind the autoscaler, which measures every running container.
func (b *builder) checkAddedRequests(template, before manifest.Object) {
	all := template.Maps("spec", "initContainers")
	for _, added := range all[:len(all)-len(before.Maps("initContainers"))] {
		for _, name := range []string{"cpu", "memory"} {
			request := cmp.Or(added.Get("resources", "requests", name), added.Get("resources", "limits", name))
			if b.Options.Scaling.Measures(name) && request == nil && added.Get("restartPolicy") != nil {
				b.log.Errorf(b.Options.Locate(b.Pos(), "scaling"),
					"the autoscaler measures use against requests, but the sidecar %q requests no %s",
					added.Text("name"), name).
					Hint("give it resources in the blueprint that adds it, or set the option resources")
			}
		}
	}
}
