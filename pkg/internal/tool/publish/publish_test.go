package publish_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/test/testkit"
	"github.com/score-krm/score-krm/pkg/internal/tool/publish"
)

func run(format string, documents ...string) ([]manifest.Object, diag.List) {
	files := map[string][]byte{"in.yaml": []byte(strings.Join(documents, "\n---\n"))}
	return publish.Publish(load.Sources{Files: files}, format)
}

func published(t *testing.T, format string, documents ...string) []manifest.Object {
	t.Helper()
	objects, problems := run(format, documents...)
	require.Empty(t, problems)
	return objects
}

// definition has its schema on line 5, and its resources from line 7.
func definition(schema string, resources ...string) string {
	return fmt.Sprintf(`apiVersion: kro.run/v1alpha1
kind: ResourceGraphDefinition
metadata: {name: app}
spec:
  schema: {%s}
  resources: [
%s]`, schema, strings.Join(resources, ",\n"))
}

const app = "apiVersion: v1, kind: App"

func step(id, how, apiVersion, kind string) string {
	return fmt.Sprintf("    {id: %s, %s: {apiVersion: %q, kind: %q, metadata: {name: a}}}", id, how, apiVersion, kind)
}

func binding(resource, hash string) string {
	return fmt.Sprintf(`{apiVersion: apis.kcp.io/v1alpha2, kind: APIBinding, metadata: {name: net}, status:
  {boundResources: [{group: net.example, resource: %s, schema: {identityHash: %s}}]}}`, resource, hash)
}

func TestEachMarkerReachesTheCRD(t *testing.T) {
	crd := published(t, publish.CRD, testkit.Read(t, testkit.Path("testdata", "publish", "definition.yaml")))[0]
	assert.JSONEq(t, `{"name": "proxies.publish.example", "labels": {"team": "edge"},
		"annotations": {"note": "shared"}}`,
		manifest.JSON(crd["metadata"]))
	assert.Equal(t, "Cluster", crd.Text("spec", "scope"))
	assert.Equal(t, []string{"px"}, crd.Texts("spec", "names", "shortNames"))
	version := crd.Maps("spec", "versions")[0]
	assert.JSONEq(t, `[{"name": "Zone", "type": "string", "jsonPath": ".spec.zone", "priority": 1}]`,
		manifest.JSON(version["additionalPrinterColumns"]))

	schema := version.Map("schema", "openAPIV3Schema", "properties")
	assert.Equal(t, []string{"conditions", "host", "seen", "state"}, manifest.Keys(schema.Map("status", "properties")))
	assert.Equal(t, []string{"zone"}, schema.Texts("spec", "required"))
	for name, wanted := range map[string]string{
		"banner": `{"type": "string", "default": "one\ntwo"}`,
		"size":   `{"type": "integer", "default": 2, "enum": [1, 2, 4]}`,
		"extra":  `{"type": "object", "x-kubernetes-preserve-unknown-fields": true}`,
		"limits": `{"type": "object", "additionalProperties": {"type": "integer"}, "default": {"open": 5}}`,
		"tls":    `{"type": "object", "default": {}, "properties": {"enabled": {"type": "boolean", "default": true}}}`,
		"tags": `{"type": "array", "items": {"type": "string"}, "minItems": 1, "maxItems": 2,
			"x-kubernetes-list-type": "set"}`,
		"login": `{"type": "object", "required": ["user"],
			"properties": {"user": {"type": "string"}, "shell": {"type": "string", "default": "sh"}}}`,
		"zone": `{"type": "string", "description": "Where it runs.", "pattern": "^[a-z]+$", "minLength": 2,
			"maxLength": 8,
			"x-kubernetes-validations": [{"rule": "self == oldSelf", "message": "field is immutable"}]}`,
	} {
		assert.JSONEq(t, wanted, manifest.JSON(schema.Get("spec", "properties", name)), name)
	}
}

func TestPlurals(t *testing.T) {
	for kind, wanted := range map[string]string{
		"Gateway": "gateways", "Policy": "policies", "Ingress": "ingresses", "Redis": "redis", "Mesh": "meshes",
		"SearchIndex": "searchindices", "Quota": "quotas", "Lambda": "lambda", "Box": "boxes", "Alias": "aliases",
	} {
		crd := published(t, publish.CRD, definition("apiVersion: v1, kind: "+kind))[0]
		assert.Equal(t, wanted+".kro.run", crd.ID().Name)
	}
}

