package schemagen

import (
	"maps"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
	"github.com/score-krm/score-krm/pkg/internal/tool/status"
)

type workload struct {
	Spec struct {
		score.Body
		Profile  string           `json:"profile" doc:"The same as platform.profile."`
		Platform options.Platform `json:"platform" doc:"Platform options."`
	} `json:"spec" shape:"required=true" doc:"The workload, in Score."`
	Status status.Workload `json:"status" doc:"Its live state."`
}

// workloadSchema describes a Workload, with the list forms that a render accepts beside the maps.
func workloadSchema() map[string]any {
	schema := manifest.Object(shape.For[workload]().Type().OpenAPI())
	spec := schema.Map("properties", "spec", "properties")
	allowList(spec.Map("service", "properties", "ports"), "name")
	for _, field := range []string{"files", "volumes"} {
		mounts := spec.Map("containers", "additionalProperties", "properties", field)
		allowList(mounts, "target", "target")
	}
	return schema
}

// allowList lets a map be a list too, whose items have their key in keyField and need the required fields.
// A CRD has no choice of types. So the type is left open, and the server checks whichever of the two it is given.
func allowList(schema manifest.Object, keyField string, required ...string) {
	item := maps.Clone(schema.Map("additionalProperties"))
	properties := maps.Clone(item.Map("properties"))
	properties[keyField] = map[string]any{"type": "string", "description": "What would be its key in the map."}
	item["properties"] = map[string]any(properties)
	if len(required) > 0 {
		others, _ := item["required"].([]any)
		item["required"] = slices.Concat(others, manifest.TextList(required))
	}
	delete(schema, "type")
	schema["x-kubernetes-preserve-unknown-fields"] = true
	schema["items"] = map[string]any(item)
}

// WorkloadCRD is the contract for platforms that keep workloads in a cluster. We ship no controller for it.
func WorkloadCRD() manifest.Object {
	column := func(name, kind, path string) any {
		return map[string]any{"name": name, "type": kind, "jsonPath": path}
	}
	return manifest.Object{
		"apiVersion": "apiextensions.k8s.io/v1",
		"kind":       "CustomResourceDefinition",
		"metadata":   map[string]any{"name": "workloads." + score.Group},
		"spec": map[string]any{
			"group": score.Group,
			"scope": "Namespaced",
			"names": map[string]any{
				"kind":     "Workload",
				"listKind": "WorkloadList",
				"plural":   "workloads",
				"singular": "workload",
			},
			"versions": []any{map[string]any{
				"name": "v1b1", "served": true, "storage": true,
				"schema": map[string]any{"openAPIV3Schema": workloadSchema()},
				"subresources": map[string]any{
					"status": map[string]any{},
					"scale": map[string]any{
						"specReplicasPath":   ".spec.platform.scaling.replicas",
						"statusReplicasPath": ".status.replicas",
						"labelSelectorPath":  ".status.selector",
					},
				},
				"additionalPrinterColumns": []any{
					column("Ready", "string", `.status.conditions[?(@.type=="Ready")].status`),
					column("Replicas", "integer", ".status.replicas"),
					column("Endpoint", "string", ".status.endpoint"),
					column("Age", "date", ".metadata.creationTimestamp"),
				},
			}},
		},
	}
}
