package platspec

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
)

// Site is a Platform in one of its environments.
type Site struct {
	Platform *Platform
	// Environment has no name if the Platform has none.
	Environment Resource[EnvironmentSpec]
	// Clusters are those of the environment.
	Clusters []Resource[ClusterSpec]
}

// Sites returns one for each environment. A Platform without any has one all the same.
func (p *Platform) Sites() []Site {
	if len(p.Environments) == 0 {
		return []Site{{Platform: p}}
	}
	clusters := map[string][]Resource[ClusterSpec]{}
	for _, cluster := range p.Clusters {
		if reference := cluster.Spec.EnvironmentRef; reference != nil {
			clusters[reference.Name] = append(clusters[reference.Name], cluster)
		}
	}
	sites := make([]Site, len(p.Environments))
	for i, environment := range p.Environments {
		sites[i] = Site{p, environment, clusters[environment.Name]}
	}
	return sites
}

func (s Site) String() string {
	if s.Environment.Name == "" {
		return s.Platform.String()
	}
	return fmt.Sprintf("environment %q", s.Environment.Name)
}

// mismatch says why a binding does not apply here, or returns "" if it does.
func (s Site) mismatch(b Binding) string {
	selectors := b.Spec.Selectors
	switch {
	case s.Environment.Name == "": // the operator then ignores selectors
		return ""
	case !selectors.Environment.picks(s.Environment.Labels):
		return "its environmentSelector needs " + selectors.Environment.String()
	case !s.hasCluster(selectors.Cluster):
		return "its clusterSelector needs a cluster with " + selectors.Cluster.String()
	case !s.hasCluster(selectors.Location):
		return "its locationSelector needs a cluster with " + selectors.Location.String()
	}
	return ""
}

func (s Site) hasCluster(selector Selector) bool {
	picked := func(cluster Resource[ClusterSpec]) bool { return selector.picks(cluster.Labels) }
	return len(selector.MatchLabels) == 0 || slices.ContainsFunc(s.Clusters, picked)
}

// Choice is the mapping that serves a capability.
type Choice struct {
	Mapping
	Binding Binding
	// Losers are the other bindings that map the capability.
	Losers []Loser
}

// Loser is a binding that was not chosen, and why.
type Loser struct {
	Binding Meta
	Reason  string
}

// Orphans reports whether the objects should outlive the binding.
func (c Choice) Orphans(p *Platform) bool {
	return cmp.Or(c.Binding.Spec.DeletionPolicy, p.Spec.DeletionPolicy) == "Orphan"
}

// Choose returns the winner of each capability, in the order in which the bindings that apply first name them.
// The lowest precedence wins, and on a tie the binding whose name sorts first.
func (s Site) Choose() ([]Choice, error) {
	var choices []Choice
	index := map[string]int{}
	for _, binding := range s.Platform.Bindings {
		if s.mismatch(binding) != "" {
			continue
		}
		for _, mapping := range binding.Mappings {
			i, seen := index[mapping.Capability]
			if !seen {
				index[mapping.Capability] = len(choices)
				choices = append(choices, Choice{Mapping: mapping, Binding: binding})
			} else if binding.Spec.Precedence < choices[i].Binding.Spec.Precedence {
				choices[i] = Choice{Mapping: mapping, Binding: binding}
			}
		}
	}
	for _, binding := range s.Platform.Bindings {
		for _, mapping := range binding.Mappings {
			if i, served := index[mapping.Capability]; served && choices[i].Binding.Name != binding.Name {
				loser := Loser{binding.Meta, s.whyLost(binding, choices[i].Binding)}
				choices[i].Losers = append(choices[i].Losers, loser)
			}
		}
	}
	return choices, s.checkRequired(index)
}

func (s Site) whyLost(loser, winner Binding) string {
	if reason := s.mismatch(loser); reason != "" {
		return reason
	}
	if loser.Spec.Precedence == winner.Spec.Precedence {
		return "it has the same precedence, and its name sorts later"
	}
	return fmt.Sprintf("its precedence is %d, and the lowest wins", loser.Spec.Precedence)
}

// checkRequired reports each capability that the Platform requires, and that is not served here.
func (s Site) checkRequired(served map[string]int) error {
	var log diaglog.Log
	for i, capability := range s.Platform.Spec.Requirements.Capabilities {
		if _, ok := served[capability]; !ok {
			at := s.Platform.Node.Locate("spec", "requirements", "capabilities", strconv.Itoa(i))
			log.Errorf(at, "no binding serves the capability %q in %s", capability, s).Hint(s.WhyUnserved(capability))
		}
	}
	return log.Err()
}

// WhyUnserved returns the hint for a capability that no binding serves here.
func (s Site) WhyUnserved(capability string) string {
	var mapped []string
	for _, binding := range s.Platform.Bindings {
		for _, mapping := range binding.Mappings {
			if mapping.Capability == capability {
				return fmt.Sprintf("%s maps it, but %s", binding.Meta, s.mismatch(binding))
			}
			mapped = append(mapped, mapping.Capability)
		}
	}
	return hints.Suggest(capability, mapped)
}
