package importer

import (
	"maps"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

func (w *workload) convertMetadata() {
	if profile := profiles[w.controller.id.Type()]; profile != "deployment" {
		w.option(profile, "profile")
	}
	if w.namespace() != "" {
		w.option(w.namespace(), "namespace")
	}
	if !hasOnly(w.rest.Map("metadata"), "name", "namespace", "labels", "annotations") {
		w.fail("its metadata has more than a name, labels and annotations")
	}

	selector := w.rest.TextsByKey("spec", "selector", "matchLabels")
	take(w.rest, "spec", "selector")
	if name := w.labels[manifest.NameLabel]; w.isJob() && name != "" {
		selector = map[string]string{manifest.NameLabel: name} // the default selector would replace this label
	}
	if !maps.Equal(selector, map[string]string{manifest.NameLabel: w.name()}) {
		w.option(selector, "selector")
	}

	annotations := w.rest.TextsByKey("metadata", "annotations")
	if annotations[manifest.ReloaderAnnotation] == "true" && !w.isJob() {
		w.option(true, "restartOnSecretChange")
		delete(annotations, manifest.ReloaderAnnotation)
	}
	w.option(annotations, "annotations")
	put(w.file, w.controller.podTemplate().TextsByKey("metadata", "annotations"), "metadata", "annotations")
}

// convertController comes last, and puts whatever is left of the spec under kubernetes.controller.
func (w *workload) convertController() {
	spec := w.rest.Map("spec")
	switch w.kind() {
	case "Deployment":
		w.option(take(spec, "strategy", "type"), "strategy")
	case "StatefulSet":
		spec["serviceName"] = spec.Text("serviceName") // with none, the profile would name a Service of its own
	case "Job":
		w.willChange("the Job is made anew and runs again, since its pods cannot change")
	case "CronJob":
		w.option(take(spec, "schedule"), "schedule")
		restate(spec, "concurrencyPolicy", specDefaults["CronJob"], string(batchv1.ForbidConcurrent))
		if includes(w.labels, spec.TextsByKey("jobTemplate", "metadata", "labels")) {
			take(spec, "jobTemplate", "metadata", "labels")
		}
	}
	if job := jobSpec(w.rest); job != nil {
		const ourBackoffLimit = int64(3)
		restate(job, "backoffLimit", jobDefaults, ourBackoffLimit)
	}
	take(w.rest, kinds.BuiltIn().Of(w.controller.id).Pods.Template.Keys()...)
	w.option(w.rest.Map("spec"), "kubernetes", "controller")
}

// restate writes a field for a profile whose default is not the server's.
func restate(spec manifest.Object, field string, servers defaults, ours any) {
	switch spec[field] {
	case nil:
		spec[field] = servers[field]
	case ours:
		delete(spec, field)
	}
}
