// Package kinds holds all that we know of each kind of object: one description a kind, and one file an operator.
// Verify, diff, status and kustomize's configurations read these descriptions. A Blueprint can add more.
package kinds

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// Kind describes one kind of object. A Blueprint can write the fields that have a JSON name.
// The others are code, which only the built-in descriptions have.
type Kind struct {
	Group    string `json:"group" shape:"required=true format=id" doc:"The API group."`
	Kind     string `json:"kind" shape:"required=true format=type" doc:"The kind."`
	Operator string `json:"operator" doc:"What must be installed for it. The default is the group."`
	Scope    string `json:"scope" shape:"enum=Namespaced,Cluster default=Namespaced" doc:"An object of a Cluster kind gets no namespace."`

	Name       NameRule    `json:"name"`
	Required   []Path      `json:"required" shape:"format=field" doc:"Fields that its operator cannot do without."`
	Pods       Pods        `json:"pods"`
	Replicas   Path        `json:"replicas" shape:"format=field" doc:"The number of pods, for kustomize's replicas."`
	Images     []Path      `json:"images" shape:"format=field" doc:"Images outside a pod template, for kustomize's images."`
	References []Reference `json:"references" doc:"The objects that it names in its namespace. Each must exist."`
	Creates    []Created   `json:"creates" doc:"The objects that its operator makes for it, which others may name."`
	Routes     *Routes     `json:"routes" doc:"Where it lets requests into the cluster."`
	Data       *Data       `json:"data" doc:"What it stores, if anything."`
	Server     *Server     `json:"server" doc:"For a database: what decides whether it can read its own disk."`
	Immutable  []Immutable `json:"immutable" doc:"Fields that cannot be updated."`
	Restarts   []Path      `json:"restarts" shape:"format=field" doc:"Fields besides its pod template and its images whose change restarts its pods."`
	Ready      []State     `json:"ready" doc:"It is ready when all of these hold. A resource's readyWhen wins."`
	Pending    []State     `json:"pending" doc:"It is not ready while any of these holds, whatever else does."`
	Failed     []State     `json:"failed" doc:"It has failed when any of these holds."`

	// Native kinds are Kubernetes' own.
	Native bool
	// Schema is the Go type that the API server reads the kind into.
	Schema *Schema
	// Spec is a Go type with the fields of its spec, for a controller that has no Schema.
	Spec reflect.Type
	// Check finds what the API server or the operator would refuse, and what cannot work.
	Check func(manifest.Object) []Fault
	// CheckPatched finds what kustomize or a patch has most likely done wrong to this kind. These are warnings.
	CheckPatched func(manifest.Object) []Fault
	// Ports lists the names and numbers that a reference's port may have.
	Ports func(manifest.Object) []string
	// Selects is the labels by which it picks pods that it does not own, as a Service does.
	Selects Path
	// Autoscaler says that it sets the replicas of the object that it refers to.
	Autoscaler bool
	// Replaceable says that GitOps tools may be told to delete it and make it anew, as with a Job.
	Replaceable bool
	// DeliversSecrets says that status counts it with the workload's resources, and not with its pods.
	DeliversSecrets bool
	// ReportsReady says that its operator always sets the condition Ready, so that none means "not yet".
	ReportsReady bool
	// Statusless says that it reports nothing, whatever the other kinds of its group do.
	Statusless bool
	// Grantee is the field that names a namespace, to which it gives something.
	Grantee Path
	// Waiting says why a live object is not ready, where Pending cannot. It returns "" if it has no objection.
	Waiting func(live manifest.Object) string
	// Opens lists what it gives access to besides its routes, each in words.
	Opens func(manifest.Object) []Grant
	// Permits lists what those who hold it may do, as with a Role.
	Permits func(manifest.Object) []Grant
	// Safeguards lists the protection that it gives, each in words, such as "the Pod Security Standard baseline".
	Safeguards func(manifest.Object) []string
	// RunsToEnd says that its pods finish by themselves, so that no change restarts them.
	RunsToEnd bool
	// Policies lists the pods whose traffic it limits, and what it still allows them.
	Policies func(manifest.Object) []Policy
}

// Type is a kind with its API group.
type Type struct{ Group, Kind string }

// Fault is something wrong with one object.
type Fault struct{ Message, Hint string }

// Schema gives an empty value of one of Kubernetes' own Go types.
type Schema struct {
	APIVersion string
	New        func() any
}

func schemaOf[T any](apiVersion string) *Schema {
	return &Schema{APIVersion: apiVersion, New: func() any { return new(T) }}
}

const clusterScope = "Cluster"

// ClusterScoped reports whether objects of the kind have no namespace.
func (k *Kind) ClusterScoped() bool { return k.Scope == clusterScope }

// ReplicasPath is where the number of pods is, or would be by convention.
func (k *Kind) ReplicasPath() Path { return cmp.Or(k.Replicas, "spec.replicas") }

// NameRule is what a kind asks of its objects' names, beyond being a DNS subdomain.
type NameRule struct {
	MaxLength int  `json:"maxLength" shape:"default=253 minimum=20 maximum=253" doc:"The longest name, with room for the names that are derived from it."`
	Host      bool `json:"host" doc:"Host names are made from it, so it must start with a letter and have no dots."`
	// Fixed says why an overlay must never rename an object of this kind.
	Fixed string
}

const longestName = 253

// Faults checks an object against the rules of its kind.
func (k *Kind) Faults(o manifest.Object) []Fault {
	var faults []Fault
	for _, path := range k.Required {
		if len(path.All(o)) == 0 {
			faults = append(faults, Fault{Message: fmt.Sprintf("%s needs %s", k.Operator, path)})
		}
	}
	if !k.CanLabelPods(o) {
		faults = append(faults, Fault{
			Message: fmt.Sprintf("%s must lead through maps to the labels of its pods", pathOf(k.Pods.LabelKeys()...)),
			Hint:    "under kinds, a path in pods cannot pass through a list or a plain value",
		})
	}
	if k.Pods.Template != "" && !k.isBuiltIn() && k.CanLabelPods(o) && len(k.Pods.Template.Map(o).Containers()) == 0 {
		faults = append(faults, Fault{
			Message: fmt.Sprintf("it has no pod template at %s", k.Pods.Template),
			Hint:    "mend pods.template in the description of its kind",
		})
	}
	if k.Check != nil {
		faults = append(faults, k.Check(o)...)
	}
	return faults
}

// Repeated finds the items of a list that have the same value in a field. what is a user's word for such an item.
func Repeated(items []manifest.Object, field, what string) []Fault {
	var faults []Fault
	seen := make(map[string]bool, len(items))
	for _, item := range items {
		text := item.Text(field)
		if seen[text] && text != "" {
			faults = append(faults, Fault{Message: fmt.Sprintf("it has the %s %q twice", what, text)})
		}
		seen[text] = true
	}
	return faults
}
