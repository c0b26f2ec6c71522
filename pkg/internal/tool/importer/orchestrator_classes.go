package importer

import (
	"maps"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
	"github.com/score-krm/score-krm/pkg/internal/spec/orchestrator"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// otherSpelling has the types that score-orchestrator's own files write in two ways.
var otherSpelling = map[string]string{"postgres": "postgresql", "postgresql": "postgres"}

func (c *configImporter) convertProvisioners() {
	c.checkUnique(c.spec.Get("provisioners"), "type")
	for i, provisioner := range c.Spec.Provisioners {
		written := c.spec.Get("provisioners").Items[i]
		c.checkUnique(written.Get("classes"), "name")
		subject := "type " + provisioner.Type
		serving := c.builtInFor(provisioner.Type)
		if serving == nil {
			c.lost(subject, "no built-in blueprint provides it, so its bindings refuse until you give them one")
		} else if provisioner.Provisioner != "" {
			c.lost("provisioner "+provisioner.Provisioner, "the blueprint "+serving.Name+" serves in its place")
		}
		if provisioner.Strategy != "" || !provisioner.Config.Absent() {
			c.lost(subject, "a provisioner's strategy and config")
		}
		types := c.spellingsOf(provisioner.Type)
		for _, class := range c.classesOf(provisioner, written) {
			binding := c.bindingFor(class, provisioner.Type, serving)
			for _, resourceType := range types {
				c.addBinding(binding, resourceType, class.Name, serving)
			}
		}
	}
}

// builtInFor returns the built-in blueprint that provides a type, or nil.
func (c *configImporter) builtInFor(resourceType string) *provider.Info {
	for _, name := range []string{resourceType, otherSpelling[resourceType]} {
		if serving := c.builtIns.Serving(name, score.DefaultClass); serving != nil {
			return serving.Info()
		}
	}
	return nil
}

// spellingsOf returns a type, and its other spelling unless that has a provisioner of its own.
func (c *configImporter) spellingsOf(resourceType string) []string {
	other := otherSpelling[resourceType]
	servesOther := func(p orchestrator.Provisioner) bool { return p.Type == other }
	if other == "" || slices.ContainsFunc(c.Spec.Provisioners, servesOther) {
		return []string{resourceType}
	}
	c.became("type "+other, "another name for "+resourceType)
	return []string{resourceType, other}
}

// classesOf returns the classes with the default params under their own, and one for a resource that names none.
func (c *configImporter) classesOf(provisioner orchestrator.Provisioner, written *document.Node) []orchestrator.Class {
	defaults := provisioner.Defaults
	classes := slices.Clone(provisioner.Classes)
	if len(classes) == 0 && defaults.Class != "" {
		classes = []orchestrator.Class{{Name: defaults.Class}}
	}
	var names []string
	for i, class := range classes {
		names = append(names, class.Name)
		classes[i].Parameters = defaults.Params
		if !class.Parameters.Absent() {
			classes[i].Parameters = document.Merge(defaults.Params, class.Parameters)
		}
	}
	unnamed := orchestrator.Class{Name: score.DefaultClass, Parameters: defaults.Params}
	if i := slices.Index(names, defaults.Class); i >= 0 {
		unnamed.Parameters = classes[i].Parameters
	} else if defaults.Class != "" {
		c.log.Errorf(written.Locate("defaults", "class"), "%s has no class %q", provisioner.Type, defaults.Class).
			Hint(hints.Choices(defaults.Class, names))
	}
	if !slices.Contains(names, score.DefaultClass) {
		return append(classes, unnamed)
	}
	if defaults.Class != "" && defaults.Class != score.DefaultClass {
		c.lost("type "+provisioner.Type, "defaults.class, since a resource that names no class has the class default")
	}
	return classes
}

// bindingFor returns the binding of a class, without its match. serving is nil if no built-in provides the type.
func (c *configImporter) bindingFor(
	class orchestrator.Class, resourceType string, serving *provider.Info,
) manifest.Object {
	if serving == nil {
		return manifest.Object{"refuse": "the platform team must give this binding a blueprint or outputs"}
	}
	subject := resourceType + " class " + class.Name
	c.became(subject, "a binding to the blueprint "+serving.Name)
	if !class.Constraints.Absent() {
		c.lost(subject, "constraints are not checked")
	}
	binding := manifest.Object{}
	for _, field := range c.entriesOf(class.Parameters, "parameters") {
		request := []string{"resources", "requests", field.Key}
		literal := options.Escape(field.Value).Value() // an Environment would take ${ for a placeholder
		switch {
		case accepts(serving.Params, field.Value, field.Key):
			binding.Set(literal, "params", field.Key)
		case accepts(serving.Settings, field.Value, field.Key):
			binding.Set(literal, "settings", field.Key)
		case accepts(serving.Settings, field.Value, request...):
			binding.Set(literal, append([]string{"settings"}, request...)...)
		default:
			c.lost(subject, "the parameter "+field.Key+" fits no param or setting of "+serving.Name)
		}
	}
	return binding
}

// accepts reports whether a type has a field at the path, for which the value is valid.
func accepts(t *shape.Type, value *document.Node, path ...string) bool {
	for _, name := range path {
		if t != nil {
			t = t.Field(name)
		}
	}
	return t != nil && !value.Absent() && t.Check(value, "") == nil
}

func (c *configImporter) addBinding(binding manifest.Object, resourceType, class string, serving *provider.Info) {
	binding = maps.Clone(binding)
	binding["match"] = map[string]any{"type": resourceType, "class": class}
	if serving != nil && serving.Provides.Resource != resourceType {
		binding["blueprint"] = serving.Name
	}
	c.addRule("bindings", binding)
}
