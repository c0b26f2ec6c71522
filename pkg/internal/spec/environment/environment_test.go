package environment_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/score-krm/score-krm/pkg/internal/base/value"
	"github.com/score-krm/score-krm/pkg/internal/spec/environment"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
	"github.com/score-krm/score-krm/pkg/internal/test/yamltest"
)

func TestAChildWinsOverItsParent(t *testing.T) {
	env := prod(t, `{
  extends: base, addons: [second],
  values: {TOKEN: {secret: {key: own}}},
  secretStore: {name: '${workload.team}'},
  bindings: [{match: {type: db}, blueprint: child}],
  defaults: {scaling: {replicas: 2}},
  overrides: [{platform: {team: child}}, {match: {name: web}, platform: {team: web}}]}`, named(t, "base", `{
  addons: [first],
  values: {TOKEN: {secret: {key: old, property: old}}, VERSION: 1.10},
  secretStore: {version: v1beta1, vault: {server: 'https://vault.example'}},
  bindings: [{match: {type: db}, blueprint: parent}],
  defaults: {scaling: {maxReplicas: 5}},
  overrides: [{platform: {team: parent}}]}`))

	assert.Equal(t, []string{"base", "prod"}, env.Lineage)
	assert.Equal(t, []string{"first", "second"}, env.Addons)
	assert.Equal(t, map[string]any{"TOKEN": value.Text{value.StoreSecret{Key: "own"}}, "VERSION": "1.10"}, env.Data)
	assert.Equal(t, "child", env.Binding(score.Resource{Type: "db"}, environment.User{}).Blueprint)
	assert.Equal(t, yamltest.Data(t, "{scaling: {replicas: 2}, team: child}"), options.Merge(env.ForAll()...).Value())
	assert.Equal(t, "external-secrets.io/v1beta1", env.ExternalSecrets())

	store, err := env.Store(options.Placeholders{Workload: "web", Team: "sales"})
	assert.NoError(t, err)
	assert.Equal(t, "sales", store.Name)
	assert.Nil(t, store.Vault)
	_, err = env.Store(options.Placeholders{Workload: "web"})
	yamltest.AssertOneProblem(t, `workload "web" has no team`, err)
}

func TestTheFirstBindingThatMatchesServes(t *testing.T) {
	env := prod(t, `{bindings: [
  {match: {type: db, class: large}, blueprint: class},
  {match: {type: db, id: main}, blueprint: id},
  {match: {type: db, workload: web}, blueprint: workload},
  {match: {type: db, labels: {tier: gold}}, blueprint: labels},
  {match: {type: db}, blueprint: type}]}`)
	gold := environment.User{Name: "api", Labels: map[string]string{"tier": "gold", "a": "b"}}
	tin := environment.User{Name: "api", Labels: map[string]string{"tier": "tin"}}
	for want, got := range map[string]*environment.Binding{
		"class":    env.Binding(score.Resource{Type: "db", Class: "large"}, environment.User{Name: "web"}),
		"id":       env.Binding(score.Resource{Type: "db", ID: "main"}, environment.User{}),
		"workload": env.Binding(score.Resource{Type: "db"}, environment.User{Name: "web"}),
		"labels":   env.Binding(score.Resource{Type: "db"}, gold),
		"type":     env.Binding(score.Resource{Type: "db"}, tin),
	} {
		assert.Equal(t, want, got.Blueprint)
		assert.Nil(t, got.Inline)
	}
	assert.Nil(t, env.Binding(score.Resource{Type: "cache"}, environment.User{Name: "web"}))
}

func TestOutputsBecomeAnInlineBlueprint(t *testing.T) {
	env := prod(t, `{bindings: [
  {match: {type: db}, outputs: {port: 5432, password: {secret: {key: 'a"b', property: c}}}},
  {match: {type: flag}, outputs: {name: x}}]}`)
	db := env.Bindings[0].Inline
	assert.Equal(t, "5432", db.Outputs["port"].Value())
	assert.Equal(t, `${storeRef("a\"b", "c")}`, db.Outputs["password"].Value())
	assert.Equal(t, yamltest.Data(t, "calls: [{outside: its db}]"), db.Contributes.Value())
	assert.Nil(t, env.Bindings[1].Inline.Contributes)
}

func TestWorkloadMatch(t *testing.T) {
	web := score.Document{Node: yamltest.Parse(t, "score.yaml", "metadata: {name: web}")}
	tier := func(operator string, values ...string) environment.WorkloadMatch {
		expression := environment.LabelExpression{Key: "tier", Operator: operator, Values: values}
		return environment.WorkloadMatch{Expressions: []environment.LabelExpression{expression}}
	}
	yes, no := true, false
	platform := options.Platform{Namespace: "shop", Profile: "job", Labels: map[string]string{"tier": "gold"}}
	for _, test := range []struct {
		match              environment.WorkloadMatch
		want, needsOptions bool
	}{
		{environment.WorkloadMatch{}, true, false},
		{environment.WorkloadMatch{Name: "web"}, true, false},
		{environment.WorkloadMatch{Name: "api", Profile: "job"}, false, false},
		{environment.WorkloadMatch{Namespace: "shop", Profile: "job"}, true, true},
		{environment.WorkloadMatch{Namespace: "other"}, false, true},
		{environment.WorkloadMatch{Profile: "cronjob"}, false, true},
		{environment.WorkloadMatch{Labels: map[string]string{"absent": ""}}, false, true},
		{environment.WorkloadMatch{HasPorts: &yes}, false, false},
		{environment.WorkloadMatch{HasPorts: &no}, true, false},
		{tier(environment.In, "tin", "gold"), true, true},
		{tier(environment.In, "tin"), false, true},
		{tier(environment.NotIn, "tin"), true, true},
		{tier(environment.NotIn, "gold"), false, true},
		{tier(environment.Exists), true, true},
		{tier(environment.DoesNotExist), false, true},
	} {
		asked := false
		got := test.match.Matches(web, func() options.Platform {
			asked = true
			return platform
		})
		assert.Equal(t, test.want, got, "%+v", test.match)
		assert.Equal(t, test.needsOptions, asked, "%+v", test.match)
	}
}
