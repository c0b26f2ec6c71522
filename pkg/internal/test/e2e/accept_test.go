//go:build e2e

package e2e

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/host/overlay"
	"github.com/score-krm/score-krm/pkg/internal/host/workspace"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
	"github.com/score-krm/score-krm/pkg/internal/test/testkit"
	"github.com/score-krm/score-krm/pkg/internal/tool/golden"
)

// inventedGroups are those of operators that scenarios make up, or that no built-in blueprint uses.
var inventedGroups = []string{"acme.example", "apps.kruise.io"}

// accept has the server judge each object, in a namespace that enforces the level which it claims.
func accept(t *testing.T, build *overlay.Result) {
	t.Helper()
	objects := slices.Clone(build.Objects)
	for i, object := range objects {
		if g := object.Generated; g != nil && strings.HasPrefix(g.Subject, "resource ") {
			strictest := *g // whatever the Environment's standard is, a backing service must meet restricted
			strictest.PodSecurity = options.Restricted
			objects[i].Generated = &strictest
		}
	}
	require.NoError(t, tryAccept(t, objects))
}

func tryAccept(t *testing.T, all []overlay.Object) error {
	t.Helper()
	var objects testkit.Objects
	for _, built := range all {
		object := maps.Clone(built.Object)
		if id := object.ID(); slices.Contains(inventedGroups, id.Group) || id.Kind == "ManagedApp" {
			t.Logf("%s is not checked: CRD_DIR has no definition of it", id)
			continue
		}
		level := options.Baseline
		if built.Generated != nil && !built.Generated.Foreign && object.Text("kind") != "PodTemplate" {
			level = cmp.Or(built.Generated.PodSecurity, options.Restricted)
		}
		if !kinds.BuiltIn().Of(object.ID()).ClusterScoped() {
			object.Set(namespace(t, "claims-"+level, level), "metadata", "namespace")
		}
		objects = append(objects, object)
		if testkit.PodTemplate(object) != nil && !kinds.BuiltIn().Of(object.ID()).Native {
			objects = append(objects, podOf(object))
		}
	}
	return tryApply(t, objects, "--dry-run=server")
}

// podOf stands in for an operator, since the server does not look at the pods in a custom resource.
func podOf(object manifest.Object) manifest.Object {
	pod := manifest.Object{
		"apiVersion": "v1",
		"kind":       "Pod",
		"metadata":   object["metadata"],
		"spec":       testkit.PodTemplate(object)["spec"],
	}
	pod.Set("default", "spec", "serviceAccountName")
	pod.Set(nil, "spec", "timeoutSeconds") // Knative's own
	return pod
}

func TestTheServerCanRefuse(t *testing.T) {
	const deployment = `apiVersion: apps/v1
kind: Deployment
metadata: {name: a}
spec:
  selector: {matchLabels: {a: b}}
  template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}
`
	try := func(field, level string) error {
		objects := testkit.Parse(t, deployment+field)
		return tryApply(t, objects, "--dry-run=server", "--namespace="+namespace(t, "claims-"+level, level))
	}
	assert.NoError(t, try("", options.Baseline))
	assert.ErrorContains(t, try("", options.Restricted), "PodSecurity")
	assert.ErrorContains(t, try("  replica: 1", options.Baseline), "replica")
}

func TestGoldenCasesAreAccepted(t *testing.T) {
	cases, err := golden.Find(testkit.Path("testdata", "golden"))
	require.NoError(t, err)
	for _, c := range cases {
		t.Run(filepath.Base(c.Dir), func(t *testing.T) {
			result, err := c.Render(&workspace.Disk{})
			if err != nil {
				assert.NoFileExists(t, filepath.Join(c.Dir, "expected.yaml"))
				return
			}
			accept(t, overlay.Bare(result))
		})
	}
}

func TestScenariosAreAccepted(t *testing.T) {
	for _, scenario := range testkit.Scenarios(t) {
		if scenario.Errors == nil {
			result, err := scenario.Run()
			require.NoError(t, err, scenario.Name)
			t.Log(scenario.Name)
			accept(t, overlay.Bare(result))
		}
	}
}

