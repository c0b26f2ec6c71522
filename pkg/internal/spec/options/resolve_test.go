package options_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
	"github.com/score-krm/score-krm/pkg/internal/test/yamltest"
)

// layers returns a layer for each text, in files named 0, 1 and so on.
func layers(t *testing.T, texts ...string) []options.Layer {
	t.Helper()
	var all []options.Layer
	for i, text := range texts {
		all = append(all, options.Layer{Node: yamltest.Parse(t, strconv.Itoa(i), text)})
	}
	return all
}

func TestMerge(t *testing.T) {
	for _, test := range []struct{ below, above, want string }{
		{"labels: {a: x, b: x}", "labels: {b: z}", "labels: {a: x, b: z}"},
		{"selector: {a: x}", "selector: {b: z}", "selector: {b: z}"},
		{"scaling: {maxReplicas: 5, cpu: 50}", "scaling: {replicas: 2}", "scaling: {replicas: 2}"},
		{"scaling: {replicas: 2}", "scaling: {maxReplicas: 5}", "scaling: {maxReplicas: 5}"},
		{"scaling: {maxReplicas: 5}", "scaling: {cpu: 50}", "scaling: {maxReplicas: 5, cpu: 50}"},
	} {
		assert.Equal(t, yamltest.Data(t, test.want), options.Merge(layers(t, test.below, test.above)...).Value())
	}
}

func TestResolveExpandsAndAddsDefaults(t *testing.T) {
	written := layers(t, "namespace: ${workload.team}", "observability: {metrics: {}}")
	resolved, err := options.Resolve(written, shop, "", nil)
	require.NoError(t, err)
	assert.Equal(t, "sales", resolved.Namespace)
	assert.Equal(t, "deployment", resolved.Data["profile"])
	assert.Equal(t, &options.Metrics{Enabled: true, Port: 9090, Path: "/metrics"}, resolved.Observability.Metrics)
	assert.Nil(t, resolved.Observability.Tracing)

	fallback := diag.Position{File: "fallback"}
	assert.Equal(t, "0:1:12", resolved.Locate(fallback, "namespace").String())
	assert.Equal(t, fallback, resolved.Locate(fallback, "profile"))
}

func TestResolveRefuses(t *testing.T) {
	for written, want := range map[string]string{
		"scaling: {replicas: 1, maxReplicas: 2}":                   "scaling has both replicas and a range",
		"scaling: {minReplicas: 3, maxReplicas: 2}":                "minReplicas 3 is above maxReplicas 2",
		"security: {podSecurity: restricted, runAsNonRoot: false}": "restricted pods must run as non-root",
		"security: {podSecurity: restricted, runAsUser: 0}":        "user 0 is root",
		"security: {runAsNonRoot: true, runAsUser: 0}":             "user 0 is root",
		"strategy: Slow":        "platform.strategy must be one of",
		"namespace: ${nothing}": "unknown placeholder ${nothing}",
	} {
		resolved, err := options.Resolve(layers(t, "team: sales", written), shop, "", nil)
		yamltest.AssertOneProblem(t, want, err)
		assert.Equal(t, "sales", resolved.Team, "the other options are still read")
	}
}

func TestAnOptionThatTheProfileCannotUse(t *testing.T) {
	for _, test := range []struct {
		metrics         string
		forAll, refused bool
	}{
		{metrics: "{port: 80}", refused: true},
		{metrics: "{port: 80}", forAll: true},
		{metrics: "{enabled: false}"},
	} {
		written := layers(t, "observability: {metrics: "+test.metrics+"}")
		written[0].ForAll = test.forAll
		resolved, err := options.Resolve(written, shop, "job", []string{"observability.metrics"})
		assert.Nil(t, resolved.Observability.Metrics)
		if test.refused {
			yamltest.AssertOneProblem(t, `the profile "job" cannot use the option observability.metrics`, err)
		} else {
			assert.NoError(t, err)
		}
	}
}

func TestIsolated(t *testing.T) {
	for security, want := range map[string]bool{
		"{}": false, "{isolate: true}": true, "{allowFrom: []}": true, "{eventingSink: true}": true,
	} {
		resolved, err := options.Resolve(layers(t, "security: "+security), shop, "", nil)
		require.NoError(t, err)
		assert.Equal(t, want, resolved.Security.Isolated(), security)
	}
}

func TestEverySpellingOfFalseLeavesAnOptionOff(t *testing.T) {
	for _, off := range []string{"false", "False", "no", "off"} {
		written := layers(t,
			"scaling: {replicas: 3}",
			"scaling: {external: "+off+"}",
			"observability: {metrics: {enabled: "+off+"}}")
		resolved, err := options.Resolve(written, shop, "job", []string{"observability.metrics"})
		assert.NoError(t, err, off)
		assert.Equal(t, new(3), resolved.Scaling.Replicas, off)
	}
}
