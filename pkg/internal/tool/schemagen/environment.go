package schemagen

import (
	"maps"
	"net/url"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// addBlueprints teaches the Environment schema the blueprints' names, settings and params.
func (p *Platform) addBlueprints(schema jsonObject) {
	definitions := jsonObject{}
	settings := jsonObject{}
	servers := map[string]string{}
	addons := map[string]string{}
	var rules []any
	for _, info := range p.infos() {
		own := layerOf(info.Settings)
		own["description"] = info.Description
		definitions[info.Name] = own
		settings[info.Name] = settingsOf(info)
		if info.Provides.Addon != "" {
			addons[info.Name] = info.Description
		} else if info.Provides.Profile == "" {
			servers[info.Name] = info.Description
			definitions[info.Name+" params"] = layerOf(info.Params)
			rules = append(rules, when([]string{"blueprint"}, info.Name, bindingFields(info)))
		}
	}
	offers := p.offers()
	for _, resourceType := range manifest.Keys(offers) {
		if usual := p.catalog.Serving(resourceType, ""); usual != nil {
			rule := when([]string{"match", "type"}, resourceType, bindingFields(usual.Info()))
			others := []any{jsonObject{"required": []string{"blueprint"}}}
			for _, class := range offers[resourceType].classes {
				if p.catalog.Serving(resourceType, class) != usual {
					others = append(others, has([]string{"match", "class"}, class))
				}
			}
			rule.Map("if")["not"] = jsonObject{"anyOf": others} // those choose another provider
			rules = append(rules, rule)
		}
	}

	schema["definitions"] = definitions
	spec := schema.Map("properties", "spec", "properties")
	maps.Copy(spec.Map("settings"), jsonObject{"properties": settings, "additionalProperties": false})
	maps.Copy(spec.Map("addons", "items"), choices(addons))
	binding := spec.Map("bindings", "items")
	binding["allOf"] = rules
	maps.Copy(binding.Map("properties", "blueprint"), choices(servers))
}

func bindingFields(info *provider.Info) jsonObject {
	return jsonObject{"settings": settingsOf(info), "params": reference(info.Name + " params")}
}

func settingsOf(info *provider.Info) jsonObject { return reference(info.Name) }

func reference(definition string) jsonObject {
	pointer := strings.NewReplacer("~", "~0", "/", "~1").Replace(definition)
	return jsonObject{"$ref": "#/definitions/" + url.PathEscape(pointer)}
}

// layerOf is the schema of one of the layers that make up a value. Another layer may give what this one leaves out.
func layerOf(t *shape.Type) map[string]any {
	var optional func(schema map[string]any) map[string]any
	optional = func(schema map[string]any) map[string]any {
		delete(schema, "required")
		eachPart(schema, optional)
		return schema
	}
	schema := optional(t.JSONSchema())
	eachPart(schema, withPlaceholders)
	return schema
}
