package compose

import (
	"maps"
	"slices"
	"strconv"

	"github.com/score-krm/score-krm/pkg/internal/base/value"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// trigger has its text expanded. Which Secret holds each of its secrets is only known once the pod is built.
type trigger struct {
	provider.Trigger
	secrets map[string]value.Part
}

// triggers expands the option scaling.triggers.
func (c *composer) triggers() []trigger {
	var all []trigger
	for i, written := range c.Options.Scaling.Triggers {
		node := c.Options.Node.Get("scaling", "triggers", strconv.Itoa(i))
		connected, err := c.connect(written)
		c.log.Fail(node.Pos, err)
		if err == nil {
			all = append(all, c.expandTrigger(connected, node))
		}
	}
	return all
}

// publishTriggers shows add-ons the triggers, now that the pod has said where their secrets are.
func (c *composer) publishTriggers(triggers []trigger) {
	if len(triggers) == 0 {
		return
	}
	published := make([]provider.Trigger, len(triggers))
	for i, t := range triggers {
		for _, parameter := range manifest.Keys(t.secrets) {
			found := c.Pod.Secrets[t.secrets[parameter]]
			t.Secrets = append(t.Secrets, provider.TriggerSecret{
				Parameter: parameter, Name: found.Name, Key: found.Key, External: c.External[found.Name],
			})
		}
		published[i] = t.Trigger
	}
	c.publish(provider.Workload{Triggers: &published}, "triggers")
}

func secretsOf(triggers []trigger) []value.Part {
	var secrets []value.Part
	for _, t := range triggers {
		secrets = slices.AppendSeq(secrets, maps.Values(t.secrets))
	}
	return secrets
}
