//go:build e2e

package e2e

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/host/overlay"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/pipeline"
)

// publicProvisioner is one entry of score-k8s's defaults, or of the community's files.
type publicProvisioner struct {
	file, uri, resourceType string
	outputs                 []string
}

func publicProvisioners(t *testing.T) []publicProvisioner {
	t.Helper()
	files, err := fs.Glob(corpus(t), "provisioners/*/*.provisioners.yaml")
	require.NoError(t, err)
	var all []publicProvisioner
	for _, file := range append(files, "provisioners/default.provisioners.yaml") {
		text, err := fs.ReadFile(corpus(t), file)
		require.NoError(t, err)
		documents, err := document.Parse(file, text)
		require.NoError(t, err)
		for _, entry := range documents[0].Elements() {
			p := publicProvisioner{file: file, uri: entry.Lookup("uri"), resourceType: entry.Lookup("type")}
			for _, output := range entry.Get("expected_outputs").Elements() {
				p.outputs = append(p.outputs, output.Text)
			}
			if !strings.HasPrefix(p.resourceType, "example-") { // those two only show the format
				all = append(all, p)
			}
		}
	}
	return all
}

// render renders workloads that each have one resource of the provisioner's, and read all its outputs.
func (p publicProvisioner) render(t *testing.T, names ...string) (*overlay.Result, error) {
	t.Helper()
	workloads := []string{`{apiVersion: score.dev/v1b1, metadata: {name: backend}, containers: {main: {image: a}},
  service: {ports: {http: {port: 80}}}}`}
	for _, name := range names {
		params := map[string]string{
			"route":             "host: " + name + ".example.com, path: /, port: 80",
			"service-port":      "workload: backend, port: http",
			"dapr-subscription": "topic: orders, pubsub: bus",
		}[p.resourceType]
		uses := `volumes: {/data: {source: "${resources.backend}"}}`
		if p.resourceType != "volume" {
			uses = "variables: {"
			for _, output := range p.outputs {
				uses += fmt.Sprintf(`%s: "${resources.backend.%s}", `, strings.ToUpper(output), output)
			}
			uses += "}"
		}
		workloads = append(workloads, fmt.Sprintf(`{apiVersion: score.dev/v1b1, metadata: {name: %s},
  containers: {main: {image: a, %s}}, service: {ports: {http: {port: 80}}},
  resources: {backend: {type: %s, params: {%s}}}}`, name, uses, p.resourceType, params))
	}
	binding := fmt.Sprintf("bindings: [{match: {type: %s}, blueprint: %q}]", p.resourceType, p.uri)
	return renderCorpus(t, pipeline.Config{Inputs: []string{p.file}}, "dev", binding, workloads...)
}

func TestEachPublicProvisioner(t *testing.T) {
	withPassword := []string{
		"postgres", "postgres-instance", "redis", "mysql", "mongo", "rabbitmq", "mssql", "s3",
		"redis-dapr-pubsub", "redis-dapr-state-store",
	}
	hasNoBuiltIn := []string{"endpoint", "dapr-pubsub", "dapr-state-store"}
	var rendered, refused int
	for _, p := range publicProvisioners(t) {
		name := p.uri[strings.LastIndexAny(p.uri, "/#")+1:]
		t.Run(name, func(t *testing.T) {
			first, err := p.render(t, "web")
			wayOut := "the type " + p.resourceType + " is built in"
			if slices.Contains(hasNoBuiltIn, p.resourceType) {
				wayOut = "write a Blueprint"
			}
			switch {
			case strings.HasPrefix(p.uri, "cmd://"):
				assert.ErrorContains(t, err, "it runs a program, and a render runs none\n  "+wayOut)
				refused++
			case slices.Contains(withPassword, name):
				assert.ErrorContains(t, err, "a password in the output would be in Git\n  "+wayOut)
				refused++
			default:
				require.NoError(t, err)
				assertIsStable(t, p, first)
				acceptKnownKinds(t, first)
				rendered++
			}
		})
	}
	assert.Equal(t, 16, rendered)
	assert.Equal(t, 15, refused)
}

func assertIsStable(t *testing.T, p publicProvisioner, first *overlay.Result) {
	t.Helper()
	again, err := p.render(t, "web")
	require.NoError(t, err)
	assert.Equal(t, string(manifest.StreamOf(objectsOf(first)...)), string(manifest.StreamOf(objectsOf(again)...)))

	larger, err := p.render(t, "aa", "web", "zz")
	require.NoError(t, err)
	assert.Subset(t, objectsOf(larger).Names(), objectsOf(first).Names())
	assert.Equal(t, objectsOf(first).Get(t, "Deployment/web"), objectsOf(larger).Get(t, "Deployment/web"))
}

// acceptKnownKinds leaves out Dapr's objects, whose CRDs the server does not have.
func acceptKnownKinds(t *testing.T, build *overlay.Result) {
	t.Helper()
	var objects []overlay.Object
	for _, object := range build.Objects {
		if object.ID().Group != "dapr.io" {
			objects = append(objects, overlay.Object{Object: object.Object}) // their pods claim no more than baseline
		}
	}
	assert.NoError(t, tryAccept(t, objects))
}
