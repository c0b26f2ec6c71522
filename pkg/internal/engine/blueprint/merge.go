package blueprint

import (
	"fmt"
	"maps"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/engine/expr"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// evalMerged evaluates a step's template, and then lays its merges over the result. So a merge
// can also reach into a value that an expression gives.
func (r *run) evalMerged(s *step, scope expr.Scope) (any, error) {
	data, err := s.body.Eval(scope)
	if err != nil {
		return nil, err
	}
	for _, template := range s.merges {
		over, err := template.Eval(scope)
		if err != nil {
			return nil, err
		}
		if over == (expr.Omitted{}) {
			continue
		}
		data, err = merged(data, over)
		if err != nil {
			return nil, &expr.Error{At: template.Pos(), Err: err}
		}
	}
	return data, nil
}

// merged changes neither of its arguments.
func merged(base, over any) (any, error) {
	switch over := over.(type) {
	case map[string]any:
		fields, _ := base.(map[string]any)
		return mergedMaps(fields, over)
	case []any:
		if items, isList := base.([]any); isList && allNamed(items) && allNamed(over) {
			return mergedByName(items, over)
		}
	}
	return over, nil
}

func mergedMaps(base, over map[string]any) (map[string]any, error) {
	result := map[string]any{}
	maps.Copy(result, base)
	for _, key := range manifest.Keys(over) {
		if over[key] == nil {
			delete(result, key)
			continue
		}
		var err error
		result[key], err = merged(base[key], over[key])
		if err != nil {
			return nil, err
		}
	}
	return result, nil
}

func mergedByName(base, over []any) ([]any, error) {
	positions := map[string][]int{}
	for i, item := range base {
		positions[nameOf(item)] = append(positions[nameOf(item)], i)
	}
	result := slices.Clone(base)
	for _, item := range over {
		found := positions[nameOf(item)]
		if len(found) > 1 {
			return nil, hints.Add(fmt.Errorf("several items are named %q, so a merge cannot pick one", nameOf(item)),
				"give the resource a whole template instead")
		}
		if len(found) == 0 {
			found = []int{len(result)}
			result = append(result, nil)
		}
		var err error
		result[found[0]], err = merged(result[found[0]], item)
		if err != nil {
			return nil, err
		}
	}
	return result, nil
}

func allNamed(items []any) bool {
	return len(items) > 0 && !slices.ContainsFunc(items, func(item any) bool { return nameOf(item) == "" })
}

func nameOf(item any) string {
	fields, _ := item.(map[string]any)
	return manifest.Object(fields).Text("name")
}
