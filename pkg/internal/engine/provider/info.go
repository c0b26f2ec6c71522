package provider

import (
	"slices"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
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
	// APIVersions lists the apiVersion of each of those types.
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
