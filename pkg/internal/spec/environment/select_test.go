package environment_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/spec/environment"
	"github.com/score-krm/score-krm/pkg/internal/test/yamltest"
)

func TestSelect(t *testing.T) {
	a := named(t, "a", "{domain: a.example}")
	b := named(t, "b", "{extends: stock}")
	domain := document.Text("${environment.name}.test", diag.Position{})
	for _, test := range []struct {
		choice       environment.Choice
		supplied     []*document.Node
		name, domain string
		warnings     int
	}{
		{environment.Choice{}, nil, "dev", "localhost", 0},
		{environment.Choice{Fallback: "stock"}, nil, "dev", "stock.example", 0},
		{environment.Choice{Fallback: "stock"}, []*document.Node{a}, "a", "a.example", 0},
		{environment.Choice{Name: "b"}, []*document.Node{a, b}, "b", "stock.example", 0},
		{environment.Choice{Name: "stock"}, []*document.Node{a}, "stock", "stock.example", 0},
		{environment.Choice{Name: "pr", Lenient: true}, nil, "pr", "localhost", 1},
		{environment.Choice{Name: "pr", Lenient: true, Fallback: "stock"}, nil, "pr", "stock.example", 0},
		{environment.Choice{Domain: domain}, []*document.Node{a}, "a", "a.test", 0},
	} {
		env, problems := choose(t, test.choice, test.supplied...)
		require.NotNil(t, env, "%v", problems)
		assert.Equal(t, test.name, env.Name)
		assert.Equal(t, test.domain, env.Domain)
		assert.Len(t, problems, test.warnings)
	}
}

func TestSelectRefusesAnUnclearChoice(t *testing.T) {
	a := named(t, "a", "{}")
	for _, test := range []struct {
		choice   environment.Choice
		supplied []*document.Node
		want     string
	}{
		{environment.Choice{}, []*document.Node{a, named(t, "b", "{}")}, "set environment to one of: a, b"},
		{environment.Choice{}, []*document.Node{a, a}, `there are two Environments named "a"`},
		{environment.Choice{}, []*document.Node{named(t, "", "{}")}, "metadata.name must be"},
		{environment.Choice{Name: "pr"}, nil, `there is no Environment "pr"`},
		{environment.Choice{Name: "pr", Lenient: true}, []*document.Node{a}, `there is no Environment "pr"`},
	} {
		env, problems := choose(t, test.choice, test.supplied...)
		assert.Nil(t, env)
		yamltest.AssertOneProblem(t, test.want, problems)
	}
}

func TestSelectRefusesAFaultySpec(t *testing.T) {
	for spec, want := range map[string]string{
		"{extends: prod}":                               "in a cycle: prod -> prod",
		"{extends: gone}":                               `there is no Environment "gone" to extend`,
		"{domain: '${workload.name}'}":                  "${workload.name} has no value",
		"{defaults: {scalng: {}}}":                      `spec.defaults has no field "scalng"`,
		"{secretStore: {name: a, vault: {}}}":           "secretStore has both vault and",
		"{values: {A: [1]}}":                            "values.A must be text or a secret",
		"{overrides: [{score: {metadata: {name: a}}}]}": "cannot change metadata.name",
		"{bindings: [{match: {type: db, id: a, workload: web}, refuse: x}]}": "cannot match a workload",
		"{bindings: [{match: {type: db}, outputs: {}, params: {}}]}":         "cannot have params",
		"{bindings: [{match: {type: db}, outputs: {Password: x}}]}":          `the output "Password" is a credential`,
	} {
		env, problems := choose(t, environment.Choice{}, named(t, "prod", spec))
		assert.Nil(t, env, spec)
		yamltest.AssertOneProblem(t, want, problems)
	}
}
