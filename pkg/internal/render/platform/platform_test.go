package platform_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
	"github.com/score-krm/score-krm/pkg/internal/render/pipeline"
	"github.com/score-krm/score-krm/pkg/internal/test/testkit"
)

// inputs has the Platform shop with the environments dev and prod, and a binding with those mappings.
func inputs(mappings, archive string) map[string][]byte {
	const header = "--- {apiVersion: core.platformspec.io/v1alpha1, kind: "
	const labels = "labels: {platform.platformspec.io/name: shop}"
	files := map[string][]byte{"platform.yaml": []byte(
		header + "BlueprintBinding, metadata: {name: all}, spec: {platform: shop, blueprintMappings: [" + mappings +
			"]}}\n" +
			header + "Platform, metadata: {name: shop}, spec: {environments: [{name: dev}]}}\n" +
			header + "Environment, metadata: {name: prod, " + labels + "}, spec: {providerRefs: [{name: aws}]}}\n" +
			header + "Provider, metadata: {name: aws, " + labels + "}, " +
			"spec: {category: iaas, engine: aws, credentialRef: {name: key}}}\n" +
			header + "Credential, metadata: {name: key, " + labels + "}, " +
			"spec: {schema: aws, source: kubernetes-secret, location: aws-key}}\n",
	)}
	for _, file := range txtar.Parse([]byte(archive)).Files {
		files[file.Name] = file.Data
	}
	return files
}

// mapped serves each capability by the blueprint of the same name.
func mapped(names ...string) string {
	var mappings []string
	for _, name := range names {
		mappings = append(mappings, fmt.Sprintf("{capability: %s, blueprint: {name: %[1]s}}", name))
	}
	return strings.Join(mappings, ", ")
}

// showing is a package whose ConfigMap, FOLDER-ENVIRONMENT, has an expression's result as its value.
func showing(folder, expression string) string {
	name, _, _ := strings.Cut(folder, "@")
	return fmt.Sprintf(`
-- %s/main.k --
context = option("context")
_value = %s
resources = [{
    apiVersion = "v1", kind = "ConfigMap", metadata.name = "%s-" + context.environment.name, data.value = _value
}]
`, folder, expression, name)
}

func run(files map[string][]byte, environment string) (*model.Build, error) {
	job := pipeline.Job{Sources: load.Sources{Files: files}}
	job.Environment.Name = environment
	return pipeline.Run(job)
}

func rendered(t *testing.T, files map[string][]byte, environment string) testkit.Objects {
	t.Helper()
	build, err := run(files, environment)
	require.NoError(t, err)
	require.Empty(t, build.Problems)
	var objects testkit.Objects
	for _, object := range build.Objects {
		objects = append(objects, object.Object())
	}
	return objects
}

func TestOneEnvironmentOrAllAreRendered(t *testing.T) {
	files := inputs(mapped("a"), showing("a", `"x"`))
	assert.Equal(t, []string{"ConfigMap/a-dev", "ConfigMap/a-prod"}, rendered(t, files, "").Names())
	rendered(t, files, "prod").Must(t,
		`names == ["ConfigMap/a-prod"]`,
		`ConfigMap["a-prod"].metadata.labels["platspec.io/binding"] == "all"`,
		`ConfigMap["a-prod"].metadata.labels["platspec.io/capability"] == "a"`)
	_, err := run(files, "prd")
	assert.ErrorContains(t, err, `has no environment "prd"`)
}

const fieldsOfA = `
-- a/blueprint.yaml --
status:
  fields:
    name: {expression: 'childResources["v1/ConfigMap"][0].metadata.name'}
    phase: {expression: 'childResources["v1/ConfigMap"][0]?.status?.phase or "unknown"'}
-- b/blueprint.yaml --
requires: [a]
`

