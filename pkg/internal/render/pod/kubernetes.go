package pod

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/kubefields"
)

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
	container := corev1.Container{SecurityContext: b.restrictedSecurity()}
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
	count := len(all) - len(before.Maps("initContainers"))
	for _, added := range all[:count] { // added ones come first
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
