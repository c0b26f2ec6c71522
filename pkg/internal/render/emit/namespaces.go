package emit

import (
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/bind"
	"github.com/score-krm/score-krm/pkg/internal/render/link"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
)

// Namespaces lists those that the workloads and the rules for all workloads name.
func Namespaces(env *bind.Environment, workloads []link.Workload) []provider.Namespace {
	residents := map[string][]*link.Workload{env.Common.Namespace: nil}
	for i := range workloads {
		w := &workloads[i]
		residents[w.Namespace] = append(residents[w.Namespace], w)
	}
	delete(residents, "")
	var list []provider.Namespace
	for _, name := range manifest.Keys(residents) {
		namespace := provider.Namespace{
			Name:        name,
			PodSecurity: commonStandard(residents[name]),
			Teams:       teamsOf(residents[name]),
		}
		if len(residents[name]) == 0 && env.Common.Team != "" {
			namespace.Teams = []string{env.Common.Team}
		}
		list = append(list, namespace)
	}
	return list
}

// commonStandard returns the strictest Pod Security Standard that all the workloads meet.
func commonStandard(workloads []*link.Workload) string {
	for _, level := range []string{options.Privileged, options.Baseline} {
		hasLevel := func(w *link.Workload) bool { return w.Options.Security.PodSecurity == level }
		if slices.ContainsFunc(workloads, hasLevel) {
			return level
		}
	}
	return options.Restricted
}

func teamsOf(workloads []*link.Workload) []string {
	teams := map[string]bool{}
	for _, w := range workloads {
		teams[w.Options.Team] = true
	}
	delete(teams, "")
	return manifest.Keys(teams)
}

// byTeam sorts the namespaces by their team. Each must have one, for the settings at that position.
func byTeam(all []provider.Namespace, at diag.Position, log *diaglog.Log) map[string][]provider.Namespace {
	const message = "these settings use ${workload.team}, but "
	if len(all) == 0 {
		log.Errorf(at, message+"no namespace is known").
			Hint("add the Score files to the inputs, and set the option namespace in the Environment's defaults")
	}
	owned := map[string][]provider.Namespace{}
	for _, namespace := range all {
		switch len(namespace.Teams) {
		case 0:
			log.Errorf(at, message+"the namespace %q has no team", namespace.Name).
				Hint("set the option team for a workload there")
		case 1:
			owned[namespace.Teams[0]] = append(owned[namespace.Teams[0]], namespace)
		default:
			teams := strings.Join(namespace.Teams, ", ")
			log.Errorf(at, message+"the namespace %q has several: %s", namespace.Name, teams).
				Hint("give each team its own, as with namespace: ${workload.team}-${environment.name}")
		}
	}
	return owned
}