func TestACapabilitySeesTheFieldsOfEarlierOnesInItsOwnEnvironment(t *testing.T) {
	files := inputs(mapped("b", "a"),
		showing("a", `str(len(context.capabilities))`)+fieldsOfA+
			showing("b", `context.capabilities.a.name + " " + ",".join(context.boundCapabilities)`))
	rendered(t, files, "").Must(t,
		`ConfigMap["b-dev"].data.value == "a-dev a,b"`,
		`ConfigMap["b-prod"].data.value == "a-prod a,b"`,
		`ConfigMap["a-prod"].data.value == "0"`)
}

func TestAFieldThatNeedsALiveStatusFailsItsReaderUntilTheObjectIsSupplied(t *testing.T) {
	files := inputs(mapped("a", "b"),
		showing("a", `"x"`)+fieldsOfA+showing("b", `context.capabilities.a?.phase or "fallback"`))
	_, err := run(files, "dev")
	assert.ErrorContains(t, err, "b/main.k:2:")
	assert.ErrorContains(t, err, `the status field "phase" of the capability "a" has no value`)

	files["live.yaml"] = []byte("{apiVersion: v1, kind: ConfigMap, metadata: {name: a-dev}, status: {phase: Up}}")
	rendered(t, files, "dev").Must(t, `ConfigMap["b-dev"].data.value == "Up"`)
}

func TestACredentialsValueIsRefusedAndItsReferenceIsNot(t *testing.T) {
	for _, expression := range []string{
		`context.credentials[0].data?.id or "fallback"`,
		`context.credentials[0]["data"]`,
		`str(context.credentials)`,
		`context.credentials[0]`,
		`"${context.credentials: #json}"`,
		`str(context.credentials[0] == context.credentials[0] | {})`,
		`({data = {id = "a"}} | context.credentials[0]).data.id`,
		`str([v for k, v in context.credentials[0]])`,
	} {
		_, err := run(inputs(mapped("a"), showing("a", expression)), "prod")
		assert.ErrorContains(t, err, "a credential's value cannot be read", expression)
		assert.ErrorContains(t, err, "a/main.k:", expression)
	}
	rendered(t, inputs(mapped("a"), showing("a", `context.credentials[0].location`)), "prod").
		Must(t, `ConfigMap["a-prod"].data.value == "aws-key"`)
}

func TestAMappingPrefersThePackageOfItsVersion(t *testing.T) {
	packages := showing("a", `"any"`) + showing("a@2", `"two"`)
	for version, want := range map[string]string{"2": "two", "3": "any"} {
		files := inputs("{capability: a, blueprint: {name: a, version: "+version+"}}", packages)
		rendered(t, files, "dev").Must(t, `ConfigMap["a-dev"].data.value == "`+want+`"`)
	}
}

func TestWhatOnlyAServerKnowsIsNotGuessed(t *testing.T) {
	withField := func(expression string) map[string][]byte {
		return inputs(mapped("a", "b"), showing("b", `str(context.capabilities.a.f)`)+`
-- b/blueprint.yaml --
requires: [a]
-- a/main.k --
resources = [
    {apiVersion = "v1", kind = "Service", metadata.name = "s", spec = {"type" = "NodePort", ports = [{port = 80}]}}
    {apiVersion = "v1", kind = "Secret", metadata.name = "s"}
    {apiVersion = "a.example/v1", kind = "Disk", metadata.name = "d", spec = {}}
]
-- a/blueprint.yaml --
status: {fields: {f: {expr: '`+expression+`'}}}
`)
	}
	const service = `childResources["v1/Service"][0]`
	for expression, want := range map[string]string{
		service + `.spec.clusterIP or "none"`:               "a/blueprint.yaml:1:",
		service + `.spec.ports[0]?.nodePort or 0`:           "not known until",
		`"id-" + str(` + service + `.metadata.uid)`:         "not known until",
		`childResources["a.example/v1/Disk"][0].spec?.zone`: "not known until",
		`childResources["v1/Secret"][0]?.data?.token or ""`: "a Secret's values cannot be read",
		`"É".lower()`: "is not supported",
	} {
		_, err := run(withField(expression), "dev")
		assert.ErrorContains(t, err, `"f" of the capability "a" has no value`, expression)
		assert.ErrorContains(t, err, want, expression)
	}
	for expression, want := range map[string]string{
		service + `.spec.ports[0].protocol`: "TCP",
		`config?.optional`:                  "None",
	} {
		rendered(t, withField(expression), "dev").Must(t, `ConfigMap["b-dev"].data.value == "`+want+`"`)
	}

	files := withField(service + `.spec.clusterIP`)
	files["live.yaml"] = []byte(
		"{apiVersion: v1, kind: Service, metadata: {name: s, uid: u}, spec: {clusterIP: 10.0.0.1}}")
	rendered(t, files, "dev").Must(t, `ConfigMap["b-dev"].data.value == "10.0.0.1"`)
}

