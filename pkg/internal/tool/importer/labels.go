package importer

import (
	"fmt"
	"maps"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// chooseLabels joins the labels of the pods and of the controller, since the option labels is for both.
func (w *workload) chooseLabels() {
	w.labels = map[string]string{}
	maps.Copy(w.labels, w.controller.podLabels())
	own := w.controller.labels()
	for _, key := range manifest.Keys(own) {
		if !w.addLabels(map[string]string{key: own[key]}) {
			const change = "the %s loses the label %s=%s, which its pods cannot have"
			w.willChange(fmt.Sprintf(change, w.kind(), key, own[key]))
		}
	}
}

// addLabels gives the workload more labels, unless that would change one, or what selects its pods.
func (w *workload) addLabels(more map[string]string) bool {
	joined := map[string]string{}
	maps.Copy(joined, more)
	maps.Copy(joined, w.labels)
	if !includes(joined, more) || w.selectorThatTellsApart(ofPods, w.labels, joined) != nil {
		return false
	}
	w.labels = joined
	return true
}

// convertLabels leaves out the labels that only the pods have, and that they get anyway.
func (w *workload) convertLabels() {
	given := map[string]string{manifest.NameLabel: w.name()}
	maps.Copy(given, w.options.TextsByKey("selector"))
	for key, text := range w.labels {
		isOnObject := slices.ContainsFunc(w.originals, func(o *original) bool {
			return o.takenBy == w && o.Get("metadata", "labels", key) != nil
		})
		if isOnObject || !includes(given, map[string]string{key: text}) {
			w.option(text, "labels", key)
		}
	}
}

// canMake reports whether an object would lose no label or annotation, and gain no hook, if the workload made it.
func (w *workload) canMake(o *original) bool {
	annotations := w.controller.TextsByKey("metadata", "annotations")
	return w.canLabel(o) && includes(annotations, o.TextsByKey("metadata", "annotations"))
}

// canLabel is canMake for an object whose annotations have an option of their own.
func (w *workload) canLabel(o *original) bool {
	return o.whyRaw == "" && includes(w.labels, o.labels()) && !w.isHook()
}
