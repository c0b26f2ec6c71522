package emit_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/compose"
	"github.com/score-krm/score-krm/pkg/internal/render/emit"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
	"github.com/score-krm/score-krm/pkg/internal/render/pod"
	"github.com/score-krm/score-krm/pkg/internal/test/staged"
)

// made is a workload's own objects, and those of its private resources by key.
type made struct {
	*emit.Objects
	Resources map[string]emit.Part
}

// emitted makes the objects of the first workload, which must have no problem.
func emitted(t *testing.T, kustomize bool, inputs ...staged.Input) made {
	t.Helper()
	linked, env := staged.Link(t, inputs...)
	w := compose.Compose(linked.Workloads[0], env, compose.Options{Kustomize: kustomize})
	objects, problems := emit.Workload(&w, env, emit.Options{Kustomize: kustomize})
	require.Empty(t, problems)
	result := made{Objects: objects, Resources: map[string]emit.Part{}}
	for key, resource := range w.Needs {
		if !resource.IsShared() {
			part, err := emit.Private(&w, key, linked.Waves[resource])
			require.NoError(t, err)
			result.Resources[key] = part
		}
	}
	return result
}

func ofKind(t *testing.T, part emit.Part, kind string) model.Draft {
	t.Helper()
	i := slices.IndexFunc(part.Drafts, func(draft model.Draft) bool { return draft.ID().Kind == kind })
	require.NotEqual(t, -1, i, "there is no %s", kind)
	return part.Drafts[i]
}

func TestObjectsCarryTheirOwnerAndWave(t *testing.T) {
	objects := emitted(t, false,
		staged.Environment("defaults: {namespace: shop}"),
		staged.Workload{Name: "migrate", Platform: "profile: job, runBefore: [api]"},
		staged.Workload{
			Name:      "api",
			Platform:  "labels: {tier: web}, annotations: {note: hi}",
			Resources: "db: {type: postgres}, data: {type: volume, params: {mountPath: /data}}",
		})
	for kind, tc := range map[string]struct {
		part    emit.Part
		wave    string
		private bool
	}{
		"ServiceAccount":        {objects.Pod, "2", false},
		"Deployment":            {objects.Profile, "2", false},
		"Cluster":               {objects.Resources["db"], "2", true},
		"PersistentVolumeClaim": {objects.Resources["data"], "2", true},
	} {
		t.Run(kind, func(t *testing.T) {
			draft := ofKind(t, tc.part, kind)
			labels := draft.TextsByKey("metadata", "labels")
			assert.Equal(t, "shop", draft.ID().Namespace)
			assert.Equal(t, "shop/api", draft.Workload)
			assert.Equal(t, "web", labels["tier"])
			assert.Equal(t, manifest.Manager, labels[manifest.ManagedByLabel])
			assert.Equal(t, "hi", draft.Annotation("note"))
			assert.Equal(t, tc.wave, draft.Annotation(manifest.SyncWaveAnnotation))
			assert.Equal(t, tc.private, draft.Private)
			assert.Equal(t, !tc.private, labels[manifest.WorkloadLabel] == "api")
		})
	}
}

func TestAWorkloadWithAnErrorHasNoObjects(t *testing.T) {
	for problem, api := range map[string]staged.Workload{
		"unknown type": {Name: "api", Resources: "odd: {type: unknown}"},
		"needs a port": {Name: "api", Platform: "service: {type: NodePort}"},
	} {
		w, env := staged.Compose(t, api)
		objects, problems := emit.Workload(w, env, emit.Options{})
		assert.Nil(t, objects)
		staged.AssertProblems(t, problems, problem)
	}
}

func TestKustomizeHashesTheFilesOnlyForKindsThatItKnows(t *testing.T) {
	for _, tc := range []struct {
		profile, kind     string
		kustomize, leftIt bool
	}{
		{"deployment", "Deployment", true, true},
		{"deployment", "Deployment", false, false},
		{"rollout", "Rollout", true, false},
	} {
		api := staged.Workload{Name: "api", Platform: "profile: " + tc.profile, Main: "files: {/conf: {content: hi}}"}
		objects := emitted(t, tc.kustomize, api)
		files := ofKind(t, objects.Pod, "ConfigMap")
		volume := ofKind(t, objects.Profile, tc.kind).Maps("spec", "template", "spec", "volumes")[0]
		assert.Equal(t, files.ID().Name, volume.Text("configMap", "name"), tc)
		assert.Equal(t, tc.leftIt, files.ID().Name == pod.FilesName("api"), tc)
		assert.Equal(t, tc.leftIt, files.Annotation(manifest.NeedsHashAnnotation) == "true", tc)
	}
}
