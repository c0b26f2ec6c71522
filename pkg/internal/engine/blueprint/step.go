package blueprint

import (
	"errors"
	"fmt"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/engine/expr"
)

// step computes an id, once.
func (r *run) step(s *step) computed {
	return r.once(s.ID, func() computed {
		included, err := r.stepIncluded(s)
		switch {
		case err != nil:
			return computed{err: err}
		case !included:
			return computed{excluded: true}
		case s.ExternalRef != nil:
			data, err := r.readExternal(s)
			return computed{data: data, err: err}
		default:
			return r.makeObjects(s)
		}
	})
}

// stepIncluded follows kro: whatever refers to something that is left out is left out too.
func (r *run) stepIncluded(s *step) (bool, error) {
	for _, condition := range s.includeWhen {
		if err := r.requireNestedStatus(condition); err != nil {
			return false, err
		}
	}
	holds, err := allHold(s.includeWhen, r)
	if errors.Is(err, errExcluded) {
		return false, nil
	}
	if err != nil || !holds {
		return false, err
	}
	for _, need := range s.needs() {
		if result := r.step(need); result.err != nil || result.excluded {
			return false, result.err
		}
	}
	return true, nil
}

func (r *run) makeObjects(s *step) computed {
	scopes, err := r.iterations(s)
	if err != nil {
		return computed{err: err}
	}
	for _, template := range append([]*expr.Template{s.body}, s.merges...) {
		if err := r.requireStatus(template); err != nil {
			return computed{err: err}
		}
	}
	var result computed
	observed := make([]any, len(scopes))
	for i, scope := range scopes {
		data, err := r.evalMerged(s, scope)
		if err != nil {
			return computed{err: err}
		}
		object, err := r.complete(s, data)
		if err != nil {
			return computed{err: &expr.Error{At: s.pos, Err: fmt.Errorf("resource %q: %w", s.ID, err)}}
		}
		instance, err := r.expand(s, i, object)
		switch {
		case err != nil:
			return computed{err: err}
		case instance != nil:
			result.nested = append(result.nested, instance)
			observed[i] = map[string]any(instance.data)
		default:
			result.objects = append(result.objects, object)
			observed[i] = r.observe(object)
		}
	}
	if s.loops == nil {
		result.data = observed[0]
	} else {
		result.data = observed
	}
	return result
}

// iterations returns a scope for each combination of the forEach lists.
func (r *run) iterations(s *step) ([]expr.Scope, error) {
	scopes := []expr.Scope{r}
	for _, l := range s.loops {
		var deeper []expr.Scope
		for _, outer := range scopes {
			items, err := l.eval(outer)
			if err != nil {
				return nil, err
			}
			if r.info.Custom && len(deeper)+len(items) > limit.ForEach {
				return nil, l.faultf("forEach passes the limit of %d items", limit.ForEach)
			}
			for _, item := range items {
				deeper = append(deeper, &local{outer, l.variable, item})
			}
		}
		scopes = deeper
	}
	return scopes, nil
}

func (l loop) eval(scope expr.Scope) ([]any, error) {
	data, err := l.items.Eval(scope)
	if err != nil {
		return nil, err
	}
	items, isList := data.([]any)
	if !isList {
		return nil, l.faultf("forEach needs a list, not %s", document.FromValue(data, l.items.Pos()).Describe())
	}
	return items, nil
}

func (l loop) faultf(format string, args ...any) error {
	return &expr.Error{At: l.items.Pos(), Err: fmt.Errorf(format, args...)}
}
