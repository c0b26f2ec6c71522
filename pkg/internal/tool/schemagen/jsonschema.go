// Package schemagen publishes the shapes that validate our inputs, for editors and for API servers.
package schemagen

import (
	"encoding/json"

	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/engine/blueprint"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/pipeline"
	"github.com/score-krm/score-krm/pkg/internal/spec/environment"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

func shapes() map[string]func() *shape.Type {
	return map[string]func() *shape.Type{
		"score":       score.Shape.Type,
		"environment": environment.Shape.Type,
		"blueprint":   blueprint.Shape.Type,
		"generator":   pipeline.GeneratorShape.Type,
	}
}

// Names lists the JSON Schemas.
func Names() []string { return manifest.Keys(shapes()) }

// jsonObject is a schema, or a part of one.
type jsonObject = manifest.Object

// JSON returns the JSON Schema of one of Names, which holds for any platform.
func JSON(name string) []byte { return encode(plainSchema(name)) }

func plainSchema(name string) jsonObject {
	typeOf := shapes()[name]
	schema := typeOf().JSONSchema()
	schema["$schema"] = "http://json-schema.org/draft-07/schema#"
	schema["title"] = titlePrefix + name
	for _, part := range partsWithPlaceholders(name, schema) {
		eachPart(part, withPlaceholdersInScalars)
	}
	return schema
}

// partsWithPlaceholders returns the parts of a schema whose text may use ${environment.…} and ${workload.…}.
func partsWithPlaceholders(name string, schema jsonObject) []jsonObject {
	switch name {
	case "score":
		return []jsonObject{schema.Map("properties", "metadata", "properties", "platform")}
	case "environment":
		spec := schema.Map("properties", "spec", "properties")
		return []jsonObject{
			spec.Map("defaults"), spec.Map("overrides", "items", "properties", "platform"), spec.Map("secretStore"),
		}
	}
	return nil
}

func encode(schema jsonObject) []byte {
	text, err := json.MarshalIndent(schema, "", "  ")
	if err != nil {
		panic(err) // plain data always encodes
	}
	return append(text, '\n')
}
