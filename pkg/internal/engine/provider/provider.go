// Package provider is the seam between the stages and whatever makes objects for them.
// Blueprints, kro's definitions, KCL packages and provisioners each implement Provider, in a package of their own.
package provider

import (
	"errors"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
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
	// Turn is above zero for a provisioner's object. Of several with one identity, that of the last turn is kept.
	Turn int
}

// The targets: krop's words for where an object is applied. An object that names none is the consumer's.
const (
	ConsumerTarget = "consumer"
	ProviderTarget = "provider"
	HostTarget     = "host"
)
