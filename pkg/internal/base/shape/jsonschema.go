package shape

import "strconv"

// JSONSchema describes the type for an editor. It shows the clean form: Read forgives more.
func (t *Type) JSONSchema() map[string]any { return t.schema(false) }

// OpenAPI describes the type in the structural subset that a CustomResourceDefinition accepts.
func (t *Type) OpenAPI() map[string]any { return t.schema(true) }

func (t *Type) schema(structural bool) map[string]any {
	schema := map[string]any{}
	if t.Kind != Any {
		schema["type"] = map[Kind]string{
			String: "string", Integer: "integer", Number: "number", Boolean: "boolean",
			List: "array", Map: "object", Object: "object",
		}[t.Kind]
	}
	if t.Description != "" {
		schema["description"] = t.Description
	}
	if structural && (t.Kind == Any || t.Open) {
		schema["x-kubernetes-preserve-unknown-fields"] = true
	}
	// A default in a CRD would be stored in the object, and would then win over the Environment's.
	if t.Default != nil && !structural {
		schema["default"], _ = t.Read(t.Default, "") // Parse reports a default that is not valid
	}
	t.addConstraints(schema, structural)
	switch t.Kind {
	case List:
		schema["items"] = t.Elem.schema(structural)
		if t.Single && !structural {
			delete(schema, "type")
			schema["anyOf"] = []any{map[string]any{"type": "array"}, t.Elem.schema(structural)}
		}
	case Map:
		schema["additionalProperties"] = t.Elem.schema(structural)
		if pattern := formats[t.KeyFormat].pattern; pattern != "" && !structural {
			schema["propertyNames"] = map[string]any{"pattern": pattern}
		}
	case Object:
		t.addFields(schema, structural)
	}
	return schema
}

func (t *Type) addConstraints(schema map[string]any, structural bool) {
	if t.Enum != nil {
		options := make([]any, len(t.Enum))
		for i, option := range t.Enum {
			options[i] = t.enumValue(option)
		}
		schema["enum"] = options
	}
	if pattern := formats[t.Format].pattern; pattern != "" {
		schema["pattern"] = pattern
	}
	if t.Kind == String && t.Enum == nil && !structural {
		schema["type"] = []any{"string", "number", "boolean"} // read as the text that was typed
	}
	for name, bound := range map[string]*float64{"minimum": t.Minimum, "maximum": t.Maximum} {
		if bound != nil {
			schema[name] = *bound
		}
	}
	fewest := "minItems"
	if t.Kind == Map {
		fewest = "minProperties"
	}
	counts := map[string]*int{"minLength": t.MinLength, "maxLength": t.MaxLength, fewest: t.MinItems}
	for name, bound := range counts {
		if bound != nil {
			schema[name] = int64(*bound)
		}
	}
}

// enumValue gives an option the type's own kind, since in a schema "301" does not allow 301.
func (t *Type) enumValue(option string) any {
	if whole, err := strconv.ParseInt(option, 10, 64); err == nil && (t.Kind == Integer || t.Kind == Number) {
		return whole
	}
	if number, err := strconv.ParseFloat(option, 64); err == nil && t.Kind == Number {
		return number
	}
	if t.Kind == Boolean {
		return option == "true"
	}
	return option
}

func (t *Type) addFields(schema map[string]any, structural bool) {
	properties := map[string]any{}
	var required []any
	for _, field := range t.Fields {
		properties[field.Name] = field.schema(structural)
		if field.Required {
			required = append(required, field.Name)
		}
	}
	if len(properties) > 0 {
		schema["properties"] = properties
	}
	if required != nil {
		schema["required"] = required
	}
	if !structural {
		schema["additionalProperties"] = t.Open
	}
}
