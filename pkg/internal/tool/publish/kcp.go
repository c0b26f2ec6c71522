package publish

import (
	"crypto/sha256"
	"fmt"
	"maps"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

const (
	kcpGroup = "apis.kcp.io"
	// approvalAnnotation is what a server asks of a group that ends in k8s.io.
	approvalAnnotation = "api-approved.kubernetes.io"
)

// resourceSchema turns a CRD into an APIResourceSchema. That can never change, so it is named after its content.
// Krop's own name is a hash of the definition, and must not be used: its schema has types for the status fields.
func resourceSchema(definition manifest.Object) manifest.Object {
	version := maps.Clone(definition.Maps("spec", "versions")[0])
	version["schema"] = version.Get("schema", "openAPIV3Schema")
	schema := manifest.Object{"apiVersion": kcpGroup + "/v1alpha1", "kind": "APIResourceSchema"}
	schema["spec"] = definition["spec"]
	schema.Set([]any{map[string]any(version)}, "spec", "versions")
	if approval := definition.Annotation(approvalAnnotation); approval != "" {
		schema.Annotate(approvalAnnotation, approval)
	}
	digest := sha256.Sum256([]byte(manifest.JSON(schema["spec"])))
	schema.Set(fmt.Sprintf("v%x.%s", digest[:6], definition.ID().Name), "metadata", "name")
	return schema
}

// export returns the APIExport that offers a schema to other workspaces.
func export(schema manifest.Object, own resource, claims []any) manifest.Object {
	offered := map[string]any{
		"name":    own.plural,
		"group":   own.group,
		"schema":  schema.ID().Name,
		"storage": map[string]any{"crd": map[string]any{}},
	}
	object := manifest.Object{"apiVersion": kcpGroup + "/v1alpha2", "kind": "APIExport"}
	object.Set(own.String(), "metadata", "name")
	object.Set([]any{offered}, "spec", "resources")
	if claims != nil {
		object.Set(claims, "spec", "permissionClaims")
	}
	return object
}
