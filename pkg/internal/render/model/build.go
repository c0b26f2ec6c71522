// Package model is the result of a render, as plain data with positions.
// Whatever explains, compares or judges a render reads this, and nothing of the stages.
package model

import (
	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/value"
	"github.com/score-krm/score-krm/pkg/internal/engine/admission"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/spec/environment"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// Build is one render. A render that fails returns one too, with all that was known by then.
type Build struct {
	// Environment is nil if the render failed before it chose one.
	Environment *environment.Environment
	Kinds       *kinds.Set
	// Policies are the Environment's, for whoever has the final objects. They are nil if there are none to apply.
	Policies *admission.Policies
	// Workloads are those that were rendered, by namespace and name.
	Workloads []*Workload
	// Others are the instances, and the add-ons that run once.
	Others []Part
	// Capabilities are those of the Platforms, by Platform and environment, in the order in which they ran.
	Capabilities []Capability
	// Objects is the output, in an order in which it can be applied. It is empty after a failure.
	Objects []*Object
	// Problems are all the errors and warnings, in file order.
	Problems diag.List
	// ImagesUsed has the keys of the job's images that named a workload.
	ImagesUsed map[string]bool
	// Isolation says that some workload among the inputs is isolated, whether it was rendered or not.
	Isolation bool
}

// Rendered returns the objects without what is known about them.
func (b *Build) Rendered() []manifest.Rendered {
	rendered := make([]manifest.Rendered, len(b.Objects))
	for i, object := range b.Objects {
		rendered[i] = object.Rendered
	}
	return rendered
}

// Workload is what became of one Score workload.
type Workload struct {
	Score *score.Workload
	// Written is its document, before any rewriting or override.
	Written         *document.Node
	Name, Namespace string
	Environment     *environment.Environment
	Options         options.Resolved
	Address         provider.Address
	// Routes and Resources are by resource key. Workloads that share a resource point at the same one.
	Routes    map[string]provider.Routed
	Resources map[string]*Resource
	// Contributions come from its resources and then from the add-ons.
	Contributions []provider.Contribution
	// Variables has what each container's variables expanded to, by container and name.
	Variables map[string]map[string]value.Text
	// HandMade are the keys that it reads from Secrets which the user must make, as the Environment has no store.
	HandMade []value.ClusterSecret
	// Parts are its own objects, as opposed to its resources': the pod's, the profile's and each add-on's.
	Parts []Part
	// Profile is the use of its profile.
	Profile *provider.Use
	// Problems are those that were found in this workload.
	Problems diag.List
}

// Resource is what became of one resource.
type Resource struct {
	score.Resource
	// Name is the name for its objects.
	Name string
	// Binding is nil if no binding matches it.
	Binding      *environment.Binding
	Contribution provider.Contribution
	// Part has no Use if the workload's profile hands the resource to another system.
	Part
}

// Part is the objects that one use of a provider made.
type Part struct {
	// Use is nil for the objects that a pod needs, such as its ServiceAccount.
	Use     *provider.Use
	Objects []*Object
}
