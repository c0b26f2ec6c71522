package schemagen

import (
	"maps"
	"reflect"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// addResourceTypes teaches the Score schema each type's classes and params.
func (p *Platform) addResourceTypes(schema jsonObject) {
	offers := p.offers()
	descriptions := map[string]string{}
	var rules []any
	for _, resourceType := range manifest.Keys(offers) {
		o := offers[resourceType]
		descriptions[resourceType] = "Made elsewhere. A binding gives its outputs."
		fields := jsonObject{}
		if len(o.providers) > 0 {
			descriptions[resourceType] = o.providers[0].Description
			fields["params"] = o.params()
		}
		if !o.anyClass {
			classes := append(slices.Clone(o.classes), score.DefaultClass)
			fields["class"] = jsonObject{"enum": slices.Compact(slices.Sorted(slices.Values(classes)))}
		}
		rules = append(rules, when([]string{"type"}, resourceType, fields))
	}
	resource := schema.Map("properties", "resources", "additionalProperties")
	resource["allOf"] = rules
	maps.Copy(resource.Map("properties", "type"), choices(descriptions))
	resource.Map("properties", "class")["type"] = "string" // or editors would offer true and false
}

// params allows what any of the providers takes, and requires what all of them do.
func (o *offer) params() jsonObject {
	forms := map[string][]any{}
	timesRequired := map[string]int{}
	open := false
	for _, info := range o.providers {
		open = open || info.Params.Open || info.Params.Elem != nil
		for _, field := range info.Params.Fields {
			form := withPlaceholders(field.JSONSchema())
			if !slices.ContainsFunc(forms[field.Name], func(other any) bool { return reflect.DeepEqual(other, form) }) {
				forms[field.Name] = append(forms[field.Name], form)
			}
			if field.Required && field.Default == nil && !slices.Contains(o.defaulted, field.Name) {
				timesRequired[field.Name]++
			}
		}
	}
	properties := jsonObject{}
	required := []string{}
	for _, name := range manifest.Keys(forms) {
		properties[name] = forms[name][0]
		if len(forms[name]) > 1 {
			description := jsonObject(forms[name][0].(map[string]any)).Text("description")
			properties[name] = jsonObject{"description": description, "anyOf": forms[name]}
		}
		if timesRequired[name] == len(o.providers) {
			required = append(required, name)
		}
	}
	return jsonObject{"properties": properties, "required": required, "additionalProperties": open}
}
