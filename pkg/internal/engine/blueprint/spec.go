// Package blueprint reads and runs blueprints: the templates behind every
// resource type, profile and add-on. A Blueprint is a provider.Provider.
package blueprint

import (
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/spec/apigroup"
)

// File is a Blueprint document.
type File struct {
	APIVersion string            `json:"apiVersion" shape:"required=true enum=score-krm.dev/v1alpha1"`
	Kind       string            `json:"kind" shape:"required=true enum=Blueprint"`
	Metadata   apigroup.Metadata `json:"metadata" open:"true" shape:"required=true"`
	Spec       Spec              `json:"spec" shape:"required=true"`
}

// Spec is a blueprint as it is written.
type Spec struct {
	Description string                    `json:"description" doc:"What it makes, in a sentence or two."`
	Extends     string                    `json:"extends" doc:"Another blueprint to start from. Maps merge, checks add up, a resource replaces the one with its id unless it has merge, and null removes."`
	Provides    provider.Provides         `json:"provides" doc:"Exactly one role. A blueprint with none can only be extended."`
	Types       *document.Node            `json:"types" doc:"Custom types for params and settings, in SimpleSchema."`
	Params      *document.Node            `json:"params" doc:"What a Score file may set, in SimpleSchema."`
	Settings    *document.Node            `json:"settings" doc:"What an Environment may set, in SimpleSchema."`
	IncludeWhen []*document.Node          `json:"includeWhen" doc:"For an add-on: it does nothing unless all of these hold."`
	Requires    []string                  `json:"requires" doc:"For an environment add-on that serves a capability of a Platspec Platform: the capabilities that must run first."`
	Let         map[string]*document.Node `json:"let" shape:"keys=identifier" doc:"Named values, computed when first used."`
	Checks      []Check                   `json:"checks" doc:"Refusals and warnings, shown at the user's line."`
	Resources   []StepSpec                `json:"resources" doc:"The objects. References between ids decide the order."`
	Outputs     map[string]*document.Node `json:"outputs" doc:"What placeholders can read; or for an environment add-on, what other blueprints find under addons. The output * answers for any other name, which it sees as key. The output . is what ${resources.KEY} gives."`
	Status      map[string]*document.Node `json:"status" doc:"What the status command shows, computed from the live objects."`
	Contributes *document.Node            `json:"contributes" doc:"What a resource or an add-on adds to its workload."`
	Address     *document.Node            `json:"address" doc:"For a profile: where callers find the workload. It cannot see the pod."`
	Kinds       []kinds.Kind              `json:"kinds" doc:"What verify, diff, status and kustomize should know of the kinds that it makes."`
	provider.Traits
}

// Check refuses, or warns about, a use of the blueprint.
type Check struct {
	When    *document.Node `json:"when" shape:"required=true" doc:"The condition under which there is a problem."`
	Error   *document.Node `json:"error" doc:"The message of an error."`
	Warning *document.Node `json:"warning" doc:"The message of a warning."`
	Note    *document.Node `json:"note" doc:"The message of a note, which does not fail a strict render."`
	Hint    *document.Node `json:"hint" doc:"What to do about it."`
	At      string         `json:"at" doc:"The line to point at, as in params.port, settings.size, platform.scaling or score.service."`
}

// StepSpec is one entry of resources: an object to make, or one to read.
type StepSpec struct {
	ID          string                      `json:"id" shape:"required=true format=identifier" doc:"The name by which expressions read it."`
	Template    *document.Node              `json:"template" doc:"The object to make."`
	Merge       []*document.Node            `json:"merge" doc:"With extends, in place of template: the fields to change in the inherited object of this id. Maps merge, so do lists whose items have names, and null removes."`
	ExternalRef *document.Node              `json:"externalRef" doc:"An object among the inputs to read, by metadata.name or metadata.selector."`
	IncludeWhen []*document.Node            `json:"includeWhen" doc:"It is left out, with all that refer to it, unless all of these hold."`
	ForEach     []map[string]*document.Node `json:"forEach" doc:"One object for each combination of these lists' items."`
	ReadyWhen   []*document.Node            `json:"readyWhen" doc:"When the live object counts as ready."`
	Keep        bool                        `json:"keep" doc:"The object holds data, and is never pruned."`
	Target      string                      `json:"target" shape:"enum=consumer,provider,host" doc:"The part of the output that it belongs to."`
}

// Shape reads a Blueprint document.
var Shape = shape.For[File]()
