//go:build e2e

package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/test/testkit"
)

// platspecExample is a copy of Platspec's example and blueprints, with a kustomization that generates it.
func platspecExample(t *testing.T) string {
	t.Helper()
	dir := testkit.Folder(t, `
-- kustomization.yaml --
generators: [generator.yaml]
-- generator.yaml --
apiVersion: score-krm.dev/v1alpha1
kind: ScoreGenerator
metadata: {name: platform}
spec: {inputs: [examples, blueprints], environment: development, strict: true}
`)
	files, err := fs.Sub(corpus(t), "platspec")
	require.NoError(t, err)
	require.NoError(t, os.CopyFS(dir, files))
	return dir
}

func TestPlatspecsExampleIsAccepted(t *testing.T) {
	dir := platspecExample(t)
	objects := testkit.Parse(t, testkit.Run(t, dir, "score-krm render examples blueprints --strict"))
	objects.Must(t,
		`size(names) == 8`,
		`Deployment.echo.spec.replicas == 2`,
		`RoleBinding["platform-admin"].metadata.namespace == "smoke-test-development"`,
		`RoleBinding["platform-admin"].subjects.map(s, s.name) == ["smoke-test-admin", "platform-admins"]`)
	generated := testkit.Parse(t, testkit.Run(t, dir, "kustomize build --enable-alpha-plugins"))
	assert.Equal(t, objects.Sorted(), generated.Sorted())

	apply(t, objects)
	report := testkit.Run(t, dir, "score-krm status .", kubeconfig(t))
	assert.Regexp(t, `platform smoke-test +Progressing`, report) // there is no node for its pods
	assert.Regexp(t, `development/namespace-rbac +Ready +adminSubjectCount=2 .*ready=true`, report)
	assert.Regexp(t, `development/namespace-bootstrap +Pending .*ready=false readyReplicas=0`, report)
}

func TestPlatspecsBrokenBlueprintFailsAtItsLine(t *testing.T) {
	dir := platspecExample(t)
	testkit.Edit(t, filepath.Join(dir, "examples", "platform.yaml"), "configmap-platform-metadata", "broken-kcl-syntax")
	outcome := testkit.Shell(t, dir, "score-krm render examples blueprints")
	assert.Equal(t, 1, outcome.Code)
	assert.Empty(t, outcome.Out)
	assert.Contains(t, outcome.Err, "blueprints/broken-kcl-syntax/main.k:6:")
}
