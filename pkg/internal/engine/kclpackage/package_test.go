package kclpackage_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/engine/kclpackage"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/test/yamltest"
)

func start(t *testing.T, program, blueprint string) provider.Run {
	t.Helper()
	p, err := kclpackage.Compile("test",
		kclpackage.File{Name: "main.k", Text: []byte(program)},
		kclpackage.File{Name: "blueprint.yaml", Text: []byte(blueprint)})
	require.NoError(t, err)
	return p.Start(provider.Use{
		Namespace:       "shop",
		PlatspecContext: map[string]any{"config": map[string]any{"wanted": int64(2)}},
		Surroundings:    &provider.Surroundings{Kinds: kinds.BuiltIn()},
	})
}

const deployment = `{apiVersion = "apps/v1", kind = "Deployment", metadata.name = "web"}`

func TestWhatAProgramPrintsBecomesObjects(t *testing.T) {
	for program, want := range map[string][]manifest.ID{
		"_private = 1":                     nil,
		"[" + deployment + "]":             {{Group: "apps", Kind: "Deployment", Namespace: "shop", Name: "web"}},
		"other = 1\nresources = []":        nil,
		"resources = [" + deployment + "]": {{Group: "apps", Kind: "Deployment", Namespace: "shop", Name: "web"}},
		"\ufeffapiVersion = 'v1'\r\nkind = 'Namespace'\r\nmetadata = {name = 'a'}\r\n": {
			{Kind: "Namespace", Name: "a"},
		},
	} {
		objects, err := start(t, program, "").Objects()
		require.NoError(t, err, program)
		var ids []manifest.ID
		for _, object := range objects {
			ids = append(ids, object.ID())
		}
		assert.Equal(t, want, ids, program)
	}
}

func TestStatusFieldsReadTheLiveObjects(t *testing.T) {
	run := start(t, "resources = ["+deployment+"]", `
status:
  fields:
  - {field: name, expr: 'childResources["apps/v1/Deployment"][0].metadata.name'}
  - field: ready
    expr: |
      web = childResources["apps/v1/Deployment"][0]
      (web?.status?.readyReplicas or 0) >= config.wanted
`)
	cluster := func(objects ...manifest.Object) *manifest.Cluster {
		return manifest.NewCluster(func() []manifest.Object { return objects })
	}
	assert.Equal(t, map[string]any{"name": "web"}, run.Status(cluster()))
	for replicas, ready := range map[string]bool{"1": false, "2": true} {
		live := yamltest.Data(t, "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, "+
			"status: {readyReplicas: "+replicas+"}}")
		assert.Equal(t, map[string]any{"name": "web", "ready": ready}, run.Status(cluster(live.(map[string]any))))
	}
}
