package crd

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// decoder copies an object as a server reads it: with defaults, and without nulls and unknown fields.
type decoder struct{ faults []Fault }

// commonFields are in every object, whatever its schema says.
var commonFields = []string{"apiVersion", "kind", "metadata"}

func (d *decoder) value(data any, schema *spec.Schema, path []string) any {
	if schema == nil {
		return data
	}
	if data == nil && !schema.Nullable && schema.Default != nil {
		data = defaultOf(schema)
	}
	switch data := data.(type) {
	case map[string]any:
		if len(schema.Type) == 0 || schema.Type.Contains("object") { // or else the validator reports the type
			return d.fields(data, schema, path)
		}
	case []any:
		return d.items(data, schema, path)
	}
	return data
}

func (d *decoder) fields(written map[string]any, schema *spec.Schema, path []string) map[string]any {
	fields := maps.Clone(written)
	for name, property := range schema.Properties {
		if _, has := fields[name]; !has && property.Default != nil {
			fields[name] = defaultOf(&property)
		}
	}
	isObject := len(path) == 0 || marked(schema, embedded)
	keepsUnknown := marked(schema, preserveUnknown) ||
		(schema.AdditionalProperties != nil && schema.AdditionalProperties.Allows)
	for _, name := range manifest.Keys(fields) {
		inner := entrySchema(schema)
		if property, declared := schema.Properties[name]; declared {
			inner = &property
		}
		innerPath := append(slices.Clip(path), name)
		switch {
		case isObject && slices.Contains(commonFields, name), inner == nil && keepsUnknown:
			continue
		case inner == nil:
			d.faults = append(d.faults, Fault{
				Path:    innerPath,
				Message: fmt.Sprintf("%s has no field %q", pathName(path), name),
				Hint:    hints.SuggestKey(name, schema.Properties),
			})
			delete(fields, name)
		case fields[name] == nil && !inner.Nullable && inner.Default == nil:
			delete(fields, name)
		default:
			fields[name] = d.value(fields[name], inner, innerPath)
		}
	}
	return fields
}

func (d *decoder) items(written []any, schema *spec.Schema, path []string) []any {
	items := make([]any, len(written))
	seen := map[string]bool{}
	for i, item := range written {
		itemPath := append(slices.Clip(path), strconv.Itoa(i))
		items[i] = d.value(item, itemSchema(schema), itemPath)
		key := keyOf(items[i], schema)
		if key != "" && seen[key] {
			message := fmt.Sprintf("%s has %s twice", pathName(path), key)
			d.faults = append(d.faults, Fault{Path: itemPath, Message: message})
		}
		seen[key] = true
	}
	return items
}

// keyOf returns what must differ between the items of a list, or "" if they may repeat.
func keyOf(item any, list *spec.Schema) string {
	switch list.Extensions[listType] {
	case "set":
		return manifest.JSON(item)
	case "map":
		fields, _ := item.(map[string]any)
		names, _ := list.Extensions.GetStringSlice(listMapKeys)
		key := map[string]any{}
		for _, name := range names {
			key[name] = fields[name]
		}
		return manifest.JSON(key)
	}
	return ""
}

// pathName writes a path as messages show it: spec.ports[0].name.
func pathName(path []string) string {
	if len(path) == 0 {
		return "the object"
	}
	var name strings.Builder
	name.WriteString(path[0])
	for _, step := range path[1:] {
		if _, err := strconv.Atoi(step); err == nil {
			name.WriteString("[" + step + "]")
		} else {
			name.WriteString("." + step)
		}
	}
	return name.String()
}
