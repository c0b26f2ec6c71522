// Package schema publishes the shapes that validate our inputs, for editors and for API servers.
package schema

import (
	"encoding/json"

	"github.com/score-krm/score-krm/pkg/internal/blueprint"
	"github.com/score-krm/score-krm/pkg/internal/environment"
	"github.com/score-krm/score-krm/pkg/internal/manifest"
	"github.com/score-krm/score-krm/pkg/internal/pipeline"
	"github.com/score-krm/score-krm/pkg/internal/score"
	"github.com/score-krm/score-krm/pkg/internal/shape"
)

func shapes() map[string]func() *shape.Type {
	return map[string]func() *shape.Type{
		"score": score.Shape.Type, "environment": environment.Shape.Type,
		"blueprint": blueprint.Shape.Type, "generator": pipeline.GeneratorShape.Type,
	}
}

// Names lists the JSON Schemas.
func Names() []string { return manifest.Keys(shapes()) }

// JSON returns the JSON Schema of one of Names.
func JSON(name string) []byte {
	schema := shapes()[name]().JSONSchema()
	schema["$schema"], schema["title"] = "http://json-schema.org/draft-07/schema#", "score-krm "+name
	text, err := json.MarshalIndent(schema, "", "  ")
	if err != nil {
		panic(err) // plain data always encodes
	}
	return append(text, '\n')
}
