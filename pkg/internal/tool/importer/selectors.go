package importer

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// selected is the kind of object that a selector picks.
type selected int

const (
	ofPods selected = iota
	ofServices
)

// selector is a label selector somewhere in an original.
type selector struct {
	labels.Selector
	owner *original
	picks selected
}

// selectorsIn finds the selectors of Services, policies, budgets, affinities and whatever else has one.
func selectorsIn(originals []*original) []selector {
	var found []selector
	for _, o := range originals {
		picks := ofPods
		if o.id.Kind == "ServiceMonitor" {
			picks = ofServices
		}
		add := func(s labels.Selector) { found = append(found, selector{Selector: s, owner: o, picks: picks}) }
		if plain := o.TextsByKey("spec", "selector"); len(plain) > 0 {
			add(labels.SelectorFromSet(plain))
		}
		visitSelectors(o.Get("spec"), add)
	}
	return found
}

func visitSelectors(value any, visit func(labels.Selector)) {
	switch typed := value.(type) {
	case []any:
		for _, item := range typed {
			visitSelectors(item, visit)
		}
	case map[string]any:
		if typed["matchLabels"] != nil || typed["matchExpressions"] != nil {
			visit(parseSelector(typed))
		}
		for _, key := range manifest.Keys(typed) {
			if key != "namespaceSelector" && key != "nodeAffinity" {
				visitSelectors(typed[key], visit)
			}
		}
	}
}

// parseSelector reads a LabelSelector. One that is absent or faulty selects nothing.
func parseSelector(fields manifest.Object) labels.Selector {
	var typed metav1.LabelSelector
	if fields == nil || runtime.DefaultUnstructuredConverter.FromUnstructured(fields, &typed) != nil {
		return labels.Nothing()
	}
	parsed, err := metav1.LabelSelectorAsSelector(&typed)
	if err != nil {
		return labels.Nothing()
	}
	return parsed
}

// selectorThatTellsApart returns an original that would pick an object with one set of labels and not the other.
func (w *workload) selectorThatTellsApart(picks selected, before, after map[string]string) *original {
	for _, s := range w.selectors {
		// Policies and monitors can reach into other namespaces. Services and controllers cannot.
		isLocal := s.owner.id.Type() == "Service" || s.owner.podTemplate() != nil
		if s.picks != picks || (isLocal && s.owner.id.Namespace != w.namespace()) {
			continue
		}
		if s.Matches(labels.Set(before)) != s.Matches(labels.Set(after)) {
			return s.owner
		}
	}
	return nil
}

// selectsOtherPods reports whether these labels are also on the pods of another original.
func (w *workload) selectsOtherPods(wanted map[string]string) bool {
	return slices.ContainsFunc(w.originals, func(o *original) bool {
		return o != w.controller && o.id.Namespace == w.namespace() && includes(o.podLabels(), wanted)
	})
}