func TestClaims(t *testing.T) {
	const crd = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: a},
  spec: {group: net.example, scope: Cluster, names: {kind: Zone, plural: zonen}, versions: [{name: v1}]}}`
	bindings := "{apiVersion: v1, kind: List, items: [" + binding("vpcs", "aa") + "," + binding("zonen", "bb") + "]}"
	objects := published(t, publish.KCP, crd, bindings, definition(app,
		step("zone", "externalRef", "net.example/v1", "Zone"),
		step("vpc", "includeWhen: ['${false}'], template", "net.example/v1", "VPC"),
		step("role", "target: consumer, template", "rbac.authorization.k8s.io/v1", "Role"),
		step("given", "externalRef", "v1", "ConfigMap"),
		step("made", "template", "v1", "ConfigMap"),
		step("token", "externalRef", "v1", "Secret"),
		step("own", "externalRef", "kro.run/v1", "App"),
		step("agent", "target: provider, template", "other.example/v1", "Agent"),
		step("server", "target: host, template", "apps/v1", "Deployment")))
	var claims []string
	for _, claim := range objects[1].Maps("spec", "permissionClaims") {
		claims = append(claims, fmt.Sprintf("%s/%s %s %s",
			claim.Text("group"), claim.Text("resource"), claim.Text("identityHash"), claim.Texts("verbs")))
	}
	assert.Equal(t, []string{
		"/configmaps  [get list watch create update patch delete]",
		"net.example/vpcs aa [get list watch create update patch delete]",
		"rbac.authorization.k8s.io/roles  [get list watch create update patch delete]",
		"/secrets  [get list watch]",
		"net.example/zonen bb [get list watch]",
	}, claims)
}

func TestASchemaIsNamedAfterItsContent(t *testing.T) {
	first := published(t, publish.KCP, definition(app))
	name := first[0].ID().Name
	assert.Regexp(t, `^v[0-9a-f]{12}\.apps\.kro\.run$`, name)
	assert.Equal(t, name, first[1].Maps("spec", "resources")[0].Text("schema"))

	otherTemplate := published(t, publish.KCP, definition(app, step("made", "template", "v1", "ConfigMap")))
	assert.Equal(t, name, otherTemplate[0].ID().Name)
	otherSpec := published(t, publish.KCP, definition(app+", spec: {size: integer}"))
	assert.NotEqual(t, name, otherSpec[0].ID().Name)
}

func TestWhatCannotBePublished(t *testing.T) {
	withSpec := func(spec string) string {
		return definition(app + ", types: {T: {a: string}, U: {a: string | immutable=true}}, spec: {v: " + spec + "}")
	}
	vpc := definition(app, step("vpc", "externalRef", "net.example/v1", "VPC"))
	doubling := "T0: {a: string}"
	for i := range 40 {
		doubling += fmt.Sprintf(", T%d: {a: T%d, b: T%[2]d}", i+1, i)
	}
	for _, c := range []struct {
		input, fault string
		line         int
	}{
		{vpc, "kubectl get apibindings -o yaml", 7},
		{vpc + "\n---\n" + binding("vpces", "aa"), "if its plural is vpces, add its CRD", 7},
		{vpc + "\n---\n" + binding("vpcs", "aa") + "\n---\n" + binding("vpcs", "bb"), "different identity hashes", 13},
		{definition(app, step("web", "template", "v1", "Service")), "the claim of services needs an identity hash", 7},
		{definition(app, step("any", "template", "v1", "${schema.kind}")), "needs its kind as plain text", 7},
		{definition(app + ", scope: Global"), "Namespaced, Cluster", 5},
		{definition(app + ", group: acme"), "a domain in lower case", 5},
		{definition("apiVersion: acme.io/v1, kind: App"), "with no group", 5},
		{definition("apiVersion: v1, kind: My_App"), "letters and digits", 5},
		{definition(app + ", additionalPrinterColumns: [{name: A, type: string}]"), `needs the field "jsonPath"`, 5},
		{withSpec(`'integer | enum="1,two"'`), "a whole number", 5},
		{withSpec(`'[]T | listType=bag'`), "must be atomic, set or map", 5},
		{withSpec(`'[]T | listType=map'`), "both listType=map and listMapKey", 5},
		{withSpec(`'[]T | listType=map listMapKey=a'`), "required or with a default", 5},
		{withSpec(`'[]T | listType=atomic uniqueItems=true'`), "must be set", 5},
		{withSpec(`'[]U'`), "spec.v.a cannot be immutable", 5},
		{definition(app + ", spec: {v: T40}, types: {" + doubling + "}"), "passes the limit", 5},
		{definition(app) + "\n---\n" + strings.Replace(definition(app), "name: app", "name: b", 1), "apps.kro.run", 13},
		{"{apiVersion: score-krm.dev/v1alpha1, kind: Environment, metadata: {name: dev}}", "the inputs hold no", 0},
	} {
		objects, problems := run(publish.KCP, c.input)
		assert.Nil(t, objects)
		if assert.Len(t, problems, 1, c.fault) {
			assert.Contains(t, problems[0].Message+" "+problems[0].Hint, c.fault)
			assert.Equal(t, c.line, problems[0].Line, c.fault)
		}
	}
}
