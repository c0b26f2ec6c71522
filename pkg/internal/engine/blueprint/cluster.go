package blueprint

import (
	"cmp"
	"errors"
	"fmt"
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/engine/expr"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// observe returns an object as expressions see it: with what the cluster adds to it.
// A built-in never reads that while it renders.
func (r *run) observe(object manifest.Object) map[string]any {
	cluster := r.live
	if cluster == nil && r.info.Custom {
		cluster = r.use.Cluster
	}
	if cluster == nil {
		return object
	}
	if found := cluster.Find(object.ID()); len(found) == 1 {
		return layOver(found[0], object)
	}
	return object
}

// layOver merges maps deeply, and changes neither.
func layOver(base, over map[string]any) map[string]any {
	merged := maps.Clone(base)
	for key, item := range over {
		below, belowIsMap := merged[key].(map[string]any)
		if above, ok := item.(map[string]any); ok && belowIsMap {
			item = layOver(below, above)
		}
		merged[key] = item
	}
	return merged
}

// readExternal computes an externalRef.
func (r *run) readExternal(s *step) (any, error) {
	data, err := s.body.Eval(r)
	if err != nil {
		return nil, err
	}
	reference, _ := data.(map[string]any)
	found, err := r.find(reference)
	if err != nil {
		return nil, &expr.Error{At: s.pos, Err: fmt.Errorf("externalRef %q: %w", s.ID, err)}
	}
	return found, nil
}

// find returns one object among the inputs by name, or a list of them by selector.
func (r *run) find(reference manifest.Object) (any, error) {
	id := reference.ID()
	selector := reference.Map("metadata", "selector")
	if id.Kind == "" || (id.Name == "") == (selector == nil) {
		return nil, errors.New("it needs a kind, and one of metadata.name and metadata.selector")
	}
	if selector != nil {
		return selectObjects(r.use.Cluster.Find(id), selector)
	}
	id.Namespace = cmp.Or(id.Namespace, r.use.Namespace)
	found := r.use.Cluster.Find(id)
	switch len(found) {
	case 1:
		return map[string]any(found[0]), nil
	case 0:
		return nil, hints.Add(fmt.Errorf("%s is not among the inputs", id), supplyHint(id))
	default:
		return nil, fmt.Errorf("the inputs have %d objects that could be %s", len(found), id)
	}
}

func selectObjects(objects []manifest.Object, written manifest.Object) ([]any, error) {
	var spec metav1.LabelSelector
	if err := runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(written, &spec, true); err != nil {
		return nil, errors.New("its selector needs matchLabels or matchExpressions, with text for values")
	}
	selector, err := metav1.LabelSelectorAsSelector(&spec)
	if err != nil {
		return nil, err
	}
	selected := []any{}
	for _, object := range objects {
		if selector.Matches(labels.Set(object.TextsByKey("metadata", "labels"))) {
			selected = append(selected, map[string]any(object))
		}
	}
	return selected, nil
}

// evalWithStatus evaluates a template, unless requireStatus refuses it.
func (r *run) evalWithStatus(template *expr.Template, scope expr.Scope) (any, error) {
	if err := r.requireStatus(template); err != nil {
		return nil, err
	}
	return template.Eval(scope)
}

// requireStatus refuses a template such as ${db.?status.host.orValue("")} while db has no status.
// A controller would come back to it when the status is there. A render never does, so the fallback would stay.
func (r *run) requireStatus(template *expr.Template) error {
	if !r.info.Custom || r.live != nil {
		return nil
	}
	if err := r.requireNestedStatus(template); err != nil {
		return err
	}
	for _, probe := range template.StatusProbes() {
		s := r.stepByID[probe.Path[0]]
		if s == nil || s.ExternalRef != nil {
			continue
		}
		if object, isObject := r.step(s).data.(map[string]any); isObject && object["status"] == nil {
			return &expr.Error{At: probe.At, Err: &expr.MissingField{Path: probe.Path}}
		}
	}
	return nil
}
