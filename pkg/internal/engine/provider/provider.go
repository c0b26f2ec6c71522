// Package provider is the seam between the stages and whatever makes objects for them.
// Blueprints, kro's definitions, KCL packages and provisioners each implement Provider, in a package of their own.
package provider

import (
	"errors"
	"slices"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// Provider serves a resource type, a profile, an add-on or a kind of instance. It never changes.
type Provider interface {
	// Info says what it serves and what it takes.
	Info() *Info
	// Start begins one evaluation. Nothing is computed until it is asked for.
	Start(Use) Run
}

// Run evaluates a provider for one use. It remembers what it has computed, so only one goroutine may have it.
// Evaluation is pure: a stage that needs more starts a new run from the same Use.
//
// An error is a diag.List with its own positions, or diaglog.ErrReported if the cause is reported elsewhere.
type Run interface {
	// Included reports whether an add-on does anything for this use.
	Included() (bool, error)
	// Check runs the provider's own checks, up to the first that fails.
	Check() (warnings diag.List, err error)
	// Contribution computes what a resource or an add-on adds to its workload.
	Contribution() (Contribution, error)
	// Address computes where callers find the workload of a profile.
	Address() (Address, error)
	// Output computes one output. Its error may also be ErrNoOutput, or a refusal with no position.
	// Both belong at the placeholder that asked.
	Output(name string) (any, error)
	// Objects makes the objects. Beside an error, it returns those that it could make.
	Objects() ([]Object, error)
	// Ready judges the live object of a step. declared is false if the provider has no rule for it.
	Ready(step string, live manifest.Object) (ready, declared bool)
	// Status computes the status fields from the live objects, leaving out those that have no value yet.
	// A secret in one is shown as its reference.
	Status(live *manifest.Cluster) map[string]any
	// Exports returns the status fields for later capabilities of a Platform. In place of one that has no value,
	// or that is a secret, it has an error that says why.
	Exports(live *manifest.Cluster) map[string]any
}

// WholeOutput names the output that ${resources.KEY} reads.
const WholeOutput = "."

// ErrNoOutput is the error for an output that the provider does not have.
var ErrNoOutput = errors.New("no such output")

// Object is an object that a provider made.
type Object struct {
	manifest.Object
	// Step is the provider's own name for it, such as an id in a blueprint.
	Step string
	// Target is the part of the output that it belongs to, if the provider names one.
	Target string
	// Template is what it was made from, for the positions of its fields. It may be nil.
	Template *document.Node
	// Nested is set if it comes from an instance that the provider made. A run of that use says when it is ready.
	Nested *Use
	// Turn is above zero for an object that gives way to another of its identity, whose turn is the same or later.
	Turn int
}

// The targets. An object that names none is the consumer's.
const (
	ConsumerTarget = "consumer"
	ProviderTarget = "provider"
	HostTarget     = "host"
)

// Info is what can be known of a provider without using it.
type Info struct {
	Name        string
	Description string
	Pos         diag.Position
	// Custom providers are a team's own. The others are built in.
	Custom bool
	// Broken providers have a fault, which was reported when they were read.
	Broken bool

	Provides Provides
	Traits
	// Instance is the kind of object that uses it directly, with no Score file. It is nil for most providers.
	Instance         *InstanceKind
	Params, Settings *shape.Type
	// Outputs lists the outputs that have a name of their own.
	Outputs []string
	// Kinds describes kinds for the whole render.
	Kinds []kinds.Kind

	// Makes lists the types of the objects that it may make.
	Makes []kinds.Type
	// APIVersions lists theirs.
	APIVersions []string
	// Targets lists the targets that those objects name.
	Targets []string
	// WorkloadFields lists the fields of the variable workload that those objects may read, with "" for the whole.
	// It is nil if the format cannot tell.
	WorkloadFields func() []string
	// ReadsObjects says that it also relies on objects that it does not make.
	ReadsObjects bool
	// Links says that it may contribute calls or a route, which other workloads depend on.
	Links bool
	// CallsWorkloads says that those calls may lead to a workload, and not just to a database.
	CallsWorkloads bool
	// SharesState says that each use is given the state that the one before it has left.
	SharesState bool
	// SharesObjects says that two uses may make the same object, since it depends on that state or has a fixed name.
	SharesObjects bool
	// StatusFields lists the fields that Status may give.
	StatusFields []string
	// Requires lists the capabilities of a Platform that must run before it.
	Requires []string
}

// InstanceKind is the kind that a provider declares for its instances.
type InstanceKind struct{ APIVersion, Kind string }

// BaseRole is the role of a provider that can only be extended.
const BaseRole = "base"

// Role says what the provider serves, in words.
func (i *Info) Role() string {
	switch {
	case i.Instance != nil:
		return "kind " + i.Instance.Kind
	case i.Provides.Resource != "":
		return "resource " + i.Provides.Resource
	case i.Provides.Profile != "":
		return "profile " + i.Provides.Profile
	case i.Provides.Addon != "":
		return i.Provides.Addon + " add-on"
	default:
		return BaseRole
	}
}

// SelfContained reports whether every Secret or claim that the provider names must come from its own objects.
// That cannot be told if it makes none, or if it makes one for an operator that we do not know.
func (i *Info) SelfContained(known *kinds.Set) bool {
	if len(i.Makes) == 0 {
		return false
	}
	if !i.Custom {
		return true
	}
	unknown := func(made kinds.Type) bool { return !known.Knows(made) }
	return !i.ReadsObjects && !slices.ContainsFunc(i.Makes, unknown)
}
