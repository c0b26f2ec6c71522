package blueprint

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/engine/expr"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// computed is the value of a let or an id.
type computed struct {
	// data is what expressions see.
	data    any
	objects []manifest.Object
	// nested are the instances that were expanded, and so are not among the objects.
	nested   []*nested
	excluded bool
	err      error
}

var (
	errExcluded   = errors.New("includeWhen leaves it out")
	errNoWorkload = hints.Add(errors.New("a shared resource cannot see workload"), "remove the resource's id")
)

// Lookup answers for the names in expressions. Reading a let or an id computes it, so references
// decide the order. Lint has ruled out cycles.
func (r *run) Lookup(name string) (any, bool, error) {
	if template := r.lets[name]; template != nil {
		result := r.once(name, func() computed {
			data, err := r.evalWithStatus(template, r)
			return computed{data: data, err: err}
		})
		return result.data, true, result.err
	}
	if s := r.stepByID[name]; s != nil {
		result := r.step(s)
		if result.excluded {
			return nil, true, fmt.Errorf("%q cannot be read: %w", name, errExcluded)
		}
		return result.data, true, result.err
	}
	return r.variable(name)
}

func (r *run) variable(name string) (any, bool, error) {
	if data, found := r.variables[name]; found {
		return data, true, nil
	}
	isResource := r.use.Resource != nil && r.variables == nil // a dialect has its own names for params and resource
	switch name {
	case "environment":
		return r.use.Environment, true, nil
	case "params":
		return r.use.Params, isResource, nil
	case "resource":
		return r.use.Resource, isResource, nil
	case "settings":
		settings := r.once(name, r.readSettings)
		return settings.data, true, settings.err
	case addonsVariable:
		addons := r.once(name, func() computed {
			data, err := r.use.AddonsVariable()
			r.variableErr = cmp.Or(r.variableErr, err)
			return computed{data: data, err: err}
		})
		return addons.data, true, addons.err
	case storeVariable:
		store, err := r.use.SecretStore(r.use.Placeholders)
		r.variableErr = cmp.Or(r.variableErr, err)
		return store, true, err
	case "workload":
		if r.use.Workload == nil {
			return nil, true, errNoWorkload
		}
		return r.use.Workload, true, nil
	}
	return nil, false, nil
}

// readSettings runs when they are first used, so that an add-on that does nothing needs none.
func (r *run) readSettings() computed {
	data, err := r.use.Settings()
	r.variableErr = cmp.Or(r.variableErr, err)
	return computed{data: data, err: err}
}

// Peer answers the function peer.
func (r *run) Peer(name, namespace string) (any, error) {
	peer, err := r.use.Peer(name, namespace)
	if err != nil {
		return nil, err
	}
	return provider.PeerShape.Data(peer), nil
}

func (r *run) once(name string, compute func() computed) computed {
	if result := r.computed[name]; result != nil {
		return *result
	}
	result := compute()
	if r.computed == nil {
		r.computed = map[string]*computed{}
	}
	r.computed[name] = &result
	return result
}

// local adds one variable to a scope.
type local struct {
	expr.Scope
	name string
	data any
}

func (l *local) Lookup(name string) (any, bool, error) {
	if name == l.name {
		return l.data, true, nil
	}
	return l.Scope.Lookup(name)
}

func allHold(conditions []*expr.Template, scope expr.Scope) (bool, error) {
	for _, condition := range conditions {
		if holds, err := condition.Condition(scope); err != nil || !holds {
			return false, err
		}
	}
	return true, nil
}
