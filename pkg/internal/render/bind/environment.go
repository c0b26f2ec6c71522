// Package bind is the stage that looks at each workload alone. It decides the workload's options,
// its profile, and what serves each of its resources.
package bind

import (
	"cmp"
	"slices"
	"strconv"
	"sync"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/engine/catalog"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/spec/environment"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// Environment is an Environment whose names of blueprints have been looked up and checked.
type Environment struct {
	*environment.Environment
	Catalog *catalog.Catalog
	// Common are the options that the rules for all workloads give.
	Common       options.Platform
	Surroundings *provider.Surroundings
	// Problems are its warnings.
	Problems diag.List

	// addons are those that always run, and then those that the Environment lists.
	addons []addon
	// namespace wins over every layer of options, if it is set.
	namespace *document.Node
	// inline serves the bindings that give outputs in place of a blueprint.
	inline map[*environment.Binding]provider.Provider
	// types lists the resource types that something serves here.
	types func() []string
}

// NewEnvironment checks what the Environment says about blueprints, whether a workload uses them or not.
// objects are the other objects among the inputs, which blueprints may read.
func NewEnvironment(
	env *environment.Environment, providers *catalog.Catalog, namespace *document.Node, objects []*document.Node,
) (*Environment, error) {
	if env.WithoutStore() {
		var err error
		providers, err = providers.WithoutStore()
		if err != nil {
			return nil, err
		}
	}
	e := &Environment{
		Environment: env,
		Catalog:     providers,
		namespace:   namespace,
		inline:      map[*environment.Binding]provider.Provider{},
	}
	e.types = sync.OnceValue(e.findTypes)
	var log diaglog.Log
	for _, field := range env.Node.Get("settings").Entries() {
		if p := e.named(field.Key, field.Pos, "settings", &log); p != nil {
			log.Collect(p.Info().Settings.Check(field.Value, "settings."+field.Key))
			log.Add(p.Info().Settings.Blanks(field.Value, "settings."+field.Key))
		}
	}
	for i := range env.Bindings {
		e.readBinding(&env.Bindings[i], &log)
		e.checkClass(&env.Bindings[i], &log)
	}
	for _, override := range env.Node.Get("overrides").Elements() {
		e.checkProfile(override, &log)
	}
	for _, name := range catalog.Always() {
		e.addAddon(name, nil, &log)
	}
	for i, name := range env.Addons {
		e.addAddon(name, env.Node.Get("addons", strconv.Itoa(i)), &log)
	}
	if log.Failed() {
		return nil, log.Err()
	}
	// Options that use ${workload.name} fail here, and are left out: no workload is known yet.
	// Any real fault comes up again for each workload.
	common, _ := options.Resolve(e.withNamespace(env.ForAll()), env.Placeholders(), "", nil)
	e.Common = common.Platform
	e.Problems = log.List()
	e.Surroundings = e.surroundings(objects)
	return e, nil
}

func (e *Environment) surroundings(objects []*document.Node) *provider.Surroundings {
	var definitions map[kinds.Type]provider.Provider
	if e.ExpandInstances {
		definitions = provider.ByInstanceType(e.Catalog.Custom())
	}
	return &provider.Surroundings{
		Environment: provider.EnvironmentShape.Data(provider.Environment{
			Name:            e.Name,
			Domain:          e.Domain,
			KeepData:        e.KeepData,
			Values:          e.Data,
			ExternalSecrets: e.ExternalSecrets(),
			PodSecurity:     e.Common.Security.PodSecurity,
		}),
		KeepData:        e.KeepData,
		ConsumerCluster: e.ConsumerCluster,
		Definitions:     definitions,
		Cluster:         manifest.NewCluster(func() []manifest.Object { return clusterObjects(objects) }),
		Kinds:           e.Catalog.Kinds(),
		Addons:          e.addonsWithOutputs(),
		SecretStore:     e.StoreVariable,
	}
}

// clusterObjects leaves out our earlier output that lies among the inputs, unless it was read from a cluster.
func clusterObjects(nodes []*document.Node) []manifest.Object {
	var objects []manifest.Object
	for _, node := range nodes {
		ours := node.Lookup("metadata", "labels", manifest.ManagedByLabel) == manifest.Manager
		if fields, ok := node.Value().(map[string]any); ok && (!ours || manifest.Object(fields).IsLive()) {
			objects = append(objects, fields)
		}
	}
	return objects
}

func (e *Environment) withNamespace(layers []options.Layer) []options.Layer {
	if e.namespace == nil {
		return layers
	}
	var empty *document.Node
	return append(slices.Clip(layers), options.Layer{Node: empty.With(e.namespace, "namespace"), ForAll: true})
}

// named returns a provider that the Environment names, or logs that there is none.
func (e *Environment) named(name string, at diag.Position, where string, log *diaglog.Log) provider.Provider {
	p := cmp.Or(e.getter(nil, nil)(name), e.provisionerNamed(name, ""))
	if p == nil {
		known := e.Catalog.Names()
		for _, provisioner := range e.Catalog.Provisioners() {
			known = append(known, provisioner.Info().Name)
		}
		log.Errorf(at, "%s names the blueprint %q, and there is none", where, name).Hint(hints.Suggest(name, known))
	}
	return p
}

func (e *Environment) readBinding(binding *environment.Binding, log *diaglog.Log) {
	if binding.Refuse != "" {
		return
	}
	if binding.Inline != nil {
		p, err := catalog.ForBinding(binding)
		log.Collect(err)
		e.inline[binding] = p
		return
	}
	at := binding.Node.Locate("blueprint")
	match := binding.Match
	p := e.providerOf(binding, score.Resource{Type: match.Type, Class: match.Class})
	if p == nil && binding.Blueprint == "" {
		p = e.provisionerOfType(match.Type)
	}
	if p == nil && binding.Blueprint != "" {
		p = e.named(binding.Blueprint, at, "a binding", log)
	} else if p == nil {
		log.Errorf(binding.Node.Locate("match", "type"), "no blueprint serves the type %q", match.Type).
			Hint(hints.Suggest(match.Type, e.types()) + "\nor give the binding a blueprint, or outputs")
	}
	if p == nil {
		return
	}
	info := p.Info()
	if info.Provides.Resource == "" && info.Instance == nil {
		log.Errorf(at, "blueprint %q is a %s, so it cannot serve a resource", info.Name, info.Role())
		return
	}
	log.Collect(info.Params.Check(binding.Params, "params"))
	log.Collect(info.Settings.Check(binding.Settings, "settings"))
	log.Add(info.Params.Blanks(binding.Params, "params"))
	log.Add(info.Settings.Blanks(binding.Settings, "settings"))
}

func (e *Environment) findTypes() []string {
	types := e.Catalog.Provided(func(provides provider.Provides) string { return provides.Resource })
	for _, p := range e.Catalog.Provisioners() {
		types = append(types, p.Info().Provides.Resource)
	}
	for _, binding := range e.Bindings {
		if binding.Inline != nil || binding.Blueprint != "" {
			types = append(types, binding.Match.Type)
		}
	}
	return types
}

// charge counts a part of the Environment that one more workload is about to copy.
// It reports whether the render is still within its budget.
func (e *Environment) charge(part *document.Node) bool {
	output := e.Surroundings.Budget.Output
	return !output.Exhausted() && output.Spend(part.Size(limit.BytesPerValue))
}
