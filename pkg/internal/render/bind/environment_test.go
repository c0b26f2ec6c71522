package bind_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/engine/catalog"
	"github.com/score-krm/score-krm/pkg/internal/render/bind"
	"github.com/score-krm/score-krm/pkg/internal/test/staged"
	"github.com/score-krm/score-krm/pkg/internal/test/yamltest"
)

func TestAnEnvironmentIsCheckedWithoutAnyWorkload(t *testing.T) {
	for spec, problem := range map[staged.Environment]string{
		"settings: {rediss: {}}":                              `settings names the blueprint "rediss"`,
		"settings: {redis: {colour: red}}":                    `no field "colour"`,
		"addons: [nothing]":                                   `addons names the blueprint "nothing"`,
		"addons: [redis]":                                     "not an add-on",
		"bindings: [{match: {type: queue}, params: {}}]":      `no blueprint serves the type "queue"`,
		"bindings: [{match: {type: queue}, blueprint: job}]":  "cannot serve a resource",
		"bindings: [{match: {type: redis}, params: {pi: 3}}]": `no field "pi"`,
	} {
		t.Run(string(spec), func(t *testing.T) {
			_, chosen, providers := staged.Load(t, spec)
			env, err := bind.NewEnvironment(chosen, providers, nil, nil)
			assert.Nil(t, env)
			staged.AssertProblems(t, diaglog.Problems(err), problem)
		})
	}
}

func TestListedAddonsFollowThoseThatAlwaysRun(t *testing.T) {
	var names []string
	env := staged.Bind(t, staged.Environment("addons: [istio, logging]")).Environment
	assert.Len(t, env.Addons(nil), 2, "without options, only pod and istio can act")
	written := yamltest.Parse(t, "options.yaml", "{scaling: {}, security: {}, observability: {}}")
	for _, addon := range env.Addons(written) {
		names = append(names, addon.Info().Name)
	}
	assert.Equal(t, slices.Concat(catalog.Always(), []string{"istio"}), names)
}

func TestTheJobsNamespaceWinsOverEveryLayer(t *testing.T) {
	loaded, chosen, providers := staged.Load(t,
		staged.Environment("overrides: [{platform: {namespace: override}}]"),
		staged.Workload{Name: "api", Platform: "namespace: own"})
	env, err := bind.NewEnvironment(chosen, providers, document.Text("preview", diag.Position{}), nil)
	require.NoError(t, err)
	assert.Equal(t, "preview", env.Common.Namespace)
	assert.Equal(t, "preview", bind.Bind(loaded.Workloads[0], env).Namespace)
}
