package cli_test

import (
	"encoding/json"
	"testing"

	"github.com/itchyny/gojq"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/test/testkit"
)

const canaryInputs = `-- score.yaml --
apiVersion: score.dev/v1b1
metadata: {name: web, platform: {profile: rollout}}
containers: {main: {image: web}}
service: {ports: {http: {port: 80}}}
resources:
  site: {type: route, params: {host: a.example.com}}
  rpc: {type: route, params: {host: b.example.com, grpc: true}}
---
apiVersion: score-krm.dev/v1alpha1
kind: Environment
metadata: {name: prod}
spec:
  bindings: [{match: {type: route}, blueprint: http-route}]
  settings: {rollout: {trafficRouting: both}}
`

// Argo CD compares two objects after it has run del(EXPRESSION) on each, with gojq.
func TestTheExampleApplicationIgnoresOnlyWhatACanaryChanges(t *testing.T) {
	objects := testkit.Parse(t, testkit.Run(t, testkit.Folder(t, canaryInputs), "score-krm render score.yaml"))
	example := testkit.Read(t, testkit.Path("overlays-examples", "argocd", "applications", "canaries.yaml"))
	application := testkit.Parse(t, example)[0]
	const (
		gatewayStep = `.spec.rules[0].backendRefs |= [.[0] + {weight: 90}, .[1] + {weight: 10}]
			| .spec.rules += [{name: "testers", backendRefs: [{name: "web-canary", port: 80}]}]`
		gatewayEdit = `.spec.rules[0].backendRefs[0].port = 81`
	)
	for name, changes := range map[string]struct{ byRollouts, inGit string }{
		"Service/web":        {`.spec.selector["rollouts-pod-template-hash"] = "abc"`, `.spec.selector.tier = "a"`},
		"HTTPRoute/web-site": {gatewayStep, gatewayEdit},
		"GRPCRoute/web-rpc":  {gatewayStep, gatewayEdit},
		"VirtualService/web": {
			`.spec.http[0].route |= [.[0] + {weight: 90}, .[1] + {weight: 10}]
				| .spec.http = [{name: "testers", route: [{destination: {host: "web-canary"}}]}] + .spec.http`,
			`.spec.http[0].timeout = "5s"`,
		},
	} {
		rendered := objects.Get(t, name)
		compared := func(change string) manifest.Object {
			return withoutIgnored(t, application, jq(t, change, rendered))
		}
		assert.Equal(t, compared("."), compared(changes.byRollouts), name)
		assert.NotEqual(t, compared("."), compared(changes.inGit), name)
	}

	ordinary := jq(t, `del(.metadata.labels["score-krm.dev/canary"])`, objects.Get(t, "HTTPRoute/web-site"))
	assert.Equal(t, ordinary, withoutIgnored(t, application, ordinary))
}

func withoutIgnored(t *testing.T, application, object manifest.Object) manifest.Object {
	t.Helper()
	for _, ignored := range application.Maps("spec", "ignoreDifferences") {
		if ignored.Text("group") != object.ID().Group || ignored.Text("kind") != object.ID().Kind {
			continue
		}
		for _, expression := range ignored.Texts("jqPathExpressions") {
			object = jq(t, "del("+expression+")", object)
		}
	}
	return object
}

func jq(t *testing.T, program string, object manifest.Object) manifest.Object {
	t.Helper()
	query, err := gojq.Parse(program)
	require.NoError(t, err)
	text, err := json.Marshal(object)
	require.NoError(t, err)
	var input any
	require.NoError(t, json.Unmarshal(text, &input))
	result, _ := query.Run(input).Next()
	changed, isObject := result.(map[string]any)
	require.True(t, isObject, "%s gave %v", program, result)
	return changed
}
