package provider

import (
	"errors"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
)

// AddonsVariable computes the variable addons. By it a resource finds what an add-on makes, even in another render.
func (u Use) AddonsVariable() (any, error) {
	var log diaglog.Log
	addons := []any{}
	for _, addon := range u.Addons {
		addon.Surroundings = u.Surroundings
		// An add-on whose settings use the team runs for each team, and a workload sees its own team's.
		addon.Placeholders.Team = u.Placeholders.Team
		addon.Placeholders.TeamAt = u.Placeholders.TeamAt
		run := addon.Start()
		outputs := map[string]any{}
		for _, name := range addon.Provider.Info().Outputs {
			output, err := run.Output(name)
			if err == nil {
				outputs[name] = output
			} else if !errors.Is(err, ErrNoOutput) {
				log.Fail(addon.At, err)
				break
			}
		}
		addons = append(addons, AddonShape.Data(Addon{Name: addon.Name, Outputs: outputs}))
	}
	return addons, log.Err()
}
