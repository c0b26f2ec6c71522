package kro

import (
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/engine/blueprint"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
)

// API is what a definition offers to a cluster: a kind, and the objects that its controller handles for it.
type API struct {
	provider.InstanceKind
	// Schema is spec.schema as it was written. It has the fields that only shape the CRD.
	Schema *document.Node
	// Spec describes an instance's spec.
	Spec      *shape.Type
	Resources []blueprint.StepSpec
}

// APIOf returns the API of a definition. isDefinition is false for any other provider.
func APIOf(p provider.Provider) (api API, isDefinition bool) {
	d, isDefinition := p.(definition)
	if !isDefinition {
		return API{}, false
	}
	info := d.Info()
	return API{InstanceKind: *info.Instance, Schema: d.schema, Spec: info.Params, Resources: d.Spec().Resources}, true
}