func build(t *testing.T, dir string) *overlay.Result {
	t.Helper()
	result, err := overlay.Build(dir, overlay.Overrides{}, &workspace.Disk{})
	require.NoError(t, err)
	return result
}

func TestExamplesAreAccepted(t *testing.T) {
	container := testkit.Path("overlays-examples", "container")
	for _, dir := range append(testkit.Overlays(t), container+"/prod", container+"/inline") {
		accept(t, build(t, dir))
	}
	name := namespace(t, "claims-baseline", options.Baseline)
	kpt := testkit.Run(t, testkit.Path("overlays-examples", "kpt"), "score-krm render --namespace "+name)
	apply(t, testkit.Parse(t, kpt), "--dry-run=server")
}

func TestArgoCDManifestsAreAccepted(t *testing.T) {
	dir := testkit.Example(t, "argocd")
	testkit.Write(t, dir+"/argocd.yaml", `{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: argocd-repo-server}
spec:
  selector: {matchLabels: {a: b}}
  template:
    metadata: {labels: {a: b}}
    spec:
      containers: [{name: argocd-repo-server, image: argocd}]
      volumes: [{name: var-files, emptyDir: {}}, {name: plugins, emptyDir: {}}]
`)
	testkit.Write(t, dir+"/kustomization.yaml", "namespace: "+namespace(t, "argocd", options.Baseline)+`
resources: [argocd.yaml, applications/environments.yaml, applications/previews.yaml, applications/canaries.yaml]
components: [plugin, sidecar]`)
	objects := testkit.Parse(t, testkit.Run(t, dir, "kustomize build"))
	objects.Must(t,
		`ConfigMap["argocd-cm"].data["kustomize.buildOptions"] == "--enable-alpha-plugins"`,
		`size(ApplicationSet) == 2`,
		`pod["argocd-repo-server"].containers.map(c, c.name) == ["argocd-repo-server", "score-krm"]`,
		`env["argocd-repo-server"].KUSTOMIZE_PLUGIN_HOME == pod["argocd-repo-server"].initContainers[0].args[2]`)
	apply(t, objects, "--dry-run=server")
}

func TestEveryProfileAndBackingServiceGetsItsPods(t *testing.T) {
	name := namespace(t, "pods", options.Restricted)
	dir := t.TempDir()
	// That file ends with an Environment's spec, which the line after it adds to.
	data := testkit.Read(t, testkit.Path("testdata", "golden", "data", "score.yaml"))
	testkit.Write(t, dir+"/data.yaml", data+"  defaults: {security: {podSecurity: restricted}}\n")
	profiles := testkit.Read(t, testkit.Path("testdata", "golden", "profiles", "score.yaml"))
	testkit.Write(t, dir+"/profiles.yaml", profiles)
	const longest = "a-name-of-sixty-three-characters-which-is-the-most-that-scores1"
	testkit.Write(t, dir+"/long.yaml", `apiVersion: score.dev/v1b1
metadata: {name: `+longest+`, platform: {profile: statefulset}}
containers: {main: {image: a}}
`)
	apply(t, testkit.Parse(t, testkit.Run(t, dir, "score-krm render --namespace "+name)))
	kubectl(t, "", "create", "job", "now", "--from=cronjob/nightly", "--namespace="+name)
	wanted := []string{"web", "store", "migrate", "nightly", longest, "web-cache", "web-sql", "web-docs", "web-ledger"}
	const printNames = `--output=jsonpath={.items[*].metadata.labels.app\.kubernetes\.io/name}`
	assert.EventuallyWithT(t, func(c *assert.CollectT) {
		out, _ := plane.kubectl("", "get", "pods", "--namespace="+name, printNames)
		assert.ElementsMatch(c, wanted, strings.Fields(out))
	}, time.Minute, time.Second)
}
