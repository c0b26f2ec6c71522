package publish

import (
	"path"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/engine/kro"
	"github.com/score-krm/score-krm/pkg/internal/kube/crd"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// presentation is the part of a definition's schema that only its CRD uses, and that a render does not check.
type presentation struct {
	Scope      string   `json:"scope" shape:"enum=Namespaced,Cluster default=Namespaced"`
	ShortNames []string `json:"shortNames" shape:"format=label"`
	Categories []string `json:"categories" shape:"format=label"`
	Columns    []column `json:"additionalPrinterColumns"`
	Metadata   struct {
		Labels      map[string]string `json:"labels" shape:"keys=key format=labelValue"`
		Annotations map[string]string `json:"annotations" shape:"keys=key"`
	} `json:"metadata"`
}

type column struct {
	Name        string `json:"name" shape:"required=true minLength=1"`
	Type        string `json:"type" shape:"required=true enum=integer,number,string,boolean,date"`
	JSONPath    string `json:"jsonPath" shape:"required=true pattern=^[.]"`
	Format      string `json:"format" shape:"enum=int32,int64,float,double,byte,date,date-time,password"`
	Description string `json:"description"`
	Priority    int    `json:"priority"`
}

// crdOf returns the CustomResourceDefinition that kro would make, but for the types of the status fields.
func (p *publisher) crdOf(api kro.API, own resource) manifest.Object {
	p.checkNames(api, own)
	written := api.Schema
	for _, field := range []string{"apiVersion", "kind", "group", "spec", "types", "status"} {
		written = written.Without(field)
	}
	data, err := shape.For[presentation]().Type().Read(written, "spec.schema")
	p.log.Collect(err)
	fields, _ := data.(map[string]any)
	shown := manifest.Object(fields)

	version := manifest.Object{
		"name":                     path.Base(api.APIVersion),
		"served":                   true,
		"storage":                  true,
		"subresources":             map[string]any{"status": map[string]any{}},
		"additionalPrinterColumns": defaultColumns(),
	}
	if len(shown.Maps("additionalPrinterColumns")) > 0 {
		version["additionalPrinterColumns"] = shown["additionalPrinterColumns"]
	}
	version.Set(p.instanceSchema(api), "schema", "openAPIV3Schema")

	definition := manifest.Object{
		"apiVersion": crd.Group + "/v1",
		"kind":       crd.Kind,
		"metadata":   map[string]any{"name": own.String()},
		"spec": map[string]any{
			"group": own.group,
			"scope": shown.Text("scope"),
			"names": map[string]any{
				"kind":     api.Kind,
				"listKind": api.Kind + "List",
				"plural":   own.plural,
				"singular": strings.ToLower(api.Kind),
			},
			"versions": []any{map[string]any(version)},
		},
	}
	definition.Set(shown.Get("shortNames"), "spec", "names", "shortNames")
	definition.Set(shown.Get("categories"), "spec", "names", "categories")
	definition.Set(shown.Get("metadata", "labels"), "metadata", "labels")
	definition.Set(shown.Get("metadata", "annotations"), "metadata", "annotations")
	if p.output.Exhausted() || len(manifest.JSON(map[string]any(definition))) > limit.ObjectBytes {
		p.log.Errorf(api.Schema.Pos,
			"the schema of %s passes the limit of %d KiB for one object, or that of all output",
			api.Kind, limit.ObjectBytes>>10).
			Hint("a custom type is written out wherever it is used")
	}
	return definition
}

// checkNames refuses the names that a render takes and a server does not.
func (p *publisher) checkNames(api kro.API, own resource) {
	refuse := func(field, wanted string) {
		p.log.Errorf(api.Schema.Locate(field), "to be published, spec.schema.%s must be %s, not %q",
			field, wanted, api.Schema.Lookup(field))
	}
	if len(validation.IsDNS1123Subdomain(own.group)) > 0 || !strings.Contains(own.group, ".") {
		refuse("group", "a domain in lower case, with a dot")
	}
	if len(validation.IsDNS1035Label(api.Schema.Lookup("apiVersion"))) > 0 {
		refuse("apiVersion", "a version such as v1alpha1, with no group")
	}
	if len(validation.IsDNS1035Label(strings.ToLower(api.Kind+"List"))) > 0 {
		refuse("kind", "at most 59 letters and digits, starting with a letter")
	}
}

func defaultColumns() []any {
	entry := func(name, kind, jsonPath string) any {
		return map[string]any{"name": name, "type": kind, "jsonPath": jsonPath}
	}
	return []any{
		entry("State", "string", ".status.state"),
		entry("Ready", "string", `.status.conditions[?(@.type=="Ready")].status`),
		entry("Age", "date", ".metadata.creationTimestamp"),
	}
}

func (p *publisher) instanceSchema(api kro.API) map[string]any {
	status := manifest.Object(statusSchema(api.Schema.Get("status")))
	if status.Get("properties", "state") == nil {
		status.Set(ofType("string"), "properties", "state")
	}
	if status.Get("properties", "conditions") == nil {
		status.Set(conditionsSchema(), "properties", "conditions")
	}
	return objectOf(map[string]any{
		"apiVersion": ofType("string"),
		"kind":       ofType("string"),
		"metadata":   ofType("object"),
		"spec":       p.schemaOf(api.Spec, field{name: "spec", node: api.Schema.Get("spec"), at: api.Schema.Pos}),
		"status":     map[string]any(status),
	})
}

// statusSchema names the status fields, and lets each hold anything. Kro infers their types from the schemas of
// the objects that they read, which it has from its cluster.
func statusSchema(fields *document.Node) map[string]any {
	properties := map[string]any{}
	for _, entry := range fields.Entries() {
		if len(entry.Value.Entries()) > 0 {
			properties[entry.Key] = statusSchema(entry.Value)
		} else {
			properties[entry.Key] = map[string]any{preserveUnknown: true}
		}
	}
	return objectOf(properties)
}

func conditionsSchema() map[string]any {
	condition := map[string]any{"observedGeneration": ofType("integer")}
	for _, name := range []string{"type", "status", "reason", "message", "lastTransitionTime"} {
		condition[name] = ofType("string")
	}
	return map[string]any{"type": "array", "items": objectOf(condition)}
}

func ofType(name string) map[string]any { return map[string]any{"type": name} }

func objectOf(properties map[string]any) map[string]any {
	return map[string]any{"type": "object", "properties": properties}
}
