package emit_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/base/value"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/emit"
	"github.com/score-krm/score-krm/pkg/internal/test/staged"
)

func TestANameThatWasReadIsPinned(t *testing.T) {
	for output, pin := range map[string]string{
		"host":     `an output of resource "cache" has its name in text`,
		"port":     "",
		"password": "",
	} {
		objects := emitted(t, false, staged.Workload{
			Name:      "api",
			Main:      `variables: {READ: "${resources.cache.` + output + `}"}`,
			Resources: "cache: {type: redis}, other: {type: redis}",
		})
		assert.Equal(t, pin, ofKind(t, objects.Resources["cache"], "Service").NamePin, output)
		assert.Empty(t, ofKind(t, objects.Resources["other"], "Service").NamePin)
	}
}

func TestASharedResourceBelongsToNoWorkload(t *testing.T) {
	api := staged.Workload{Name: "api", Platform: "namespace: shop", Resources: "cache: {type: redis, id: main}"}
	cache := *staged.Resolve(t, api).Shared[0]
	part, err := emit.Shared(&cache, 3, 4, []value.Text{value.Plain(cache.Name + ".shop.svc")})
	require.NoError(t, err)
	service := ofKind(t, part, "Service")
	assert.Empty(t, service.Workload)
	assert.Equal(t, "3", service.Annotation(manifest.SyncWaveAnnotation))
	assert.Contains(t, service.NamespacePin, "has its name in text")

	cache.Emitted = false
	part, err = emit.Shared(&cache, 0, 0, nil)
	require.NoError(t, err)
	assert.Empty(t, part.Drafts)
}
