//go:build e2e

package e2e

import (
	"io/fs"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/test/testkit"
)

// corpusCopy makes a temporary copy of a folder of the corpus.
func corpusCopy(t *testing.T, name string) string {
	t.Helper()
	folder, err := fs.Sub(corpus(t), name)
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, folder))
	return dir
}

func TestOrchestratorConfigsImport(t *testing.T) {
	for config, condition := range map[string]string{
		"e2e/orchestrator-config.yaml":            `Cluster["batch-job-test-storage"].spec.storage.size == "1Gi"`,
		"samples/orchestrator-config.yaml":        `Cluster["batch-job-test-storage"].spec.storage.size == "10Gi"`,
		"samples/simple-orchestrator-config.yaml": `Deployment["batch-job-test"].spec.replicas == 1`,
	} {
		dir := corpusCopy(t, "orchestrator")
		testkit.Run(t, dir, "score-krm import "+config)
		if config == "samples/simple-orchestrator-config.yaml" { // it offers no classes
			testkit.Run(t, dir, "sed -i /class:/d e2e/workloads/batch-job.yaml")
		}
		rendered := testkit.Run(t, dir, "score-krm render --strict platform e2e/workloads/batch-job.yaml")
		testkit.Parse(t, rendered).Must(t, condition)
	}
}

func TestOrchestratorWorkloadsGetTheirProfiles(t *testing.T) {
	dir := corpusCopy(t, "orchestrator/e2e")
	testkit.Run(t, dir, "score-krm import orchestrator-config.yaml")
	for name, profile := range map[string]string{
		"basic-web": "web-service",
		"batch-job": "batch-job",
		"user-hint": "batch-job",
	} {
		inputs := " platform workloads/" + name + ".yaml"
		assert.Regexp(t, `(?i)profile\W+`+profile, testkit.Run(t, dir, "score-krm describe"+inputs), name)
		apply(t, testkit.Parse(t, testkit.Run(t, dir, "score-krm render --strict"+inputs)), "--dry-run=server")
	}
	invalid := testkit.Shell(t, dir, "score-krm render platform workloads/invalid.yaml")
	assert.Equal(t, 1, invalid.Code)
	assert.Contains(t, invalid.Err, "containers")
}

func TestOurWorkloadCRDTakesListsAndMaps(t *testing.T) {
	dir := corpusCopy(t, "score-orchestrator")
	kubectl(t, testkit.Run(t, dir, "score-krm schema crd"), "apply", "--filename=-")
	kubectl(t, "", "wait", "--for=condition=Established", "crd/workloads.score.dev")
	for _, example := range []string{"hello.yaml", "node-postgres.yaml"} {
		stored := kubectl(t, testkit.Read(t, dir+"/"+example),
			"create", "--dry-run=server", "--filename=-", "--output=yaml")
		testkit.Write(t, dir+"/stored.yaml", stored)
		assert.Equal(t, testkit.Run(t, dir, "score-krm render "+example),
			testkit.Run(t, dir, "score-krm render stored.yaml"))
	}

	for _, test := range []struct{ ports, files, refusal string }{
		{"[{name: web, port: 80}]", "[{target: /a, content: b}]", ""},
		{"{web: {port: 80}}", "{/a: {content: b}}", ""},
		{"[{port: 70000}]", "{}", "65535"},
		{"{web: {port: 70000}}", "{}", "65535"},
		{"{}", "[{content: b}]", "target: Required"},
	} {
		workload := `{apiVersion: score.dev/v1b1, kind: Workload, metadata: {name: forms, namespace: default},
  spec: {profile: rollout, service: {ports: ` + test.ports + `},
    containers: {main: {image: nginx, files: ` + test.files + `}}}}`
		err := tryApply(t, testkit.Parse(t, workload), "--dry-run=server")
		if test.refusal == "" {
			assert.NoError(t, err, workload)
		} else {
			assert.ErrorContains(t, err, test.refusal, workload)
		}
	}
}
