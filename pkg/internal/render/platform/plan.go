package platform

import (
	"cmp"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/spec/platspec"
)

// step is a capability, with the provider that serves it.
type step struct {
	platspec.Choice
	provider provider.Provider
}

// plan returns the capabilities of a site, in the order in which they run.
func (s *stage) plan(site platspec.Site) ([]step, error) {
	var log diaglog.Log
	choices, err := site.Choose()
	log.Collect(err)
	if len(choices) == 0 && err == nil {
		log.Errorf(cmp.Or(site.Environment.Pos, site.Platform.Pos), "no BlueprintBinding applies in %s", site).
			Hint("add one, or widen the selectors of one")
	}
	served := map[string]bool{}
	for _, choice := range choices {
		served[choice.Capability] = true
	}

	var steps []step
	for _, choice := range choices {
		p, err := s.find(choice.Blueprint, site.Platform.IsRemote(choice.Blueprint))
		if err != nil {
			log.Fail(choice.Pos, err)
			continue
		}
		for _, required := range p.Info().Requires {
			if !served[required] {
				log.Errorf(choice.Pos, "blueprint %q requires the capability %q, which no binding serves in %s",
					choice.Blueprint.Name, required, site).Hint(site.WhyUnserved(required))
			}
		}
		steps = append(steps, step{choice, p})
	}
	if log.Failed() {
		return nil, log.Err()
	}
	return inOrder(steps)
}

// inOrder sorts as the operator does: a step joins a queue as soon as all that it requires have left it.
func inOrder(steps []step) ([]step, error) {
	var queue []step
	waitsFor := map[string]int{}
	dependents := map[string][]step{}
	for _, s := range steps {
		requires := s.provider.Info().Requires
		waitsFor[s.Capability] = len(requires)
		for _, required := range requires {
			dependents[required] = append(dependents[required], s)
		}
		if len(requires) == 0 {
			queue = append(queue, s)
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, dependent := range dependents[queue[i].Capability] {
			waitsFor[dependent.Capability]--
			if waitsFor[dependent.Capability] == 0 {
				queue = append(queue, dependent)
			}
		}
	}
	if len(queue) < len(steps) {
		return nil, cycleAmong(steps, waitsFor)
	}
	return queue, nil
}

// cycleAmong follows the requirements that are still waiting, until they lead back to one that it has passed.
func cycleAmong(steps []step, waitsFor map[string]int) error {
	byCapability := map[string]step{}
	var names []string
	for _, s := range steps {
		byCapability[s.Capability] = s
		names = append(names, s.Capability)
	}
	isWaiting := func(capability string) bool { return waitsFor[capability] > 0 }
	var path []string
	for {
		next := byCapability[names[slices.IndexFunc(names, isWaiting)]]
		if slices.Contains(path, next.Capability) {
			var log diaglog.Log
			log.Errorf(next.Pos, "these capabilities require each other: %s", hints.Cycle(path, next.Capability))
			return log.Err()
		}
		path = append(path, next.Capability)
		names = next.provider.Info().Requires
	}
}
