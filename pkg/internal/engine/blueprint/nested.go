package blueprint

import (
	"cmp"
	"errors"
	"fmt"
	"maps"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/engine/expr"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// nested is an instance that a template made, and that its definition's objects replace.
type nested struct {
	// name is its step's id, with an index under forEach.
	name string
	run  *run
	// data is the instance as expressions see it: with its defaults, and the status fields that a render can compute.
	data manifest.Object
	// unknown says why each other status field has no value. It has nil for one that kro would leave out too.
	unknown map[string]error
}

// nestedFault holds the problems of a nested instance, which have their own positions.
type nestedFault struct{ problems error }

func (f *nestedFault) Error() string { return f.problems.Error() }

// definitionOf returns the definition that expands objects of a type, or nil.
func (r *run) definitionOf(made kinds.Type) provider.Provider {
	if !r.info.Custom {
		return nil
	}
	return r.use.Definitions[made]
}

// expand starts the definition of an object that is an instance. It returns nil for any other object.
func (r *run) expand(s *step, index int, object manifest.Object) (*nested, error) {
	id := object.ID()
	definition := r.definitionOf(kinds.Type{Group: id.Group, Kind: id.Kind})
	if definition == nil {
		return nil, nil
	}
	if r.depth == limit.InstanceDepth {
		return nil, r.tooDeep(s)
	}
	// An instance leaves no object of its own, so nothing else would count it.
	if !r.use.Budget.Output.Spend(limit.BytesPerInstance) {
		return nil, diaglog.ErrReported // the pipeline says that the render is over its budget
	}
	written := document.FromValue(map[string]any(object), s.pos).PlacedLike(s.Template)
	instance, err := provider.ReadInstance(definition, written)
	if err != nil {
		return nil, &nestedFault{err}
	}
	inner, runsHere := definition.Start(provider.Use{
		Provider:     definition,
		Subject:      instance.Subject() + " of " + r.outermost().use.Subject,
		At:           r.use.At,
		Name:         instance.Name,
		Namespace:    instance.Namespace,
		Home:         r.use.Home,
		Surroundings: r.use.Surroundings,
		Metadata:     instance.Metadata,
		Params:       instance.Spec,
	}).(*run)
	if !runsHere {
		return nil, &expr.Error{At: s.pos, Err: fmt.Errorf("resource %q: a %s cannot be expanded", s.ID, id.Kind)}
	}
	inner.outer = r
	inner.depth = r.depth + 1
	inner.live = r.live
	inner.target = r.targetOf(s)
	inner.keep = r.keep || s.Keep

	n := &nested{name: s.ID, run: inner, data: maps.Clone(r.observe(object))}
	if s.loops != nil {
		n.name = fmt.Sprintf("%s[%d]", s.ID, index)
	}
	n.data["spec"] = instance.Spec
	n.computeStatus()
	return n, nil
}

// tooDeep names only the outermost user, so that the many instances which reach the limit give one message.
func (r *run) tooDeep(s *step) error {
	user := r.outermost().use
	var log diaglog.Log
	log.Errorf(s.pos, "resource %q: instances pass the nesting limit of %d levels", s.ID, limit.InstanceDepth).
		Hint("a definition that makes its own kind needs an includeWhen\n" +
			fmt.Sprintf("this is for %s at %s", user.Subject, user.At))
	return &nestedFault{log.Err()}
}

func (r *run) outermost() *run {
	if r.outer == nil {
		return r
	}
	return r.outer.outermost()
}

// objects returns those that replace the instance. Their steps are named as in database/service.
func (n *nested) objects() ([]provider.Object, error) {
	objects, err := n.run.Objects()
	for i := range objects {
		objects[i].Step = n.name + "/" + objects[i].Step
		objects[i].Nested = cmp.Or(objects[i].Nested, &n.run.use)
	}
	return objects, err
}

// computeStatus does what the definition's controller would. A field that fails is only a fault if something reads it.
func (n *nested) computeStatus() {
	n.unknown = map[string]error{}
	for _, name := range manifest.Keys(n.run.status) {
		data, err := n.run.evalWithStatus(n.run.status[name], n.run)
		switch {
		case errors.Is(err, errExcluded), err == nil && data == (expr.Omitted{}):
			n.unknown[name] = nil
		case err != nil:
			n.unknown[name] = &nestedFault{n.run.explain(err)}
		default:
			n.data.Set(data, "status", name)
		}
	}
}

// requireNestedStatus refuses a template that reads a status field which a nested instance would only have in a
// cluster. It is checked beforehand so that .? cannot hide it, and so that the message names the first cause.
func (r *run) requireNestedStatus(template *expr.Template) error {
	if !r.info.Custom || r.live != nil || r.use.Definitions == nil {
		return nil
	}
	for _, reference := range referencesOf([]*expr.Template{template}) {
		path := reference.Deep
		s := r.stepByID[path[0]]
		if s == nil || s.loops != nil || len(path) < 3 || path[1] != "status" {
			continue
		}
		for _, n := range r.step(s).nested {
			if err := n.requireField(path[2], reference); err != nil {
				return err
			}
		}
	}
	return nil
}

func (n *nested) requireField(name string, reference expr.Reference) error {
	if n.data.Get("status", name) != nil {
		return nil
	}
	if _, declared := n.run.status[name]; declared {
		return n.unknown[name]
	}
	err := fmt.Errorf("%s is expanded, so it has only the status fields of its definition, and no %q", n.name, name)
	return &expr.Error{At: reference.At, Err: hints.Add(err, hints.Choices(name, manifest.Keys(n.run.status)))}
}
