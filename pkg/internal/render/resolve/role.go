package resolve

import (
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/render/bind"
)

// Role is how far a render takes a workload. Only the problems of a Rendered one are shown.
type Role uint8

const (
	// Context is read for its address, its calls and its routes alone.
	Context Role = iota
	// Neighbour is context whose objects could have the names of a rendered workload's, as those of
	// api-cache could meet those of api's resource cache. They are made to find that out, and then dropped.
	Neighbour
	// Rendered goes into the output.
	Rendered
)

// chosen has the names under only.
type chosen map[string]bool

func namesIn(only []*document.Node) chosen {
	named := chosen{}
	for _, name := range only {
		named[name.Text] = true
	}
	return named
}

func (c chosen) include(w *bind.Workload) bool { return len(c) == 0 || c[w.Name] || c[w.ID()] }

func rolesOf(workloads []*bind.Workload, request Request) []Role {
	if request.Preview != nil {
		return previewRoles(workloads, request)
	}
	named := namesIn(request.Only)
	roles := make([]Role, len(workloads))
	var rendered []*bind.Workload
	for i, w := range workloads {
		if !request.EnvironmentOnly && named.include(w) {
			roles[i] = Rendered
			rendered = append(rendered, w)
		}
	}
	for i, w := range workloads {
		meetsIt := func(other *bind.Workload) bool { return NamesCouldMeet(w, other) }
		if roles[i] == Context && slices.ContainsFunc(rendered, meetsIt) {
			roles[i] = Neighbour
		}
	}
	return roles
}

// NamesCouldMeet reports whether either workload would be a Neighbour of the other.
func NamesCouldMeet(a, b *bind.Workload) bool {
	return (continues(a.Name, b.Name) || continues(b.Name, a.Name)) && a.Namespace == b.Namespace
}

// continues reports whether name is start with a dash and more after it, as api-cache continues api.
func continues(name, start string) bool {
	rest, found := strings.CutPrefix(name, start)
	return found && strings.HasPrefix(rest, "-")
}

func chosenInstances(instances []provider.Use, request Request) []provider.Use {
	if request.EnvironmentOnly {
		return nil
	}
	if len(request.Only) == 0 {
		return instances
	}
	return slices.DeleteFunc(instances, func(instance provider.Use) bool {
		return !slices.ContainsFunc(request.Only, func(name *document.Node) bool { return name.Text == instance.Name })
	})
}

// checkOnly refuses a name that picks nothing.
func checkOnly(request Request, workloads []*bind.Workload, instances []provider.Use, log *diaglog.Log) {
	if len(request.Only) == 0 {
		return
	}
	known := map[string]bool{}
	var names []string
	for _, w := range workloads {
		known[w.Name] = true
		known[w.ID()] = true
		names = append(names, w.Name)
	}
	for _, instance := range instances {
		known[instance.Name] = true
	}
	for _, name := range request.OtherNames {
		known[name] = true
	}
	for _, name := range request.Only {
		if !known[name.Text] {
			log.Errorf(name.Pos, "only names %q, which is not among the inputs", name.Text).
				Hint(hints.Suggest(name.Text, names))
		}
	}
}
