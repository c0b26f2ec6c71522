package resolve

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/spec/environment"
)

// evaluation fills in one Resource.
type evaluation struct {
	*Resource
	// declarations are in order of namespace, name and key. A private resource has one.
	declarations []declaration
	// otherGivers are declarations outside a preview, whose params its copy of a shared resource takes.
	otherGivers []declaration
	// sharedState is nil unless its provider shares state.
	sharedState *sharedState
	state       state
	log         *diaglog.Log
}

// declaration is one entry under a workload's resources.
type declaration struct {
	*user
	key string
}

func (d declaration) at(path ...string) diag.Position { return d.ResourcePos(d.key, path...) }

type state uint8

const (
	notStarted state = iota
	underWay
	finished
)

// lead is the declaration that messages point at: one that is being rendered, if there is any.
func (e *evaluation) lead() declaration {
	for _, d := range e.declarations {
		if d.role == Rendered {
			return d
		}
	}
	return e.declarations[0]
}

// links reports whether the resource may tie its workload to others. Context needs no other resources.
func (e *evaluation) links() bool { return e.Provider != nil && e.Provider.Info().Links }

// evaluate runs the resource's provider once, after the resources that its params refer to.
func (e *evaluation) evaluate(waiting []string) {
	if e.state != notStarted {
		return
	}
	e.state = underWay
	params, paramsOK := e.declaredParams(waiting)
	e.log.Collect(e.Err)
	if e.Provider != nil && paramsOK {
		e.log.Collect(e.run(params))
	}
	e.state = finished
}

func (e *evaluation) run(params *document.Node) error {
	use, err := e.prepare(params)
	if err != nil {
		return err
	}
	if e.sharedState != nil {
		e.sharedState.turns++
		use.SharedState = e.sharedState.node
		use.Turn = e.sharedState.turns
	}
	run := use.Start()
	warnings, err := run.Check()
	e.log.Add(warnings)
	if err != nil {
		if e.lead().role != Rendered { // its fault is for another render to report, but its links matter here
			e.Contribution, _ = run.Contribution()
		}
		return err
	}
	e.Contribution, err = run.Contribution()
	if err != nil {
		return err
	}
	if e.sharedState != nil {
		e.sharedState.node = e.Contribution.SharedState
	}
	e.Use = &use
	ownedByAnother := e.IsShared() && e.Binding != nil && e.Binding.Owner != ""
	e.External = ownedByAnother || !e.Provider.Info().SelfContained(use.Kinds)
	return nil
}

// prepare validates the params and the settings, each laid over what the binding gives.
func (e *evaluation) prepare(params *document.Node) (provider.Use, error) {
	lead := e.lead()
	subject := "resource " + strconv.Quote(lead.key)
	use := lead.env.Use(e.Provider, subject, lead.at())
	if !e.IsShared() {
		use = lead.env.UseFor(lead.Workload, e.Provider)
		use.Subject = subject
		use.At = lead.at()
	}
	binding := cmp.Or(e.Binding, &environment.Binding{})
	use.Name = e.Name
	use.Namespace = lead.Namespace
	use.Home = lead.Home
	use.Resource = e.variable()
	use.Written.Params = params
	use.Written.Resource = lead.Score.Node.Get("resources", lead.key)
	use.Written.Settings = document.Merge(use.Written.Settings, binding.Settings)

	if binding.Inline != nil { // what is made elsewhere takes no params
		params = nil
	}
	defaults, err := use.Placeholders.Expand(binding.Params)
	if err != nil {
		return use, err
	}
	name := "resources." + lead.key + ".params"
	use.Params, err = provider.Read(e.Provider.Info().Params, document.Merge(defaults, params), name, lead.at("params"))
	if err != nil {
		return use, err
	}
	return use.WithSettings()
}

// variable returns what expressions see as resource.
func (e *evaluation) variable() map[string]any {
	lead := e.lead()
	allIsolated := true
	var consumers []string
	for _, d := range e.declarations {
		allIsolated = allIsolated && d.Options.Security.Isolate
		consumers = append(consumers, d.Name)
	}
	var annotations map[string]string
	if !e.IsShared() {
		annotations = lead.Score.Resources[lead.key].Metadata.ForObjects()
	}
	return provider.ResourceShape.Data(provider.Resource{
		Annotations: annotations,
		Name:        e.Name,
		Key:         cmp.Or(e.ID, lead.key),
		Type:        e.Type,
		Class:       e.Class,
		ID:          e.ID,
		Namespace:   lead.Namespace,
		Consumers:   slices.Compact(consumers),
		Isolated:    allIsolated || lead.env.Common.Security.Isolate,
	})
}
