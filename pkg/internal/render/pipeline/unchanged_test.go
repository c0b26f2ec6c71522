package pipeline_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/engine/catalog"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/bind"
	"github.com/score-krm/score-krm/pkg/internal/render/compose"
	"github.com/score-krm/score-krm/pkg/internal/render/emit"
	"github.com/score-krm/score-krm/pkg/internal/render/link"
	"github.com/score-krm/score-krm/pkg/internal/render/resolve"
	"github.com/score-krm/score-krm/pkg/internal/render/verify"
	"github.com/score-krm/score-krm/pkg/internal/test/staged"
)

func TestNoStageChangesWhatItWasGiven(t *testing.T) {
	const shared = `both: {type: echo, id: both, params: {text: "${resources.cache.host}"}},
		cache: {type: redis, id: main}, `
	loaded, chosen, providers := staged.Load(t, staged.Echo,
		staged.Environment(`addons: [namespace], settings: {ingress: {namespace: edge}},
			defaults: {namespace: shop, labels: {tier: web}, security: {isolate: true}}`),
		staged.Workload{Name: "migrate", Platform: "profile: job, runBefore: [api]", Resources: shared},
		staged.Workload{Name: "web", Resources: "api: {type: service}"},
		staged.Workload{
			Name:  "api",
			Ports: staged.HTTP,
			Main: `variables: {DSN: "${resources.db.password}@${resources.both.text}"}, files: {/conf: {content: hi}},
				volumes: {/old: {source: legacy}}, resources: {requests: {cpu: 100m}}`,
			Resources: shared + `db: {type: postgres}, hpa: {type: horizontal-pod-autoscaler},
				front: {type: route, params: {host: example.com}}`,
		})
	env, err := bind.NewEnvironment(chosen, providers, nil, nil)
	require.NoError(t, err)

	// Each value is watched from when it is made until every stage has run.
	watch := func(name string, given any) {
		before := dump(given)
		t.Cleanup(func() { assert.Equal(t, before, dump(given), "a later stage has changed %s", name) })
	}
	watch("the documents", loaded)
	watch("the Environment", env)
	request := resolve.Request{Environment: env}
	for _, source := range loaded.Workloads {
		request.Workloads = append(request.Workloads, bind.Bind(source, env))
	}
	watch("Bind's result", request)
	resolved, problems := resolve.Resolve(request)
	require.Empty(t, problems)
	watch("Resolve's result", resolved)
	linked, problems := link.Link(resolved.Workloads)
	require.Empty(t, problems)
	watch("Link's result", linked)

	for _, w := range linked.Workloads {
		composed := compose.Compose(w, resolved.Environment, compose.Options{Kustomize: true})
		watch("Compose's result", &composed)
		objects, problems := emit.Workload(&composed, resolved.Environment, emit.Options{Kustomize: true})
		require.Empty(t, problems)
		watch("Emit's result", objects)
		for key, resource := range w.Needs {
			if !resource.IsShared() {
				_, err := emit.Private(&composed, key, linked.Waves[resource])
				require.NoError(t, err)
			}
		}
		for _, draft := range objects.Profile.Drafts {
			require.Empty(t, verify.Object(draft, providers.Kinds()))
			draft.Finish(providers.Kinds())
		}
	}
	for _, resource := range resolved.Shared {
		_, err := emit.Shared(resource, 1, 2, nil)
		require.NoError(t, err)
	}
	_, problems = emit.EnvironmentAddons(resolved.Environment, linked.Workloads)
	require.Empty(t, problems)
}

// lazy are the types that compute their parts when first asked. They are no stage's result.
var lazy = []reflect.Type{
	reflect.TypeFor[provider.Provider](),
	reflect.TypeFor[*catalog.Catalog](),
	reflect.TypeFor[*kinds.Set](),
	reflect.TypeFor[*manifest.Cluster](),
}

// dump returns a sorted line for each scalar that data leads to, through pointers and unexported fields too.
func dump(data any) []string {
	var lines []string
	var visit func(path string, v reflect.Value)
	visit = func(path string, v reflect.Value) {
		if !v.IsValid() || slices.Contains(lazy, v.Type()) {
			return
		}
		switch v.Kind() {
		case reflect.Pointer, reflect.Interface:
			visit(path, v.Elem())
		case reflect.Struct:
			for field, item := range v.Fields() {
				visit(path+"."+field.Name, item)
			}
		case reflect.Slice:
			for i := range v.Len() {
				visit(fmt.Sprintf("%s[%d]", path, i), v.Index(i))
			}
		case reflect.Map:
			for _, key := range v.MapKeys() {
				name := fmt.Sprint(key)
				if key.Kind() == reflect.Pointer {
					name = fmt.Sprint(key.Pointer())
				}
				visit(path+"["+name+"]", v.MapIndex(key))
			}
		default:
			lines = append(lines, fmt.Sprintf("%s = %v", path, v))
		}
	}
	visit("", reflect.ValueOf(data))
	slices.Sort(lines)
	return lines
}
