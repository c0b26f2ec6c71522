package importer

import (
	"cmp"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

func (w *workload) convertScaling() {
	if w.isJob() {
		return
	}
	replicas := take(w.rest, "spec", "replicas")
	autoscaler := w.autoscaler()
	switch {
	case autoscaler == nil:
		w.option(replicas, "scaling", "replicas")
		if w.controller.Get("spec", "replicas") == nil {
			w.willChange("it gets replicas: 1; set scaling.external if something else scales it")
		}
	case w.rangeOf(autoscaler) != nil:
		autoscaler.takenBy = w
		w.option(w.rangeOf(autoscaler), "scaling")
	default:
		autoscaler.leftBecause = "the option scaling cannot make the same object"
		w.option(true, "scaling", "external")
	}
	if autoscaler != nil && w.controller.Get("spec", "replicas") != nil {
		w.willChange("it loses replicas, and may drop to one pod until its autoscaler acts")
	}
	if w.hasOtherBudget() {
		w.option(false, "scaling", "disruptionBudget")
	}
}

// autoscaler returns whatever sets the controller's replicas: a HorizontalPodAutoscaler, or KEDA's ScaledObject.
func (w *workload) autoscaler() *original {
	for _, o := range w.originals {
		target := o.Map("spec", "scaleTargetRef")
		isOurs := target.Text("name") == w.name() && cmp.Or(target.Text("kind"), "Deployment") == w.kind()
		if isOurs && o.id.Namespace == w.namespace() {
			return o
		}
	}
	return nil
}

// rangeOf returns the option scaling that makes this very autoscaler, or nil if there is none.
func (w *workload) rangeOf(autoscaler *original) manifest.Object {
	// The targets, in percent, of an autoscaler that names none.
	const (
		serversCPU = int64(80)
		ourCPU     = int64(70)
	)
	spec := autoscaler.Map("spec")
	fits := autoscaler.id.Kind == "HorizontalPodAutoscaler" && autoscaler.id.Name == w.name() &&
		hasOnly(spec, "scaleTargetRef", "minReplicas", "maxReplicas", "metrics", "targetCPUUtilizationPercentage")
	if !fits || w.caution >= withoutIntents || !w.canMake(autoscaler) {
		return nil
	}
	scaling := manifest.Object{}
	put(scaling, spec["targetCPUUtilizationPercentage"], "cpu") // in autoscaling/v1
	for _, metric := range spec.Maps("metrics") {
		name := metric.Text("resource", "name")
		target := metric.Get("resource", "target", "averageUtilization")
		if target == nil || (name != "cpu" && name != "memory") {
			return nil
		}
		scaling[name] = target
	}
	if len(scaling) == 0 {
		scaling["cpu"] = serversCPU
	}
	if len(scaling) == 1 && scaling["cpu"] == ourCPU {
		delete(scaling, "cpu")
	}
	put(scaling, spec["maxReplicas"], "maxReplicas")
	if spec["minReplicas"] != int64(1) {
		put(scaling, spec["minReplicas"], "minReplicas")
	}
	return scaling
}

// hasOtherBudget reports whether our PodDisruptionBudget could be a pod's second one, which would block every drain.
func (w *workload) hasOtherBudget() bool {
	for _, budget := range w.nearby("PodDisruptionBudget.policy") {
		covers := parseSelector(budget.Map("spec", "selector")).Matches(labels.Set(w.labels))
		if covers || budget.id.Name == w.name() {
			budget.leftBecause = "it stands in for the budget that " + w.name() + " would get"
			return true
		}
	}
	return w.selectsOtherPods(w.controller.TextsByKey("spec", "selector", "matchLabels"))
}
