package emit

import (
	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/bind"
	"github.com/score-krm/score-krm/pkg/internal/render/link"
)

// EnvironmentAddons makes the objects of the add-ons that run once.
func EnvironmentAddons(env *bind.Environment, workloads []link.Workload) ([]Part, diag.List) {
	all := Namespaces(env, workloads)
	var log diaglog.Log
	var parts []Part
	for _, addon := range env.Addons(nil) {
		if addon.Info().Provides.Addon != provider.EnvironmentAddon {
			continue
		}
		for _, use := range usesOf(env, addon, all, &log) {
			if part := runAddon(use, use.Start(), &log); part.Use != nil {
				parts = append(parts, part)
			}
		}
	}
	stampManager(parts...)
	return parts, log.List()
}

// usesOf returns one use for all the namespaces, or one for each team's if the settings use ${workload.team}.
func usesOf(env *bind.Environment, addon provider.Provider, all []provider.Namespace, log *diaglog.Log) []provider.Use {
	name := addon.Info().Name
	use := env.UseOfAddon(addon)
	if !use.Placeholders.DependsOnTeam(use.Written.Settings) {
		return []provider.Use{withNamespaces(use, all)}
	}
	owned := byTeam(all, env.Node.Locate("settings", name), log)
	var uses []provider.Use
	for _, team := range manifest.Keys(owned) {
		use.Placeholders.Team = team
		uses = append(uses, withNamespaces(use, owned[team]))
	}
	return uses
}

func withNamespaces(use provider.Use, namespaces []provider.Namespace) provider.Use {
	return use.WithEnvironmentFields(provider.Environment{Namespaces: &namespaces}, "namespaces")
}

// runAddon returns a part with no Use if the add-on is not included, or fails a check.
func runAddon(use provider.Use, started provider.Run, log *diaglog.Log) Part {
	included, err := started.Included()
	log.Collect(err)
	if err != nil || !included || !passesChecks(started, log) {
		return Part{}
	}
	part, err := run(use, started)
	log.Collect(err)
	if len(use.Provider.Info().Outputs) > 0 {
		pinForOutputs(part)
	}
	return part
}

// pinForOutputs keeps overlays from moving what resources, perhaps of other renders, find by an add-on's outputs.
func pinForOutputs(part Part) {
	for i := range part.Drafts {
		draft := &part.Drafts[i]
		draft.NamePin = "resources find it by the outputs of " + draft.Subject
		if draft.ID().Namespace != "" {
			draft.NamespacePin = draft.NamePin
		}
	}
}

func passesChecks(started provider.Run, log *diaglog.Log) bool {
	warnings, err := started.Check()
	log.Add(warnings)
	log.Collect(err)
	return err == nil
}
