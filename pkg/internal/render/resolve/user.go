package resolve

import (
	"fmt"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/bind"
	"github.com/score-krm/score-krm/pkg/internal/render/placeholder"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
)

// user is a workload while its resources are being evaluated.
type user struct {
	*bind.Workload
	role     Role
	env      *bind.Environment
	needs    map[string]*evaluation
	expander *placeholder.Expander
	// waiting lists the keys of the resources that wait for the params which are being expanded.
	waiting []string
	log     diaglog.Log
}

// newUser declares the workload's private resources. resolveShared adds the others.
func newUser(w *bind.Workload, role Role, env *bind.Environment) *user {
	u := &user{Workload: w, role: role, env: env, needs: make(map[string]*evaluation, len(w.Score.Resources))}
	u.log.Add(w.Problems)
	u.expander = placeholder.New(w.Score, env.Name, u.find, placeholder.Usage{})
	u.expander.Output = env.Surroundings.Budget.Output
	for key, declared := range w.Score.Resources {
		if declared.ID != "" {
			continue
		}
		name := manifest.SafeName(w.Name+"-"+key, manifest.LabelLimit)
		u.needs[key] = &evaluation{
			Resource:     &Resource{Resource: declared, Choice: w.Choices[key], Name: name, Emitted: u.provisions()},
			declarations: []declaration{{u, key}},
			log:          &u.log,
		}
	}
	return u
}

// provisions reports whether this render makes the objects of the workload's resources.
func (u *user) provisions() bool { return u.role != Context && u.Usable && !u.HandsOver() }

// resolve evaluates the private resources that the render needs, and applies the options that they contribute.
func (u *user) resolve() Workload {
	w := Workload{Workload: *u.Workload, Role: u.role, Needs: make(map[string]*Resource, len(u.needs))}
	var asContext diag.List
	if u.role == Neighbour {
		asContext = u.evaluateLinks()
	}
	var layers []options.Layer
	for _, key := range manifest.Keys(u.needs) {
		e := u.needs[key]
		w.Needs[key] = e.Resource
		if !u.Usable || (!u.provisions() && !e.links()) {
			continue
		}
		e.evaluate(nil)
		if e.Provider == nil {
			continue
		}
		w.Contributors = append(w.Contributors, e.Resource)
		if contributed := e.Contribution.Options; contributed != nil {
			layers = append(layers, options.Layer{Node: document.FromValue(contributed.Value(), u.ResourcePos(key))})
		}
	}
	w.Usage = u.expander.Usage()
	w.Problems = u.log.List()
	if layers != nil {
		w.Workload = bind.WithOptions(w.Workload, u.env, layers)
	}
	if u.role == Neighbour {
		w.OwnProblems = w.Problems
		w.Problems = asContext
	}
	return w
}

// evaluateLinks evaluates the resources that context needs, and returns the problems so far.
func (u *user) evaluateLinks() diag.List {
	for _, key := range manifest.Keys(u.needs) {
		if e := u.needs[key]; u.Usable && e.links() {
			e.evaluate(nil)
		}
	}
	return u.log.List()
}

// expand replaces the placeholders in params. waiting ends with the key of the resource that they are for.
func (u *user) expand(params *document.Node, waiting []string) (*document.Node, error) {
	outer := u.waiting
	u.waiting = waiting
	expanded, err := u.expander.Params(params)
	u.waiting = outer
	return expanded, err
}

// find evaluates a resource that a param refers to. So the references decide the order.
func (u *user) find(key string) (provider.Use, error) {
	e := u.needs[key]
	if e.state == underWay {
		cycle := fmt.Errorf("resources refer to each other in a cycle: %s", hints.Cycle(u.waiting, key))
		return provider.Use{}, hints.Add(cycle, "give one of them a plain value")
	}
	if len(u.waiting) > limit.Nesting {
		return provider.Use{}, fmt.Errorf("a chain of placeholders passes the limit of %d resources", limit.Nesting)
	}
	e.evaluate(u.waiting)
	if e.Use == nil {
		return provider.Use{}, diaglog.ErrReported
	}
	return *e.Use, nil
}
