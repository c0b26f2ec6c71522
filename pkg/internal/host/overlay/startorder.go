package overlay

import (
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// checkStartOrder refuses init containers that no longer start in the order that they need.
func (j *judgement) checkStartOrder(object Object, generated manifest.Object) {
	before := initContainerNames(j.kinds.PodTemplate(generated))
	after := initContainerNames(j.kinds.PodTemplate(object.Object))
	w := j.workloads[object.Generated.Workload]
	for i, first := range before {
		for _, second := range before[i+1:] {
			overtaken := slices.Contains(after, second) && slices.Index(after, second) < slices.Index(after, first)
			if overtaken && w != nil && waitsFor(w.Score, second, first) {
				hint := "a strategic merge moves the items that it names to the front, so name all of them in order: " +
					strings.Join(before, ", ") + "; or use the option kubernetes.containers"
				j.refusePatch(object, "in %s: a patch of initContainers puts %s ahead of %s, which it waits for",
					object.ID(), second, first).Hint(hint)
			}
		}
	}
}

func initContainerNames(template manifest.Object) []string {
	var names []string
	for _, container := range template.Maps("spec", "initContainers") {
		names = append(names, container.Text("name"))
	}
	return names
}

// waitsFor takes two containers in the order in which we start them.
// A workload's own containers wait for all that a blueprint has put ahead of them.
func waitsFor(w *score.Workload, waiter, awaited string) bool {
	own, isOwn := w.Containers[awaited]
	_, waiterIsOwn := w.Containers[waiter]
	_, declared := own.Before[waiter]
	return declared || (waiterIsOwn && !isOwn)
}
