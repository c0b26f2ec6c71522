package importer

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
)

// convertSecurity names the strictest Pod Security Standard whose settings the pod has already.
// A stricter one would add settings, with which the pod may not run.
func (w *workload) convertSecurity() {
	security := w.pod.Map("securityContext")
	hasSeccomp := security.Text("seccompProfile", "type") == string(corev1.SeccompProfileTypeRuntimeDefault)
	switch {
	case !hasSeccomp || w.caution >= withoutIntents:
		w.option(options.Privileged, "security", "podSecurity")
	case security["runAsNonRoot"] == true && !slices.ContainsFunc(w.containers(), mayGainPrivileges):
		w.option(options.Restricted, "security", "podSecurity")
		take(w.pod, "securityContext", "seccompProfile")
		take(w.pod, "securityContext", "runAsNonRoot")
		for _, container := range w.containers() {
			take(container, "securityContext", "allowPrivilegeEscalation")
			take(container, "securityContext", "capabilities", "drop")
		}
	default: // baseline is the option's default
		take(w.pod, "securityContext", "seccompProfile")
	}
	for _, field := range []string{"runAsUser", "runAsGroup", "runAsNonRoot", "fsGroup"} {
		w.option(take(w.pod, "securityContext", field), "security", field)
	}
}

func mayGainPrivileges(container manifest.Object) bool {
	security := container.Map("securityContext")
	dropsAll := slices.Equal(security.Texts("capabilities", "drop"), []string{"ALL"})
	return !dropsAll || security["allowPrivilegeEscalation"] != false
}

// wouldGainFSGroup reports whether Score's volumes and files would give the pod an fsGroup,
// which changes the owner of everything on its disks.
func (w *workload) wouldGainFSGroup() bool {
	security := w.controller.podTemplate().Map("spec", "securityContext")
	return security["fsGroup"] == nil && (security["runAsUser"] != nil || security["runAsNonRoot"] == true)
}
