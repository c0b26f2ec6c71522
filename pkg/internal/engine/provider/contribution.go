package provider

import (
	"slices"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
)

// Contribution is what a resource or an add-on adds to its workload.
type Contribution struct {
	Volume         *Volume                         `json:"volume" doc:"From a resource: what containers mount when they name it as a source."`
	Route          *Route                          `json:"route" doc:"From a resource: a host and path that lead to the workload."`
	Options        *document.Node                  `json:"options" doc:"From a resource: platform options, as if the Score file had set them."`
	Variables      map[string]any                  `json:"variables" shape:"keys=variable" doc:"For every container that does not set them itself."`
	PodLabels      map[string]string               `json:"podLabels" shape:"keys=key format=labelValue"`
	PodAnnotations map[string]string               `json:"podAnnotations" shape:"keys=key"`
	Pod            map[string]any                  `json:"pod" doc:"Fields of the pod's spec. Maps merge, lists add up, and what is set already stays."`
	Kubernetes     shape.Later[options.Kubernetes] `json:"kubernetes" doc:"As the option kubernetes. It may also add containers, and any mount or variable."`
	Ports          []ExtraPort                     `json:"ports" doc:"More ports for the container."`
	Calls          []Call                          `json:"calls" doc:"What the workload connects to."`
	Admits         []Admit                         `json:"admits" doc:"Who may connect to the workload when it is isolated."`
	Pin            string                          `json:"pin" doc:"Why overlays must not rename the workload's ServiceAccount or move it to another namespace."`

	// SharedState is what a provider that shares state leaves for the next use.
	SharedState *document.Node
	// From names the provider that contributed.
	From string
	// Custom says that the provider is a team's own.
	Custom bool
	// Written is the provider's own text for the contribution. Messages point into it.
	Written *document.Node
}

// Locate returns the position of a part of the contribution.
func (c Contribution) Locate(path ...string) diag.Position { return c.Written.Locate(path...) }

// CallsWorkloads reports whether one of the calls leads to another workload.
func (c Contribution) CallsWorkloads() bool {
	return slices.ContainsFunc(c.Calls, func(call Call) bool { return call.Workload != "" })
}

// Volume has a Source, or a Claim for a profile with claim templates.
type Volume struct {
	Source     map[string]any `json:"source" doc:"A pod's volume without its name, such as {emptyDir: {}}."`
	Claim      map[string]any `json:"claim" doc:"The spec of a claim template."`
	SingleNode bool           `json:"singleNode" doc:"Only one node can attach it."`
	MountPath  string         `json:"mountPath" doc:"Mount it here in every container that does not mount it itself."`
	Optional   bool           `json:"optional" doc:"The resource has other uses, so no container has to mount it."`
}

// ExtraPort is a port that the Score file does not declare.
type ExtraPort struct {
	Name    string `json:"name" shape:"required=true format=label"`
	Port    int    `json:"port" shape:"required=true minimum=1 maximum=65535"`
	Service bool   `json:"service" doc:"Put it on the Service too."`
}

// Call is a connection that a workload makes.
type Call struct {
	Workload  string            `json:"workload" doc:"Another workload, which then admits this one."`
	Pods      map[string]string `json:"pods" doc:"Or the labels of other pods. With neither, the whole namespace."`
	Namespace string            `json:"namespace" shape:"format=label" doc:"The target's namespace, if not the workload's own."`
	Ports     []PodPort         `json:"ports" doc:"The target pod's ports; all of them if empty."`
	CIDRs     []string          `json:"cidrs" shape:"format=cidr" doc:"Or networks outside the cluster."`
	Isolated  bool              `json:"isolated" doc:"Whether a policy guards those pods, so that a mesh may need to add to it."`
	Outside   string            `json:"outside" doc:"Or words for a target whose address is not known."`
}

// Admit opens an isolated workload to more than its callers.
type Admit struct {
	Name       string    `json:"name" shape:"required=true" doc:"The policy is named <workload>-allow-<name>."`
	Namespaces []string  `json:"namespaces" shape:"format=label" doc:"The namespaces that may connect."`
	Everyone   bool      `json:"everyone" doc:"Or anyone at all."`
	Ports      []PodPort `json:"ports" doc:"The pod's ports; all of them if empty."`
	Needs      string    `json:"needs" doc:"The setting that names the namespaces, for the error when there are none."`
}

// ContributionShape reads the value of contributes.
var ContributionShape = shape.For[Contribution]()
