package catalog

import (
	"maps"
	"reflect"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/engine/kro"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/crd"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// Catalog is every provider that a render can use. It is safe for concurrent use.
type Catalog struct {
	byName map[string]func() provider.Provider
	custom []provider.Provider
	kinds  *kinds.Set
	// own has the documents of custom.
	own          sources
	provisioners []Provisioner
}

// New compiles a team's Blueprints and kro definitions. Built-ins are compiled when first used.
func New(documents []*document.Node) (*Catalog, error) {
	c := &Catalog{byName: maps.Clone(builtIns())}
	var log diaglog.Log
	own, err := sourcesOf(documents)
	log.Collect(err)
	c.own = own
	for _, name := range manifest.Keys(own) {
		p, err := own.compile(own[name])
		log.Collect(err)
		c.custom = append(c.custom, p)
		c.byName[name] = func() provider.Provider { return p }
	}
	c.kinds, err = describedKinds(c.custom)
	log.Collect(err)
	return c, log.Err()
}

// describedKinds adds the providers' descriptions to the built-in ones. Two may describe one kind only if they agree.
func describedKinds(providers []provider.Provider) (*kinds.Set, error) {
	var log diaglog.Log
	var described []kinds.Kind
	var authors []*provider.Info
	for _, p := range providers {
		info := p.Info()
		for _, kind := range info.Kinds {
			sameType := func(other kinds.Kind) bool { return other.Group == kind.Group && other.Kind == kind.Kind }
			i := slices.IndexFunc(described, sameType)
			if i < 0 {
				described = append(described, kind)
				authors = append(authors, info)
			} else if !reflect.DeepEqual(described[i], kind) {
				log.Errorf(info.Pos, "the kind %s is described twice, in different ways", kind.Kind).
					Hint("the other description is in the blueprint at " + authors[i].Pos.String())
			}
		}
	}
	return kinds.BuiltIn().With(described...), log.Err()
}

// Kinds returns the built-in descriptions of kinds, with those of the team's providers.
func (c *Catalog) Kinds() *kinds.Set { return c.kinds }

// WithDefinitions returns the catalog with the CustomResourceDefinitions of the inputs among its kinds.
func (c *Catalog) WithDefinitions(definitions crd.Set) *Catalog {
	larger := *c
	larger.kinds = c.kinds.WithDefinitions(definitions)
	return &larger
}

// Get returns the provider of that name, or nil.
func (c *Catalog) Get(name string) provider.Provider {
	if get := c.byName[name]; get != nil {
		return get()
	}
	return nil
}

// OptionOf returns the option that a built-in add-on acts on. It is "" for any other provider.
func (c *Catalog) OptionOf(name string) string {
	if c.isCustom(name) {
		return ""
	}
	return optionOf(name)
}

// isCustom reports whether a team's own provider has the name.
func (c *Catalog) isCustom(name string) bool {
	return slices.ContainsFunc(c.custom, func(p provider.Provider) bool { return p.Info().Name == name })
}

// Names lists every provider.
func (c *Catalog) Names() []string { return manifest.Keys(c.byName) }

// All returns every provider: the blueprints in order of name, and then the provisioners.
func (c *Catalog) All() []provider.Provider {
	var all []provider.Provider
	for _, name := range c.Names() {
		all = append(all, c.Get(name))
	}
	for _, p := range c.provisioners {
		all = append(all, p)
	}
	return all
}

// Custom returns the providers that came with the inputs, in order of name.
func (c *Catalog) Custom() []provider.Provider { return c.custom }

// Instances finds the objects that use a provider directly, with no Score file.
func (c *Catalog) Instances(objects []*document.Node) ([]provider.Instance, error) {
	return kro.Instances(c.custom, objects)
}

// Serving returns the provider for a resource that no binding names one for, or nil. It prefers a team's own
// that knows the class, then the one named after the type, and then a team's only one for the type.
func (c *Catalog) Serving(resourceType, class string) provider.Provider {
	return c.ServingFrom(c.Get, resourceType, class)
}

// ServingFrom is Serving with another way to get a provider by its name.
func (c *Catalog) ServingFrom(get func(name string) provider.Provider, resourceType, class string) provider.Provider {
	var offers []provider.Provider
	for _, p := range c.custom {
		provides := p.Info().Provides
		if provides.Resource != resourceType {
			continue
		}
		if slices.Contains(provides.Classes, class) {
			return p
		}
		offers = append(offers, p)
	}
	for _, name := range []string{resourceType, defaultBlueprint(resourceType)} {
		if p := get(name); p != nil && p.Info().Provides.Resource == resourceType {
			return p
		}
	}
	if len(offers) == 1 {
		return offers[0]
	}
	return nil
}

// Profile returns the provider of a profile, or nil.
func (c *Catalog) Profile(name string) provider.Provider {
	for _, p := range c.custom {
		if p.Info().Provides.Profile == name {
			return p
		}
	}
	if p := c.Get(name); p != nil && p.Info().Provides.Profile == name {
		return p
	}
	return nil
}

// Provided lists what the providers serve in one role. It compiles them all, so it is for hints.
func (c *Catalog) Provided(role func(provider.Provides) string) []string {
	var provided []string
	for _, name := range c.Names() {
		if offer := role(c.Get(name).Info().Provides); offer != "" {
			provided = append(provided, offer)
		}
	}
	return provided
}
