package provider

import (
	"maps"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
)

// Use is all that a provider is given for one resource, workload or instance. It is plain data.
type Use struct {
	Provider Provider
	// Subject and At are what messages call the user, and where they point.
	Subject string
	At      diag.Position
	// Name is that of the resource, the workload or the instance.
	Name string
	// Namespace is given to objects that name none.
	Namespace string
	// Home is the namespace from which a preview looks for other workloads: that of its original.
	Home string
	*Surroundings

	// Workload is the variable workload, as far as it is known. It is nil for what no one workload owns.
	Workload map[string]any
	// Resource is the variable resource, and nil unless the use is for one.
	Resource map[string]any
	// Metadata is an instance's, and nil unless the use is for one.
	Metadata map[string]any
	// PlatspecContext is nil unless the use is for a capability. In it, an error stands for a value that is not known.
	PlatspecContext map[string]any
	// Params are a resource's params or an instance's spec, already validated.
	Params any
	// SharedState is what the previous use has left, for a provider that shares state.
	// Turn is this use's place among those that get it, from 1.
	SharedState *document.Node
	Turn        int
	// Placeholders are what the text of the settings may refer to.
	Placeholders options.Placeholders
	Written      Written

	// settings is nil until WithSettings has read them.
	settings any
}

// Surroundings are what all the uses of a stage have in common.
type Surroundings struct {
	// Environment is the variable environment.
	Environment map[string]any
	// KeepData says whether objects that hold data are protected from pruning.
	KeepData bool
	// ConsumerCluster keeps this cluster's provider and host objects apart from other clusters'.
	ConsumerCluster string
	// Target is the one part of the output that the render keeps, or "" for all of them.
	Target string
	// Definitions replace the instances that templates make with their objects. It is nil if those stay as they are.
	Definitions map[kinds.Type]Provider
	// Cluster has the objects among the inputs.
	Cluster *manifest.Cluster
	Kinds   *kinds.Set
	Peers   Directory
	// Addons are the add-ons that run once and have outputs. Their uses have no Surroundings yet.
	Addons []Use
	// SecretStore gives the variable secretStore, for the workload that the placeholders describe.
	SecretStore func(options.Placeholders) (any, error)
	// Preview says that the uses are for a preview.
	Preview bool
	// Budget is that of the whole render.
	Budget limit.Budget
}

// Written is the user's own text behind a use. Messages point into it.
type Written struct {
	Params, Settings, Options, Score, Resource *document.Node
}

// Start begins an evaluation of the use.
func (u Use) Start() Run { return u.Provider.Start(u) }

// For returns the use as a later stage sees it, with that stage's variable workload.
// A use that belongs to no one workload stays as it is.
func (u Use) For(workload map[string]any) Use {
	if u.Workload != nil {
		u.Workload = workload
	}
	return u
}

// WithEnvironmentFields returns the use with the named fields laid over its variable environment.
func (u Use) WithEnvironmentFields(known Environment, fields ...string) Use {
	surroundings := *u.Surroundings
	surroundings.Environment = maps.Clone(surroundings.Environment)
	maps.Copy(surroundings.Environment, EnvironmentShape.Data(known, fields...))
	u.Surroundings = &surroundings
	return u
}

// Locate returns the user's line for a path such as params.port. It falls back on At.
func (u Use) Locate(path string) diag.Position {
	root, rest, _ := strings.Cut(path, ".")
	node := map[string]*document.Node{
		"params":   u.Written.Params,
		"settings": u.Written.Settings,
		"platform": u.Written.Options,
		"score":    u.Written.Score,
	}[root]
	steps := strings.FieldsFunc(rest, func(r rune) bool { return r == '.' })
	if at := node.Locate(steps...); node.Get(steps...) != nil && isUsersFile(at) {
		return at
	}
	return u.At
}

func isUsersFile(at diag.Position) bool { return at.File != "" && !document.IsBuiltIn(at.File) }

// WithSettings reads the settings now, so that no later run has to.
func (u Use) WithSettings() (Use, error) {
	var err error
	u.settings, err = u.Settings()
	return u, err
}

// Settings validates the settings, and returns them with their defaults.
func (u Use) Settings() (any, error) {
	if u.settings != nil {
		return u.settings, nil
	}
	written := u.Written.Settings
	if written != nil && u.Surroundings != nil && !u.Budget.Output.Spend(written.Size(limit.BytesPerValue)) {
		return nil, diaglog.ErrReported // the pipeline says that the render is over its budget
	}
	expanded, err := u.Placeholders.Expand(written)
	if err != nil {
		return nil, err
	}
	at := u.At
	if !written.Absent() && !document.IsBuiltIn(written.Pos.File) {
		at = written.Pos
	}
	info := u.Provider.Info()
	return Read(info.Settings, expanded, "settings."+info.Name, at)
}
