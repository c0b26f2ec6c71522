package schemagen

// withPlaceholders lets a value, and each of its parts, be text with a ${…}, which only a render can check.
func withPlaceholders(schema map[string]any) map[string]any {
	eachPart(schema, withPlaceholders)
	return orPlaceholder(schema)
}

// withPlaceholdersInScalars does the same for the options, whose maps and lists must be written out.
func withPlaceholdersInScalars(schema map[string]any) map[string]any {
	isScalar := schema["type"] != nil && schema["type"] != "object" && schema["type"] != "array"
	if isScalar {
		return orPlaceholder(schema)
	}
	eachPart(schema, withPlaceholdersInScalars)
	return schema
}

// orPlaceholder also allows null, which removes what an earlier layer has set.
func orPlaceholder(schema map[string]any) map[string]any {
	placeholder := map[string]any{"type": []any{"string", "null"}, "pattern": `\$\{`, "doNotSuggest": true}
	either := map[string]any{"anyOf": []any{schema, placeholder}}
	if description, described := schema["description"]; described {
		either["description"] = description
		delete(schema, "description")
	}
	return either
}

// eachPart replaces the schemas of a value's fields, entries and items.
func eachPart(schema map[string]any, change func(map[string]any) map[string]any) {
	properties := jsonObject(schema).Map("properties")
	for name := range properties {
		properties[name] = change(properties.Map(name))
	}
	for _, key := range []string{"additionalProperties", "items"} {
		if part := jsonObject(schema).Map(key); part != nil {
			schema[key] = change(part)
		}
	}
}
