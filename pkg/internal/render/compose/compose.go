// Package compose is the stage that puts one workload's pod together, from its Score file,
// its resources' outputs, and what its resources and the add-ons contribute.
package compose

import (
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/value"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/render/bind"
	"github.com/score-krm/score-krm/pkg/internal/render/kubefields"
	"github.com/score-krm/score-krm/pkg/internal/render/link"
	"github.com/score-krm/score-krm/pkg/internal/render/placeholder"
	"github.com/score-krm/score-krm/pkg/internal/render/pod"
	"github.com/score-krm/score-krm/pkg/internal/spec/environment"
)

// Workload is a linked workload with its pod. Its Variable is now complete, and its Usage includes the pod's.
type Workload struct {
	link.Workload
	Pod pod.Pod
	// Addons are those that apply to it.
	Addons []provider.Provider
	// Contributions come from its resources and then from the add-ons.
	Contributions []provider.Contribution
	// Fields are what the option kubernetes and the contributions say under Kubernetes' own names.
	Fields kubefields.Sources
	// CustomPod says that a team has written some of the pod's spec, in a blueprint or under kubernetes.
	CustomPod bool
	// External has the names that the pod may refer to although this render does not make them.
	External map[string]bool
}

// Options are the choices of the job that reach the pod.
type Options struct {
	// Images replace the containers' own, by container name.
	Images map[string]string
	// Kustomize says that the output passes through kustomize.
	Kustomize bool
}

// composer fills in one Workload.
type composer struct {
	Workload
	env      *bind.Environment
	expander *placeholder.Expander
	log      diaglog.Log
}

// Compose builds the pod of a usable workload. After an error it carries on, to find the others.
func Compose(linked link.Workload, env *bind.Environment, choices Options) Workload {
	c := &composer{Workload: Workload{Workload: linked, External: map[string]bool{}}, env: env}
	c.log.Add(linked.Problems)
	c.startExpanding(linked.Usage)
	for _, r := range c.Contributors {
		c.accept(r.Contribution, r.Provider, r.External)
	}

	mounts, volumes := c.mounts()
	c.publish(provider.Workload{
		Callers:    &c.Callers,
		Routes:     &c.Routes,
		Volumes:    &volumes,
		Wave:       &c.Wave,
		LastWave:   &c.LastWave,
		Containers: new(pod.Facts(c.Score, c.Options.Platform)),
	}, "callers", "routes", "volumes", "containers", "wave", "lastWave")

	c.runAddons()
	c.gatherFields()
	c.publish(c.traffic(), "calls", "admits", "servicePorts")

	// A resource that a volume's source has read is run again, so that its other outputs see what was published since.
	c.startExpanding(c.expander.Usage())
	triggers := c.triggers()
	c.buildPod(mounts, secretsOf(triggers), choices)
	c.publish(provider.Workload{
		PodTemplate: map[string]any(c.Pod.Template),
		Claims:      append([]any{}, c.Pod.Claims...),
	}, "podTemplate", "claims")
	if c.HandsOver() {
		c.publish(provider.Workload{Score: c.completedScore()}, "score")
	}

	c.Usage = c.expander.Usage()
	c.noteExternalSecrets()
	c.publishTriggers(triggers)
	c.Problems = c.log.List()
	return c.Workload
}

func (c *composer) startExpanding(earlier placeholder.Usage) {
	c.expander = placeholder.New(c.Score, c.env.Name, c.find, earlier)
	c.expander.Output = c.env.Surroundings.Budget.Output
}

// publish adds the named fields to the variable workload.
func (c *composer) publish(known provider.Workload, fields ...string) {
	c.Variable = provider.WithWorkloadFields(c.Variable, known, fields...)
}

// find gives placeholders a resource, which sees the workload as it is known by now.
func (c *composer) find(key string) (provider.Use, error) {
	if c.HandsOver() {
		return provider.Use{}, placeholder.ErrKeep
	}
	use := c.Needs[key].Use
	if use == nil {
		return provider.Use{}, diaglog.ErrReported
	}
	return use.For(c.Variable), nil
}

func (c *composer) buildPod(mounts []pod.Mount, secrets []value.Part, choices Options) {
	built, problems := pod.Build(pod.Input{
		Workload:      c.Score,
		Options:       c.Options,
		Labels:        c.Labels,
		Images:        choices.Images,
		Mounts:        mounts,
		Contributions: c.Contributions,
		Fields:        c.Fields,
		Secrets:       secrets,
		Expand:        c.expander.Text,
		ReadSource:    c.ReadSource,
		Store:         func() (environment.SecretStore, error) { return c.env.Store(c.Placeholders) },
		WithoutStore:  c.env.WithoutStore(),
		Kustomize:     choices.Kustomize,
	})
	c.Pod = built
	for _, secret := range built.HandMade {
		c.External[secret.Name] = true
	}
	c.log.Add(problems)
}
