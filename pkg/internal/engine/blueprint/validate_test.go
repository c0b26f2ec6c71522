package blueprint_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/score-krm/score-krm/pkg/internal/engine/blueprint"
	"github.com/score-krm/score-krm/pkg/internal/engine/expr"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
)

func TestParseRefusesWhatItWouldIgnore(t *testing.T) {
	for spec, fault := range map[string]string{
		"provides: {resource: thing, profile: thing}": "one of resource, profile and addon",
		addon +
			"outputs: {a: b}": "only a resource or an environment add-on can have outputs",
		resource + "routing: false":                           "only a profile can have routing",
		resource + "includeWhen: [true]":                      "only an add-on can have includeWhen",
		"provides: {addon: environment}\ncontributes: {}":     "can have contributes",
		"provides: {profile: p}\ncannotUse: [scaling.cpus]":   "platform.scaling",
		"provides: {profile: p}\ncannotUse: [scaling.cpu]":    "",
		"checks: [{when: true}]":                              "exactly one of error, warning and note",
		"resources: [{id: a}]":                                "exactly one of template and externalRef",
		"let: {a: 1}\nresources: [{id: a, template: {}}]":     `"a" is used twice`,
		"resources: [{id: a, template: {}, forEach: [{}]}]":   "names one variable",
		"outputs: {a: b}\nrouting: false\nincludeWhen: [yes]": "", // a base may have the fields of any role
	} {
		assertFault(t, spec, fault)
	}
}

func TestOddDescriptionsOfKindsAreErrors(t *testing.T) {
	const db = "group: acme.example, kind: DB"
	for described, fault := range map[string]string{
		"DB":                                   "must be a list",
		"[DB]":                                 "kinds[0]",
		"[{kind: DB}]":                         "group",
		"[{group: apps, kind: Deployment}]":    "Kubernetes' own kinds",
		"[{" + db + ", name: {maxLength: 5}}]": "maxLength",
		"[{" + db + ", pods: {template: spec..a}}]":    "the path of a field",
		"[{" + db + ", required: ['spec.a[0]']}]":      "the path of a field",
		"[{" + db + ", ready: [{}]}]":                  "exactly one of condition and path",
		"[{" + db + ", server: {}}]":                   "image",
		"[{" + db + ", Native: true}]":                 "Native",
		"[{" + db + ", routes: null, data: null}]":     "",
		"[{" + db + ", ready: [{path: a, is: true}]}]": "",
	} {
		assertFault(t, "kinds: "+described, fault)
	}
	_, err := blueprint.Parse(write(t, "kinds: [null]"), expr.Custom)
	assert.ErrorContains(t, err, `spec.kinds[0] needs the field "kind"`)
}

func TestADescriptionGetsItsDefaults(t *testing.T) {
	kind := compile(t, "kinds: [{group: acme.example, kind: DB, ready: [{condition: Up}]}]").Info().Kinds[0]
	assert.Equal(t, []kinds.State{{Condition: "Up", Is: "True"}}, kind.Ready)
	assert.False(t, kind.ClusterScoped())
	assert.Nil(t, kind.Routes)
	assert.Nil(t, kind.Data)
}
