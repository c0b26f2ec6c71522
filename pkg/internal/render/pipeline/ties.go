package pipeline

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/link"
	"github.com/score-krm/score-krm/pkg/internal/render/resolve"
)

// ties knows which workloads have to do with each other. A render under only can then leave out
// the context that does not matter to it, which in a large repository is nearly all of it.
type ties struct {
	// workloads were all resolved and linked as context.
	workloads []link.Workload
	// directory and isolation are as they are for all workloads.
	directory provider.Directory
	isolation bool
	// bound has the place of each workload among those that were prepared, by its ID.
	bound map[string]int
	// members has the workloads that each tie joins.
	members map[tie][]*link.Workload
	// troubled workloads have a fault that may hide a tie, so they always matter.
	troubled []*link.Workload
	// unknown says that the inputs have a fault of their own, so that nothing can be left out.
	unknown bool
}

// tie is something that workloads have in common, such as a route's host.
type tie struct{ kind, name string }

// The kinds of tie.
const (
	named    = "is named"
	callerOf = "calls"
	onHost   = "has a route on"
	sharing  = "shares"
)

func findTies(p *prepared) *ties {
	r := newRender(Job{Scope: ScopeEnvironment}, p)
	resolved, problems := resolve.Resolve(r.request)
	linked, linkProblems := link.Link(resolved.Workloads)
	t := &ties{
		workloads: linked.Workloads,
		directory: resolved.Environment.Surroundings.Peers,
		bound:     make(map[string]int, len(p.bound)),
		members:   map[tie][]*link.Workload{},
		unknown:   len(problems)+len(linkProblems) > 0 || overBudget(r.budget, diag.Position{}) != nil,
	}
	for i := range p.bound {
		t.bound[p.bound[i].ID()] = i
	}
	for i := range t.workloads {
		w := &t.workloads[i]
		t.isolation = t.isolation || w.Options.Security.Isolated()
		for _, joined := range tiesOf(w) {
			t.members[joined] = append(t.members[joined], w)
		}
		isUnserved := func(r *resolve.Resource) bool { return r.Provider == nil }
		if diaglog.HasError(w.Problems) || slices.ContainsFunc(slices.Collect(maps.Values(w.Needs)), isUnserved) {
			t.troubled = append(t.troubled, w)
		}
	}
	return t
}

func tiesOf(w *link.Workload) []tie {
	found := []tie{{named, w.Name}}
	for _, r := range w.Needs {
		if r.IsShared() {
			found = append(found, tie{sharing, r.Name})
		}
		if r.Provider != nil && (r.Provider.Info().SharesState || r.Provider.Info().SharesObjects) {
			found = append(found, tie{sharing, "the provisioners' state"})
		}
		if route := r.Contribution.Route; route != nil {
			found = append(found, tie{onHost, route.Host})
		}
		for _, call := range r.Contribution.Calls {
			if call.Workload != "" {
				found = append(found, tie{callerOf, call.Workload})
			}
		}
	}
	return found
}

// narrow takes the workloads that cannot matter out of a render that has not run yet.
func (t *ties) narrow(r *render) *render {
	if t.unknown || r.job.runsEnvironmentAddons() { // those see all workloads
		return r
	}
	s := selection{ties: t, kept: map[*link.Workload]bool{}, followed: map[tie]bool{}}
	for _, name := range r.job.Only {
		for _, w := range t.members[tie{named, path.Base(name.Text)}] {
			s.keepWithTies(w)
			s.keepNeighbours(w)
		}
	}
	for _, w := range t.troubled {
		s.keepWithTies(w)
	}
	for _, key := range slices.Concat(manifest.Keys(r.job.Images.Set), manifest.Keys(r.job.Images.Offered)) {
		name, _, _ := strings.Cut(key, "/")
		s.follow(tie{named, name})
	}
	all := r.request.Workloads
	r.request.Workloads = nil
	for w := range s.kept { // Resolve sorts them
		r.request.Workloads = append(r.request.Workloads, all[t.bound[w.ID()]])
	}
	r.request.Directory = t.directory
	r.build.Isolation = t.isolation
	return r
}

// selection is the workloads that one render keeps.
type selection struct {
	*ties
	kept     map[*link.Workload]bool
	followed map[tie]bool
}

func (s selection) follow(joined tie) {
	if s.followed[joined] {
		return
	}
	s.followed[joined] = true
	for _, w := range s.members[joined] {
		s.keep(w)
	}
}

// keep also keeps those who share a resource with the workload, since any of them may give its params.
func (s selection) keep(w *link.Workload) {
	if s.kept[w] {
		return
	}
	s.kept[w] = true
	for _, joined := range tiesOf(w) {
		if joined.kind == sharing {
			s.follow(joined)
		}
	}
}

// keepWithTies keeps a workload with its callers, those that it calls or names, and those on its hosts.
func (s selection) keepWithTies(w *link.Workload) {
	s.keep(w)
	s.follow(tie{callerOf, w.Name})
	for _, joined := range tiesOf(w) {
		if joined.kind == callerOf {
			joined.kind = named
		}
		s.follow(joined)
	}
	mentioned := w.Options.RunBefore
	if allowed := w.Options.Security.AllowFrom; allowed != nil {
		mentioned = slices.Concat(mentioned, *allowed)
	}
	for _, name := range mentioned {
		s.follow(tie{named, path.Base(name)})
	}
}

func (s selection) keepNeighbours(w *link.Workload) {
	for i := range s.workloads {
		if other := &s.workloads[i]; resolve.NamesCouldMeet(w.Bound(), other.Bound()) {
			s.keepWithTies(other)
		}
	}
}
