// Package resolve is the stage that decides which workloads to render, and evaluates their resources:
// the params, the checks, and what each contributes. A shared resource is evaluated once for all its users.
package resolve

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/parallel"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/render/bind"
	"github.com/score-krm/score-krm/pkg/internal/render/placeholder"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// Request is the bound workloads, and which of them to render.
type Request struct {
	Environment *bind.Environment
	Workloads   []bind.Workload
	// Objects are the other objects among the inputs. Some may be instances.
	Objects []*document.Node
	// Preview is nil unless copies of the named workloads are to be rendered in their place.
	Preview *bind.Preview
	// Only names the workloads and instances to render. If it is empty, all are rendered.
	Only []*document.Node
	// OtherNames are what Only may name besides, which is the Platforms.
	OtherNames []string
	// EnvironmentOnly renders none of them.
	EnvironmentOnly bool
	// Directory lists all workloads among the inputs, where Workloads leaves some out. It is nil otherwise.
	Directory provider.Directory
}

// Result is every workload among the inputs, with its resources.
type Result struct {
	// Environment is the request's, in which providers can now look up other workloads.
	Environment *bind.Environment
	// Workloads are in order of namespace and name.
	Workloads []Workload
	// Shared are the resources with an id that the rendered workloads need.
	Shared []*Resource
	// Instances are those to render.
	Instances []provider.Use
}

// Workload is a bound workload with its resources.
type Workload struct {
	bind.Workload
	Role Role
	// Needs holds its resources by key, the shared ones too.
	Needs map[string]*Resource
	// Contributors are the resources whose contributions it takes, in order of key.
	Contributors []*Resource
	// Usage is what the placeholders in its params have produced.
	Usage placeholder.Usage
	// OwnProblems are a Neighbour's problems once all its resources are evaluated. Its Problems stop at those
	// that it would have as Context, so that a fault in its volume, say, casts no doubt on its calls.
	OwnProblems diag.List
}

// Resource is one thing that is provided: for one workload, or for all that give its id.
type Resource struct {
	score.Resource
	bind.Choice
	// Name is the name for its objects.
	Name string
	// Use is nil if the resource has a fault, or if this render did not need it.
	Use          *provider.Use
	Contribution provider.Contribution
	// Emitted says whether this render makes its objects.
	Emitted bool
	// External says that the Secrets and claims which it names may be missing from this render.
	External bool
}

// IsShared reports whether the resource has an id.
func (r *Resource) IsShared() bool { return r.ID != "" }

// Resolve evaluates the resources. It returns the problems that are no one workload's; each workload has its own.
func Resolve(request Request) (Result, diag.List) {
	var log diaglog.Log
	bound := distinct(withPreviews(request, &log), &log)
	roles := rolesOf(bound, request)
	directory := request.Directory
	if directory == nil {
		directory = directoryOf(bound, roles)
	}
	env := request.Environment.WithPeers(directory)

	instances, err := env.In(request.Preview).Instances(request.Objects)
	log.Collect(err)
	instances = chosenInstances(instances, request)
	checkOnly(request, bound, instances, &log)

	users := make([]*user, len(bound))
	for i, w := range bound {
		users[i] = newUser(w, roles[i], env.In(w.Preview))
	}
	// A shared resource may need the params of several workloads, so these come before the parallel part.
	shared := resolveShared(users, &log)
	workloads := parallel.Map(users, (*user).resolve)
	return Result{Environment: env, Workloads: workloads, Shared: shared, Instances: instances}, log.List()
}

// distinct sorts the workloads, and leaves out those that have no name of their own.
func distinct(workloads []bind.Workload, log *diaglog.Log) []*bind.Workload {
	sorted := make([]*bind.Workload, len(workloads))
	for i := range workloads {
		sorted[i] = &workloads[i]
	}
	slices.SortStableFunc(sorted, func(a, b *bind.Workload) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	var kept []*bind.Workload
	for _, w := range sorted {
		switch {
		case w.Name == "": // only cannot leave it out, so its problems are everyone's
			log.Add(w.Problems)
		case len(kept) > 0 && kept[len(kept)-1].ID() == w.ID():
			log.Errorf(w.Score.Pos(), "there are two workloads named %q", w.ID()).
				Hint("the other is at " + kept[len(kept)-1].Score.Pos().String())
		default:
			kept = append(kept, w)
		}
	}
	return kept
}

func directoryOf(workloads []*bind.Workload, roles []Role) provider.Directory {
	directory := make(provider.Directory, len(workloads))
	for i, w := range workloads {
		listing := provider.Listing{Namespace: w.Namespace, Address: w.Address, Preview: w.Preview != nil, Home: w.Home}
		if !w.Usable && roles[i] == Rendered {
			listing.Err = diaglog.ErrReported
		} else if !w.Usable {
			unreadable := fmt.Errorf("the address of workload %q cannot be read", w.Name)
			listing.Err = hints.Add(unreadable, diaglog.Cause(w.Problems))
		}
		directory[w.Name] = append(directory[w.Name], listing)
	}
	return directory
}
