//go:build e2e

package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/base/confine"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/pipeline"
	"github.com/score-krm/score-krm/pkg/internal/test/testkit"
	"github.com/score-krm/score-krm/pkg/internal/tool/publish"
)

// published publishes files of a folder, with more documents beside them.
func published(t *testing.T, folder fs.FS, format, more string, inputs ...string) testkit.Objects {
	t.Helper()
	job, err := pipeline.Config{Inputs: inputs, Files: map[string]string{"more.yaml": more}}.Job()
	require.NoError(t, err)
	if more == "" {
		job.Files = nil
	}
	job.Space = confine.Space{FS: folder, Dir: "."}
	objects, problems := publish.Publish(job.Sources, format)
	require.Empty(t, problems)
	return objects
}

// install has the server serve the kinds of some CRDs.
func install(t *testing.T, definitions testkit.Objects) {
	t.Helper()
	apply(t, definitions)
	for _, definition := range definitions {
		require.NoError(t, plane.await("get", definition.ID().Name)())
	}
}

func installKCP(t *testing.T) {
	t.Helper()
	kubectl(t, "", "apply", "--server-side", "--filename="+filepath.Join(os.Getenv("CORPUS_DIR"), "kcp", "crds"))
	require.NoError(t, plane.await("get", "apiexports.v1alpha2.apis.kcp.io,apiresourceschemas")())
}

const vpcBinding = `{apiVersion: apis.kcp.io/v1alpha2, kind: APIBinding, metadata: {name: vpcs},
  status: {boundResources: [
  {group: ec2.services.k8s.aws, resource: vpcs, schema: {identityHash: aa}},
  {group: example.krop.opendefense.cloud, resource: vpcs, schema: {identityHash: bb}}]}}`

func TestKropDefinitionsPassTheCRDsOfKCP(t *testing.T) {
	objects := published(t, corpus(t), publish.KCP, vpcBinding, "kcp/krop")
	objects.Must(t, `size(APIResourceSchema) == 5 && size(APIExport) == 5`,
		`APIExport["hosteddatabases.krop.opendefense.cloud"].spec.permissionClaims
			.map(c, c.resource + c.?identityHash.orValue("") + string(size(c.verbs))) == ["configmaps7", "vpcsaa3"]`,
		`!has(APIExport["hostapps.krop.opendefense.cloud"].spec.permissionClaims)`)
	installKCP(t)
	apply(t, objects)

	// Krop's tests have an APIExport for this definition, which differs only in the name of its schema.
	text, err := fs.ReadFile(corpus(t), "kcp/krop/apiexport-krop-m1.yaml")
	require.NoError(t, err)
	theirs := testkit.Parse(t, string(text))[0]
	ours := published(t, corpus(t), publish.KCP, "", "kcp/krop/blueprint-kubernetescluster-rgd.yaml")
	theirs.Maps("spec", "resources")[0]["schema"] = ours[0].ID().Name
	assert.JSONEq(t, manifest.JSON(theirs), manifest.JSON(ours[1]))
}

func TestKropInstancesPassTheirPublishedCRDs(t *testing.T) {
	definitions := published(t, corpus(t), publish.CRD, "", "kcp/krop")
	require.Len(t, definitions, 5)
	install(t, definitions)
	instance := func(kind, spec string) testkit.Objects {
		return testkit.Parse(t, fmt.Sprintf(`{apiVersion: krop.opendefense.cloud/v1alpha1, kind: %s,
  metadata: {name: one, namespace: default}, spec: {%s}}`, kind, spec))
	}
	for kind, spec := range map[string]string{
		"ExternalApp":       "vpcName: main",
		"GatedCluster":      "region: eu, withAgent: true",
		"HostApp":           "name: app, enabled: true",
		"HostedDatabase":    "name: db",
		"KubernetesCluster": "region: eu",
	} {
		apply(t, instance(kind, spec))
		assert.ErrorContains(t, tryApply(t, instance(kind, spec+", typo: 1")), "typo", kind)
	}
	assert.Equal(t, "postgres", kubectl(t, "", "get", "hosteddatabase", "one", "--output=jsonpath={.spec.engine}"))

	const status = `{"status": {"agentToken": "a", "state": "ACTIVE",
		"conditions": [{"type": "Ready", "status": "True"}]}}`
	kubectl(t, "", "patch", "kubernetescluster", "one", "--subresource=status", "--type=merge", "--patch="+status,
		"--warnings-as-errors")
	assert.Regexp(t, `STATE +READY +AGE\none +ACTIVE +True`, kubectl(t, "", "get", "kubernetesclusters"))
}