// addon is the Blueprint a, with more fields in its spec.
func addon(fields string) string {
	return `
-- a.yaml --
apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: a}
spec:
  provides: {addon: environment}
  settings: {size: string | default=small}
  resources:
  - id: config
    template:
      {apiVersion: v1, kind: ConfigMap, metadata: {name: "a-${environment.name}"}, data: {size: "${settings.size}"}}
  ` + fields + "\n"
}

func TestABlueprintPassesOnNoFieldThatWouldMislead(t *testing.T) {
	reader := showing("b", `context.capabilities.a.f`) + "-- b/blueprint.yaml --\nrequires: [a]\n"
	for want, fields := range map[string]string{
		"it is a secret":                `status: {f: "${secretRef('db', 'password')}"}`,
		"its includeWhen does not hold": "status: {f: \"${config.metadata.name}\"}\n  includeWhen: [\"${false}\"]",
	} {
		_, err := run(inputs(mapped("a", "b"), addon(fields)+reader), "dev")
		assert.ErrorContains(t, err, want)
	}
}

func TestSettingsForOneEnvironmentDoNotReachAnother(t *testing.T) {
	files := inputs(mapped("a"), addon(""))
	own := func(name string) []byte {
		return []byte("{apiVersion: score-krm.dev/v1alpha1, kind: Environment, metadata: {name: " + name + "}, " +
			"spec: {settings: {a: {size: large}}}}")
	}
	files["own.yaml"] = own("prod")
	rendered(t, files, "prod").Must(t, `ConfigMap["a-prod"].data.size == "large"`)
	for _, choice := range []string{"dev", ""} {
		_, err := run(files, choice)
		assert.ErrorContains(t, err, `Environment "prod" has for "a" would also apply in environment "dev"`)
	}

	files["own.yaml"] = own("company")
	rendered(t, files, "dev").Must(t, `ConfigMap["a-dev"].data.size == "large"`)
	files["other.yaml"] = own("prod")
	_, err := run(files, "dev")
	assert.ErrorContains(t, err, `there is no Environment "dev"`)
}

func TestALocalPackageDoesNotStandInForThatOfARemoteRegistry(t *testing.T) {
	withRegistry := func(kind, packages string) map[string][]byte {
		return inputs("{capability: a, blueprint: {name: a, version: 2, registry: shelf}}", packages+`
-- registry.yaml --
{apiVersion: core.platformspec.io/v1alpha1, kind: BlueprintRegistry, metadata: {name: shelf},
 spec: {type: `+kind+`, url: shelf}}
`)
	}
	local := showing("a", `"local"`)
	_, err := run(withRegistry("git", local), "dev")
	assert.ErrorContains(t, err, `the package a@2 of the registry "shelf" is not among the inputs`)
	rendered(t, withRegistry("git", local+showing("a@2", `"two"`)), "dev").
		Must(t, `ConfigMap["a-dev"].data.value == "two"`)
	rendered(t, withRegistry("filesystem", local), "dev").Must(t, `ConfigMap["a-dev"].data.value == "local"`)
}

