// Package kro runs kro's and krop's ResourceGraphDefinitions as providers. Their steps are like a blueprint's,
// so the blueprint engine evaluates them: the schema's spec is the params, and its status fields are the outputs.
package kro

import (
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/engine/blueprint"
	"github.com/score-krm/score-krm/pkg/internal/engine/expr"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/spec/apigroup"
)

// consumerClusterAnnotation is what krop's controller puts on an instance.
const consumerClusterAnnotation = apigroup.KropGroup + "/consumer-cluster"

type file struct {
	APIVersion string `json:"apiVersion" shape:"required=true enum=kro.run/v1alpha1,krop.opendefense.cloud/v1alpha1"`
	Kind       string `json:"kind" shape:"required=true enum=ResourceGraphDefinition"`
	Metadata   struct {
		Name string `json:"name" shape:"required=true"`
	} `json:"metadata" open:"true" shape:"required=true"`
	Spec struct {
		Schema    schema               `json:"schema" shape:"required=true"`
		Resources []blueprint.StepSpec `json:"resources"`
	} `json:"spec" shape:"required=true"`
	Status *document.Node `json:"status"`
}

type schema struct {
	APIVersion string                    `json:"apiVersion" shape:"required=true"`
	Kind       string                    `json:"kind" shape:"required=true"`
	Group      string                    `json:"group" shape:"default=kro.run"`
	Spec       *document.Node            `json:"spec"`
	Types      *document.Node            `json:"types"`
	Status     map[string]*document.Node `json:"status"`
	// These shape the CRD, and are checked when it is published.
	Scope          *document.Node `json:"scope"`
	PrinterColumns *document.Node `json:"additionalPrinterColumns"`
	ShortNames     *document.Node `json:"shortNames"`
	Categories     *document.Node `json:"categories"`
	Metadata       *document.Node `json:"metadata"`
}

var fileShape = shape.For[file]()

// definition is a provider.Provider.
type definition struct {
	*blueprint.Blueprint
	// schema is spec.schema as it was written.
	schema *document.Node
}

// Parse compiles a ResourceGraphDefinition. Beside an error, the provider is Broken.
func Parse(root *document.Node) (provider.Provider, error) {
	written, faults := fileShape.Decode(root, "")
	declared := written.Spec.Schema
	kind := provider.InstanceKind{APIVersion: declared.Group + "/" + declared.APIVersion, Kind: declared.Kind}
	compiled, err := blueprint.Compile(blueprint.Source{
		Name: written.Metadata.Name,
		Spec: blueprint.Spec{
			Types:     declared.Types,
			Params:    declared.Spec,
			Resources: written.Spec.Resources,
			Outputs:   declared.Status,
			Status:    declared.Status,
		},
		Root:   root,
		Trust:  expr.Custom,
		Faults: faults,
		Dialect: blueprint.Dialect{
			Instance:       &kind,
			Types:          variableTypes,
			Variables:      variables,
			ExplainMissing: explainMissing,
			LenientOutputs: true, // a status may use what only kro's controller has
			KroSyntax:      true,
		},
	})
	return definition{compiled, root.Get("spec", "schema")}, err
}

// Start lets an instance's own consumer cluster win over the Environment's.
func (d definition) Start(use provider.Use) provider.Run {
	if own := manifest.Object(use.Metadata).Text("annotations", consumerClusterAnnotation); own != "" {
		surroundings := *use.Surroundings
		surroundings.ConsumerCluster = own
		use.Surroundings = &surroundings
	}
	return d.Blueprint.Start(use)
}

// schemaVariable is kro's one variable: the instance.
const schemaVariable = "schema"

func variableTypes(params *shape.Type) map[string]*shape.Type {
	instance := &shape.Type{Kind: shape.Object, Open: true, Fields: []shape.Field{{Name: "spec", Type: params}}}
	return map[string]*shape.Type{schemaVariable: instance}
}

// variables shows a use as an instance. A Score resource becomes an instance with the resource's name.
func variables(use provider.Use) map[string]any {
	kind := use.Provider.Info().Instance
	instance := manifest.Object{
		"apiVersion": kind.APIVersion,
		"kind":       kind.Kind,
		"metadata":   use.Metadata,
		"spec":       use.Params,
	}
	instance.Set(use.Name, "metadata", "name")
	if use.Namespace != "" {
		instance.Set(use.Namespace, "metadata", "namespace")
	}
	if use.ConsumerCluster != "" {
		instance.Annotate(consumerClusterAnnotation, use.ConsumerCluster)
	}
	return map[string]any{schemaVariable: map[string]any(instance)}
}

func explainMissing(fault *expr.Error, path []string) error {
	if path[0] != schemaVariable {
		return fault
	}
	if path[1] == "spec" {
		field := path[len(path)-1]
		return hints.Add(fault, "set it in the instance, give it a default, or read it as an optional with .?"+field)
	}
	return blueprint.OnlyAClusterKnows(fault, path, "set it in the instance")
}