func TestKropsClusterGetsStartedOneTargetAtATime(t *testing.T) {
	const instance = `{apiVersion: krop.opendefense.cloud/v1alpha1, kind: KubernetesCluster,
  metadata: {name: first, namespace: default}, spec: {region: eu}}`
	config := pipeline.Config{Inputs: []string{"kcp/krop/blueprint-kubernetescluster-rgd.yaml"}, Target: "provider"}
	built, err := renderCorpus(t, config, "dev", "", instance)
	require.NoError(t, err)
	text, err := fs.ReadFile(corpus(t), "kcp/krop/crd-agentrequests.fulfil.krop.opendefense.cloud.yaml")
	require.NoError(t, err)
	install(t, testkit.Parse(t, string(text)))
	apply(t, objectsOf(built))

	config.Target = "consumer"
	_, err = renderCorpus(t, config, "dev", "", instance)
	require.ErrorContains(t, err, "only a cluster knows agentRequest.status")

	name := "agentrequest/" + objectsOf(built)[0].ID().Name
	kubectl(t, "", "patch", name, "--subresource=status", "--type=merge", `--patch={"status": {"token": "abc"}}`)
	built, err = renderCorpus(t, config, "dev", "", instance, kubectl(t, "", "get", name, "--output=yaml"))
	require.NoError(t, err)
	objectsOf(built).Must(t, `size(names) == 1 && ConfigMap["eu-cluster-config"].data.token == "abc"`)
}

func TestKroInstancesPassTheirPublishedCRDs(t *testing.T) {
	for folder, file := range map[string]string{
		"core-dns": "coredns-instance.yaml", "defaults": "instance.yaml",
		"job-example": "instance.yaml", "webapp": "instance.yaml",
	} {
		install(t, published(t, corpus(t), publish.CRD, "", "kro/"+folder))
		text, err := fs.ReadFile(corpus(t), "kro/"+folder+"/"+file)
		require.NoError(t, err)
		apply(t, testkit.Parse(t, string(text)), "--dry-run=server")
	}
}

func TestAServerAndARenderAgreeOnEachMarker(t *testing.T) {
	folder := os.DirFS(testkit.Path("testdata", "publish"))
	install(t, published(t, folder, publish.CRD, "", "definition.yaml"))
	installKCP(t)
	apply(t, published(t, folder, publish.KCP, "", "definition.yaml"))
	instance := func(spec string) string {
		return "{apiVersion: publish.example/v1beta1, kind: Proxy, metadata: {name: one}, spec: {" + spec + "}}"
	}
	render := func(spec string) (testkit.Objects, error) {
		definition := testkit.Read(t, testkit.Path("testdata", "publish", "definition.yaml"))
		built, err := renderCorpus(t, pipeline.Config{}, "dev", "", definition, instance(spec))
		if err != nil {
			return nil, err
		}
		return objectsOf(built), nil
	}

	for _, spec := range []string{
		"", "zone: EU", "zone: e", "zone: eu, size: 3", "zone: eu, weight: 0", "zone: eu, weight: 1",
		"zone: eu, tags: []", "zone: eu, tags: [a, b, c]", "zone: eu, tags: [a, a]",
		"zone: eu, peers: [{a: b}, {a: b}]",
		"zone: eu, ports: [{name: a, number: 0}]", "zone: eu, login: {shell: sh}", "zone: eu, limits: {open: many}",
	} {
		_, err := render(spec)
		assert.ErrorContains(t, err, "spec", spec)
		assert.ErrorContains(t, tryApply(t, testkit.Parse(t, instance(spec)), "--dry-run=server"), "spec", spec)
	}

	const valid = "zone: eu, weight: 0.5, extra: {any: [thing]}, login: {user: a}, ports: [{name: a, number: 80}]"
	apply(t, testkit.Parse(t, instance(valid)))
	rendered, err := render(valid)
	require.NoError(t, err)
	assert.JSONEq(t, kubectl(t, "", "get", "px", "one", "--output=jsonpath={.spec}"), rendered[0].Text("data", "spec"))
	for _, changed := range []string{"zone: us", "zone: eu, ports: [{name: a, number: 81}]"} {
		assert.ErrorContains(t, tryApply(t, testkit.Parse(t, instance(changed))), "field is immutable")
	}
}
