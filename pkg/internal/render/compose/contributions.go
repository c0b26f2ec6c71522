package compose

import (
	"fmt"

	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/render/kubefields"
)

// runAddons finds the add-ons that apply, and takes what they contribute.
func (c *composer) runAddons() {
	for _, addon := range c.env.Addons(c.Options.Node) {
		if addon.Info().Provides.Addon == provider.WorkloadAddon {
			c.log.Fail(addon.Info().Pos, c.runAddon(addon))
		}
	}
}

func (c *composer) runAddon(addon provider.Provider) error {
	use := c.env.UseFor(c.Bound(), addon)
	run := use.Start()
	if included, err := run.Included(); err != nil || !included {
		return err
	}
	contribution, err := run.Contribution()
	if err != nil {
		return err
	}
	// Resolve and Link are over, so these would come too late.
	if contribution.Volume != nil || contribution.Route != nil || contribution.Options != nil ||
		contribution.CallsWorkloads() {
		return fmt.Errorf("add-on %q contributes a volume, a route, options or a call to a workload, "+
			"which only a resource can", addon.Info().Name)
	}
	c.accept(contribution, addon, !addon.Info().SelfContained(use.Kinds))
	c.Addons = append(c.Addons, addon)
	return nil
}

// accept takes a contribution. external says that what it names may be made elsewhere.
func (c *composer) accept(contribution provider.Contribution, from provider.Provider, external bool) {
	c.Contributions = append(c.Contributions, contribution)
	if from.Info().Custom && (contribution.Pod != nil || contribution.Volume != nil) {
		c.CustomPod = true
	}
	if !external {
		return
	}
	c.noteExternal(contribution.Pod)
	c.noteExternal(contribution.Variables)
	if contribution.Volume != nil {
		c.noteExternal(contribution.Volume.Source)
	}
}

// gatherFields also notes what the fields name, since nothing says that this render makes it.
func (c *composer) gatherFields() {
	var err error
	c.Fields, err = kubefields.Gather(c.Contributions, c.Options.KubernetesLayers)
	c.log.Collect(err)
	c.CustomPod = c.CustomPod || len(c.Fields) > 0
	for _, name := range c.Fields.Names() {
		c.External[name] = true
	}
}
