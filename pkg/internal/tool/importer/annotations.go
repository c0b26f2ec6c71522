package importer

import (
	"fmt"
	"maps"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// The option annotations is the only place for a controller's annotations, and it reaches all the workload's objects.

// activeAnnotations has, by kind, the prefixes of annotations that do nothing on a controller,
// but publish a name, set up a load balancer or grant a cloud identity on that kind.
var activeAnnotations = map[string][]string{
	"Service": {
		"external-dns.alpha.kubernetes.io/", "external-dns.kubernetes.io/", "service.beta.kubernetes.io/",
		"service.kubernetes.io/", "cloud.google.com/", "networking.gke.io/", "tailscale.com/",
	},
	"ServiceAccount": {"eks.amazonaws.com/", "iam.gke.io/", "azure.workload.identity/"},
}

// gainedAnnotations lists the controller's annotations that an original lacks. It is nil for a new object.
func (w *workload) gainedAnnotations(o *original) []string {
	var keys []string
	for _, key := range manifest.Keys(w.controller.Map("metadata", "annotations")) {
		if o == nil || o.Get("metadata", "annotations", key) == nil {
			keys = append(keys, key)
		}
	}
	return keys
}

// annotationObstacle says why the workload must not make an object of a kind, or returns "". o may be nil.
func (w *workload) annotationObstacle(kind string, o *original) string {
	for _, key := range w.gainedAnnotations(o) {
		for _, prefix := range activeAnnotations[kind] {
			if strings.HasPrefix(key, prefix) {
				return fmt.Sprintf("it would gain the annotation %s of %s", key, w.controller.id)
			}
		}
	}
	return ""
}

// reportAnnotations names the controller's annotations that have spread to another of the workload's objects.
func (w *workload) reportAnnotations(made manifest.Object) {
	var spread []string
	for _, key := range w.gainedAnnotations(w.find(made.ID())) {
		if made.Get("metadata", "annotations", key) != nil {
			spread = append(spread, key)
		}
	}
	if spread != nil {
		const change = "its %s gains these annotations of the %s: %s"
		w.willChange(fmt.Sprintf(change, made.ID().Kind, w.kind(), strings.Join(spread, ", ")))
	}
}

// ownAnnotations returns the annotations of an object that it does not get from the workload.
func (w *workload) ownAnnotations(o *original) map[string]string {
	own := o.TextsByKey("metadata", "annotations")
	maps.DeleteFunc(own, func(key, text string) bool {
		return w.controller.Get("metadata", "annotations", key) == text
	})
	return own
}

// isHook reports whether Helm or Argo CD runs the controller as a hook. Its annotations would make hooks of
// all the workload's objects, so it must make no others.
func (w *workload) isHook() bool {
	return w.controller.Annotation("helm.sh/hook") != "" || w.controller.Annotation(manifest.HookAnnotation) != ""
}
