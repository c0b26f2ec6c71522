package bind

import (
	"maps"

	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// makeVariable decides the labels, and makes the variable workload as far as it is known before any resource is.
func (b *binder) makeVariable() {
	selector := b.Options.Selector
	if len(selector) == 0 {
		selector = map[string]string{manifest.NameLabel: b.Name}
	}
	b.Labels = map[string]string{manifest.NameLabel: b.Name, manifest.ManagedByLabel: manifest.Manager}
	maps.Copy(b.Labels, b.Options.Labels)
	b.requireLabels(selector)
	b.requireLabels(map[string]string{manifest.WorkloadLabel: b.Name})

	profile := b.Profile.Info()
	variable := provider.Workload{
		Name:      b.Name,
		Namespace: b.Namespace,
		Team:      b.Options.Team,
		Labels:    b.Labels,
		Selector:  selector,
		Ports:     b.Score.Ports(),
		Platform:  b.Options.Data,
		Isolated:  b.Options.Security.Isolated(),
		Resources: b.declaredResources(),
		Profile: provider.Profile{
			Name:           b.Options.Profile,
			Controller:     profile.Controller,
			ClaimTemplates: profile.ClaimTemplates,
			Routing:        profile.Routing,
		},
	}
	if !profile.Provisioning {
		variable.Score = b.Score.Node.Value()
	}
	b.Variable = provider.WorkloadShape.Data(variable)
}

func (b *binder) publishAddress() {
	b.Variable = provider.WithWorkloadFields(b.Variable, provider.Workload{Address: &b.Address}, "address")
}

// requireLabels adds labels that something selects the pods by. The option labels cannot change them.
func (b *binder) requireLabels(required map[string]string) {
	for key, text := range required {
		if other, set := b.Options.Labels[key]; set && other != text {
			b.log.Errorf(b.OptionPos("labels", key), "the label %s selects the pods, so it must be %q", key, text).
				Hint("remove the label, or change the option selector")
		}
		b.Labels[key] = text
	}
}

func (b *binder) declaredResources() []provider.Declared {
	var all []provider.Declared
	for _, key := range manifest.Keys(b.Score.Resources) {
		r := b.Score.Resources[key]
		declared := provider.Declared{Key: key, Type: r.Type, Class: r.Class, ID: r.ID, Params: map[string]any{}}
		if !r.Params.Absent() {
			declared.Params = r.Params.Value()
		}
		all = append(all, declared)
	}
	return all
}
