package schemagen

import (
	"cmp"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/engine/catalog"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/spec/environment"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// Platform is what some inputs offer to Score files and to Environments.
type Platform struct {
	catalog *catalog.Catalog
	// bindings are those of all the Environments, since one Score file serves them all.
	bindings []*document.Node
}

// ReadPlatform takes the blueprints, the provisioners and the bindings of the inputs.
func ReadPlatform(inputs load.Inputs) (*Platform, error) {
	var log diaglog.Log
	blueprints, err := catalog.New(inputs.Blueprints)
	log.Collect(err)
	p := &Platform{catalog: blueprints.WithProvisioners(inputs.Provisioners)}
	roots := slices.Clone(inputs.Environments)
	for _, root := range inputs.Environments {
		for _, parent := range environment.Parents(root) {
			roots = append(roots, catalog.Environment(parent.Name))
		}
	}
	for _, root := range roots {
		p.bindings = append(p.bindings, root.Get("spec", "bindings").Elements()...)
	}
	return p, log.Err()
}

// KnowsPlatform reports whether the schema of that name depends on the platform.
func KnowsPlatform(name string) bool { return name == "score" || name == "environment" }

// JSON returns one of Names, with all that the platform adds to it. paths are where the platform was read.
func (p *Platform) JSON(name string, paths []string) []byte {
	schema := plainSchema(name)
	switch name {
	case "score":
		p.addResourceTypes(schema)
	case "environment":
		p.addBlueprints(schema)
	}
	schema[pathsKey] = paths
	return encode(schema)
}

// infos describes the providers that can be used, and not just extended.
func (p *Platform) infos() []*provider.Info {
	var infos []*provider.Info
	for _, each := range p.catalog.All() {
		if info := each.Info(); info.Role() != provider.BaseRole {
			infos = append(infos, info)
		}
	}
	return infos
}

func (p *Platform) named(name string) *provider.Info {
	infos := p.infos()
	if i := slices.IndexFunc(infos, func(info *provider.Info) bool { return info.Name == name }); i >= 0 {
		return infos[i]
	}
	return nil
}

// offer is all the ways in which one resource type is served.
type offer struct {
	providers []*provider.Info
	classes   []string
	// anyClass says that a provisioner serves it whatever its class.
	anyClass bool
	// defaulted are the params that a binding gives, so that a Score file need not.
	defaulted []string
}

func (o *offer) add(info *provider.Info) {
	if info != nil && !slices.Contains(o.providers, info) {
		o.providers = append(o.providers, info)
		o.classes = append(o.classes, info.Provides.Classes...)
	}
}

// offers returns what may serve each type, starting with what serves it when no binding says otherwise.
func (p *Platform) offers() map[string]*offer {
	offers := map[string]*offer{}
	of := func(resourceType string) *offer {
		offers[resourceType] = cmp.Or(offers[resourceType], &offer{})
		return offers[resourceType]
	}
	for _, info := range p.infos() {
		if resourceType := info.Provides.Resource; resourceType != "" {
			for _, class := range append([]string{""}, info.Provides.Classes...) {
				if serving := p.catalog.Serving(resourceType, class); serving != nil {
					of(resourceType).add(serving.Info())
				}
			}
		}
	}
	for _, provisioner := range p.catalog.Provisioners() {
		info := provisioner.Info()
		hasBlueprint := p.catalog.HasBlueprintFor(info.Provides.Resource)
		if info.Provides.Resource != "" && (!hasBlueprint || info.Provides.Classes != nil) {
			o := of(info.Provides.Resource)
			o.add(info)
			o.anyClass = o.anyClass || info.Provides.Classes == nil
		}
	}
	for _, binding := range p.bindings {
		if resourceType := binding.Lookup("match", "type"); resourceType != "" && binding.Get("refuse") == nil {
			o := of(resourceType)
			o.add(p.named(binding.Lookup("blueprint")))
			o.classes = append(o.classes, cmp.Or(binding.Lookup("match", "class"), score.DefaultClass))
			o.defaulted = append(o.defaulted, binding.Get("params").Keys()...)
		}
	}
	return offers
}

// choices is the schema of a name from a list, with what each one means.
func choices(descriptions map[string]string) jsonObject {
	names := manifest.Keys(descriptions)
	var described []string
	for _, name := range names {
		described = append(described, descriptions[name])
	}
	return jsonObject{"type": "string", "enum": names, "enumDescriptions": described}
}

// has is the condition that an object has that text at a path.
func has(path []string, text string) jsonObject {
	condition := jsonObject{"const": text}
	for _, step := range slices.Backward(path) {
		condition = jsonObject{"required": []string{step}, "properties": jsonObject{step: condition}}
	}
	return condition
}

// when applies the schemas of some fields to an object that has that text at a path.
func when(path []string, text string, fields jsonObject) jsonObject {
	return jsonObject{"if": map[string]any(has(path, text)), "then": jsonObject{"properties": fields}}
}
