package schemagen_test

import (
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/test/yamltest"
	"github.com/score-krm/score-krm/pkg/internal/tool/schemagen"
)

// validator returns a function that holds a document to the schema of the built-in platform.
func validator(t *testing.T, name string) func(document string) error {
	t.Helper()
	platform, err := schemagen.ReadPlatform(load.Inputs{})
	require.NoError(t, err)
	schema, err := jsonschema.CompileString(name+".json", string(platform.JSON(name, []string{"."})))
	require.NoError(t, err)
	return func(document string) error { return schema.Validate(yamltest.Data(t, document)) }
}

func TestTheEnvironmentSchemaTakesWhatARenderDoes(t *testing.T) {
	validate := validator(t, "environment")
	for spec, isRight := range map[string]bool{
		`{defaults: {namespace: "${workload.team}"}}`:                                 true,
		`{overrides: [{platform: {scaling: {replicas: "${environment.values.N}"}}}]}`: true,
		`{secretStore: {name: "${workload.team}-store"}}`:                             true,
		`{settings: {postgres: {backup: null}}}`:                                      true,
		`{defaults: {namespace: Not_A_Name}}`:                                         false,
		`{defaults: {scaling: {replicas: many}}}`:                                     false,
		`{settings: {postgres: {backup: {retension: 3d}}}}`:                           false,
	} {
		err := validate("{apiVersion: score-krm.dev/v1alpha1, kind: Environment, metadata: {name: prod}, spec: " +
			spec + "}")
		assert.Equal(t, isRight, err == nil, "%s: %v", spec, err)
	}
}

func TestTheScoreSchemaTakesWhatARenderDoes(t *testing.T) {
	validate := validator(t, "score")
	workload := func(platform, code string) string {
		return `{apiVersion: score.dev/v1b1, metadata: {name: web, platform: {` + platform + `}},
  containers: {main: {image: a}},
  resources: {old: {type: route,
    params: {host: a.example, redirect: "https://b.example", redirectCode: ` + code + `}}}}`
	}
	assert.NoError(t, validate(workload(`security: {allowFrom: ["shop-${environment.name}/cart"]}`, "301")))
	assert.Error(t, validate(workload(`security: {allowFrom: ["shop/cart/"]}`, "301")))
	assert.Error(t, validate(workload("", "303")))
}
