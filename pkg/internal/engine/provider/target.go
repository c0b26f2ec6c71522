package provider

import (
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
)

// IsLeftOut reports whether the render is for one target alone, and the provider makes nothing for that target.
func (s *Surroundings) IsLeftOut(p Provider) bool {
	if s.Target == "" || s.Target == ConsumerTarget {
		return false
	}
	info := p.Info()
	expands := func(made kinds.Type) bool { return s.ExpandsTo(made, s.Target) }
	return !slices.Contains(info.Targets, s.Target) && !slices.ContainsFunc(info.Makes, expands)
}

// ExpandsTo reports whether a template of some type may be replaced with objects that name a target of their own.
// The consumer is never such a target: it is wherever the instance is.
func (s *Surroundings) ExpandsTo(made kinds.Type, target string) bool {
	if len(s.Definitions) == 0 || target == ConsumerTarget {
		return false
	}
	seen := map[kinds.Type]bool{}
	pending := []kinds.Type{made}
	for len(pending) > 0 {
		next := pending[0]
		pending = pending[1:]
		if next.Kind == "" || strings.Contains(next.Group+next.Kind, "${") {
			return true // an expression could give any kind
		}
		definition := s.Definitions[next]
		if definition == nil || seen[next] {
			continue
		}
		seen[next] = true
		if slices.Contains(definition.Info().Targets, target) {
			return true
		}
		pending = append(pending, definition.Info().Makes...)
	}
	return false
}