func TestOrphanedObjectsAreNotPruned(t *testing.T) {
	files := inputs(mapped("a"), showing("a", `"x"`))
	rendered(t, files, "dev").Must(t, `!has(ConfigMap["a-dev"].metadata.annotations)`)
	files["platform.yaml"] = bytes.Replace(files["platform.yaml"],
		[]byte("environments:"), []byte("deletionPolicy: Orphan, environments:"), 1)
	rendered(t, files, "dev").Must(t,
		`ConfigMap["a-dev"].metadata.annotations["argocd.argoproj.io/sync-options"].contains("Prune=false")`)
}

func TestOnlyLeavesAPlatformOutUnlessItIsNamed(t *testing.T) {
	files := inputs(mapped("a"), showing("a", `"x"`))
	files["score.yaml"] = []byte("{apiVersion: score.dev/v1b1, metadata: {name: web}, containers: {main: {image: x}}}")
	for name, capabilities := range map[string]int{"web": 0, "shop": 2} {
		only := []*document.Node{document.Text(name, diag.Position{})}
		build, err := pipeline.Run(pipeline.Job{Sources: load.Sources{Files: files}, Only: only})
		require.NoError(t, err)
		assert.Len(t, build.Capabilities, capabilities)
	}
}

func TestFaults(t *testing.T) {
	a := showing("a", `"x"`)
	program := func(text string) string { return "-- a/main.k --\n" + text }
	manifestOfA := func(text string) string { return a + "-- a/blueprint.yaml --\n" + text + "\n" }
	for want, files := range map[string]map[string][]byte{
		`platform.yaml:1:.* there is no blueprint "a"`: inputs(mapped("a"), ""),
		`they have a@1, and this needs a@latest`:       inputs(mapped("a"), showing("a@1", `"x"`)),
		`two packages are named "a": a and old/a`:      inputs(mapped("a"), a+showing("old/a", `"x"`)),
		`"redis" is a resource redis`:                  inputs(mapped("redis"), ""),
		`no package "namespace"`: inputs(
			"{capability: a, blueprint: {name: namespace, version: 1}}", ""),
		`requires the capability "b", which no`:        inputs(mapped("a"), manifestOfA("requires: [b]")),
		`a/blueprint.yaml:1:.*did you mean "requires"`: inputs(mapped("a"), manifestOfA("require: [b]")),
		`a/blueprint.yaml:1:.* needs a name in field`: inputs(mapped("a"),
			manifestOfA("status: {fields: [{expr: 1}]}")),
		`a/blueprint.yaml:6:`: inputs(mapped("a"),
			manifestOfA("status:\n  fields:\n  - field: x\n    expr: |\n      y = 1\n      y +* 2")),
		`a/blueprint.yaml:1:.*childResource is not defined`: inputs(mapped("a"),
			manifestOfA("status: {fields: [{field: x, expr: childResource}]}")),
		`a/main.k:1:.*labels of .* must be a dict`: inputs(mapped("a"),
			program(`resources = [{apiVersion = "v1", kind = "Namespace", metadata = {name = "a", labels = ["x"]}}]`)),
		`list.yaml:1:.*not read from a List`: inputs(mapped("a"), a+"-- list.yaml --\n"+
			"{apiVersion: v1, kind: List, items: [{apiVersion: core.platformspec.io/v1alpha1, kind: Network}]}"),
		`require each other: a -> b -> a`: inputs(mapped("a", "b"),
			manifestOfA("requires: [b]")+showing("b", `"x"`)+"-- b/blueprint.yaml --\nrequires: [a]"),
		`a/main.k:2:`: inputs(mapped("a"), program("x = 1\ny = = 2")),
		`a/main.k:2:.*resources must be a list`: inputs(mapped("a"),
			program("x = 1\nresources = {}")),
		`a/main.k:1:.*needs apiVersion, kind`:                       inputs(mapped("a"), program("objects = []")),
		`platform.yaml:1:.*ConfigMap a-dev of capability "a".*data`: inputs(mapped("a"), showing("a", "[1]")),
	} {
		_, err := run(files, "dev")
		if assert.Error(t, err, want) {
			assert.Regexp(t, "(?s)"+want, err.Error())
		}
	}
}
