package orchestrator_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/spec/orchestrator"
	"github.com/score-krm/score-krm/pkg/internal/test/yamltest"
)

const bare = `apiVersion: score.dev/v1b1
kind: OrchestratorConfig
spec:
  profiles:
  - name: web
`

const inConfigMap = `apiVersion: v1
kind: ConfigMap
data:
  config.yaml: |
    apiVersion: score.dev/v1b1
    kind: OrchestratorConfig
    spec:
      profiles:
      - name: web
`

func TestAConfigIsReadWithTheLinesOfItsFile(t *testing.T) {
	for text, lineOfProfile := range map[string]int{bare: 5, inConfigMap: 9} {
		root := yamltest.Parse(t, "f", text)
		require.True(t, orchestrator.Holds(root), text)
		configs, err := orchestrator.Unwrap(root)
		require.NoError(t, err)
		require.Len(t, configs, 1)

		config, err := orchestrator.Shape.Decode(configs[0], "")
		require.NoError(t, err)
		assert.Equal(t, "web", config.Spec.Profiles[0].Name)
		assert.Equal(t, lineOfProfile, configs[0].Locate("spec", "profiles", "0", "name").Line)
	}
}

func TestOtherDocumentsHoldNoConfig(t *testing.T) {
	for _, text := range []string{
		`{apiVersion: example.com/v1, kind: OrchestratorConfig}`,
		`{apiVersion: score.dev/v1b1, kind: Workload}`,
		`{kind: ConfigMap, data: {other.yaml: "{apiVersion: score.dev/v1b1, kind: OrchestratorConfig}"}}`,
		`{kind: ConfigMap, data: {config.yaml: "note: see score.dev/ for the kind OrchestratorConfig"}}`,
	} {
		assert.False(t, orchestrator.Holds(yamltest.Parse(t, "f", text)), text)
	}
}

func TestAConfigNeedsAProfile(t *testing.T) {
	root := yamltest.Parse(t, "f", `{apiVersion: score.dev/v1b1, kind: OrchestratorConfig, spec: {profiles: []}}`)
	_, err := orchestrator.Shape.Decode(root, "")
	assert.ErrorContains(t, err, "spec.profiles")
}
