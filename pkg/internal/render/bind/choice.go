package bind

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/engine/catalog"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/spec/environment"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// Choice is what serves one resource.
type Choice struct {
	// Binding is nil if none matches.
	Binding *environment.Binding
	// Provider is nil if nothing serves the resource.
	Provider provider.Provider
	// Err says why nothing does. It only becomes a problem if the render needs the resource.
	Err error
}

func (e *Environment) choose(w *Workload, key string) Choice {
	resource := w.Score.Resources[key]
	if resource.Type == "" || resource.Class == "" { // validation has refused what was written
		return Choice{Err: diaglog.ErrReported}
	}
	binding := e.Binding(resource, environment.User{Name: w.Name, Team: w.Options.Team, Labels: w.Labels})
	if resource.ID != "" { // all who share it must get the same
		binding = e.Binding(resource, environment.User{})
	}
	p := e.providerOf(binding, resource)
	if provisioner := e.provisionerFor(w, key, binding, p); provisioner != nil {
		return Choice{Binding: binding, Provider: provisioner}
	}
	var log diaglog.Log
	if binding != nil && binding.Refuse != "" {
		log.Errorf(w.ResourcePos(key),
			"resource %q: the Environment %q does not provide this %s", key, e.Name, resource.Type).
			Hint(binding.Refuse + "\nthat rule is at " + binding.Node.Pos.String())
	} else if p == nil {
		log.Errorf(w.ResourcePos(key, "type"), "resource %q has the unknown type %q", key, resource.Type).
			Hint(hints.Choices(resource.Type, e.types()) + "\n" + bindingExample(resource))
	} else if slip := e.misspeltBinding(resource, binding); slip != nil {
		log.Errorf(slip.Node.Locate("match", "type"),
			"this binds the type %q, so %s gets its default", slip.Match.Type, resource.Type).
			Hint(fmt.Sprintf("did you mean %q? If not, add a binding with match: {type: %[1]s}", resource.Type))
	} else if classes := e.classes(resource, binding, p); !slices.Contains(classes, resource.Class) {
		log.Errorf(w.ResourcePos(key, "class"),
			"no binding or blueprint offers the class %q of %s", resource.Class, resource.Type).
			Hint(hints.Choices(resource.Class, classes) + "\n" + bindingExample(resource))
	}
	if log.Failed() {
		return Choice{Binding: binding, Err: log.Err()}
	}
	return Choice{Binding: binding, Provider: p}
}

func (e *Environment) providerOf(binding *environment.Binding, resource score.Resource) provider.Provider {
	switch {
	case binding != nil && binding.Inline != nil:
		return e.inline[binding]
	case binding != nil && binding.Blueprint != "":
		named := e.getter(binding, resource.Params)(binding.Blueprint)
		return cmp.Or(named, e.provisionerNamed(binding.Blueprint, resource.Type))
	default:
		return e.Catalog.ServingFrom(e.getter(binding, resource.Params), resource.Type, resource.Class)
	}
}

// getter returns a function that finds a provider by name. That gives a built-in's core where the core knows
// all the params and settings that are written. binding and params may be nil.
func (e *Environment) getter(binding *environment.Binding, params *document.Node) func(string) provider.Provider {
	binding = cmp.Or(binding, &environment.Binding{})
	return func(name string) provider.Provider {
		written := catalog.Written{
			Params:   []*document.Node{params, binding.Params},
			Settings: []*document.Node{e.Settings[name], binding.Settings},
		}
		if core := e.Catalog.CoreFor(name, written); core != nil {
			return core
		}
		return e.Catalog.Get(name)
	}
}

// classes lists those that are named for this resource. A typo must not give production an empty database.
func (e *Environment) classes(resource score.Resource, matched *environment.Binding, p provider.Provider) []string {
	classes := append([]string{score.DefaultClass}, p.Info().Provides.Classes...)
	for _, binding := range e.Bindings {
		match := binding.Match
		meantForOthers := match.Class == resource.Class && matched == nil
		if match.Type == resource.Type && match.Class != "" && !meantForOthers {
			classes = append(classes, match.Class)
		}
	}
	return classes
}

func bindingExample(resource score.Resource) string {
	match := "type: " + resource.Type
	if resource.Class != score.DefaultClass {
		match += ", class: " + resource.Class
	}
	return "to provide it, add a binding to the Environment:\n" +
		"  bindings:\n" +
		"  - match: {" + match + "}\n" +
		"    outputs: {host: example.internal}   # or blueprint: NAME"
}
