package diff

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// route is one route with the object that has it.
type route struct {
	kinds.Served
	owner *pair
}

func (r route) String() string { return cmp.Or(r.Host, "*") + r.Path }

// routing knows who serves each route. A route is followed by its host and path, whichever object has it.
type routing struct {
	*comparison
	before, after []route
}

func newRouting(c *comparison) routing {
	r := routing{comparison: c}
	for _, p := range c.pairs {
		r.before = append(r.before, routesOf(p.before, p)...)
		r.after = append(r.after, routesOf(p.after, p)...)
	}
	return r
}

func routesOf(o manifest.Object, p *pair) []route {
	var routes []route
	for _, served := range read(p.kind.Serves, o) {
		routes = append(routes, route{served, p})
	}
	return routes
}

// serversOf returns the routes that would get the wanted one's requests: those that match it most closely.
func serversOf(wanted route, routes []route) []route {
	var closest []route
	for _, candidate := range routes {
		if !candidate.Takes(wanted.Served) {
			continue
		}
		// A longer host is closer, and then a longer path. order is above zero if the candidate is the closest so far.
		order := 1
		if closest != nil {
			best := closest[0]
			order = cmp.Or(len(candidate.Host)-len(best.Host), len(candidate.Path)-len(best.Path))
		}
		if order > 0 {
			closest = nil
		}
		if order >= 0 {
			closest = append(closest, candidate)
		}
	}
	return closest
}

func (r routing) dangers(p *pair) []string {
	var dangers []string
	for _, current := range routesOf(p.after, p) {
		dangers = append(dangers, r.judge(current)...)
	}
	// The requests of a route that is removed fall to a wider one, which may lead to the same place unguarded.
	for _, old := range routesOf(p.before, p) {
		for _, wider := range serversOf(old, r.after) {
			if wider.String() != old.String() && slices.Equal(wider.Backends, old.Backends) {
				dangers = append(dangers, lostSafeguards(old, old, wider)...)
			}
		}
	}
	return append(dangers, r.otherPods(p)...)
}

// judge compares a route with those that had its requests before, and returns the fewest differences.
func (r routing) judge(current route) []string {
	fewest := []string{fmt.Sprintf("access is opened: %s leads into the cluster", current)}
	for i, old := range serversOf(current, r.before) {
		dangers := slices.Concat(
			otherGateways(old, current),
			r.otherBackends(old, current),
			otherDetour(old, current),
			lostSafeguards(current, old, current),
			sourceDangers(old.owner.before, current.owner.after),
		)
		if i == 0 || len(dangers) < len(fewest) {
			fewest = dangers
		}
	}
	return fewest
}

func otherGateways(old, current route) []string {
	var dangers []string
	for _, gateway := range current.Gateways {
		if !slices.ContainsFunc(old.Gateways, func(wider kinds.Gateway) bool { return wider.Covers(gateway) }) {
			dangers = append(dangers, fmt.Sprintf("%s is now served by %s, and was by %s",
				current, gateway, joinAll(old.Gateways)))
		}
	}
	return dangers
}

func (r routing) otherBackends(old, current route) []string {
	var dangers []string
	for _, backend := range current.Backends {
		sameService := slices.DeleteFunc(slices.Clone(old.Backends), func(b kinds.Target) bool {
			return b.ID != backend.ID
		})
		if len(sameService) == 0 && r.isTwin(backend, old.Backends) {
			continue
		}
		samePort := func(b kinds.Target) bool { return !r.isOtherPort(b, backend) }
		if len(sameService) == 0 {
			dangers = append(dangers, fmt.Sprintf("%s now leads to %s, and led to %s",
				current, backend, joinAll(old.Backends)))
		} else if !slices.ContainsFunc(sameService, samePort) {
			dangers = append(dangers, fmt.Sprintf("%s now leads to port %s of %s, and led to port %s",
				current, backend.Port, backend, sameService[0].Port))
		}
	}
	return dangers
}

// otherDetour marks a redirect that is new or changes, and a rewrite: that opens other paths of the workload.
func otherDetour(old, current route) []string {
	switch {
	case old.Detour == current.Detour || old.owner.id.Type() != current.owner.id.Type():
		return nil
	case current.Detour == "":
		return []string{fmt.Sprintf("%s no longer %s", current, old.Detour)}
	default:
		return []string{fmt.Sprintf("%s now %s", current, current.Detour)}
	}
}

// isTwin reports whether a Service leads to the same pods and ports as one of the others, as a canary's does.
func (r routing) isTwin(backend kinds.Target, others []kinds.Target) bool {
	service := r.byID[backend.ID]
	if service == nil || service.after.Map("spec", "selector") == nil {
		return false
	}
	return slices.ContainsFunc(others, func(other kinds.Target) bool {
		twin := r.byID[other.ID]
		if twin == nil || other.Port != backend.Port || other.Namespace != backend.Namespace {
			return false
		}
		same := func(field string) bool {
			return reflect.DeepEqual(service.after.Get("spec", field), twin.before.Get("spec", field))
		}
		return same("selector") && same("ports")
	})
}

// isOtherPort is false for a port that has only been renumbered, or is called by its name instead of its number.
func (r routing) isOtherPort(old, current kinds.Target) bool {
	service := r.byID[current.ID]
	if service == nil || old.Port == current.Port {
		return old.Port != current.Port
	}
	for _, port := range service.after.Maps("spec", "ports") {
		names := []string{port.Text("name"), kinds.Path("port").Text(port)}
		if slices.Contains(names, old.Port) {
			return !slices.Contains(names, current.Port)
		}
	}
	return false
}

// lostSafeguards says nothing of a route that moves to another kind, as from an Ingress to an HTTPRoute.
// That kind keeps its safeguards elsewhere, and otherGateways marks the move.
func lostSafeguards(subject, old, current route) []string {
	lost := without(old.Safeguards, current.Safeguards)
	if lost == nil || old.owner.id.Type() != current.owner.id.Type() {
		return nil
	}
	return []string{fmt.Sprintf("%s loses %s", subject, strings.Join(lost, " and "))}
}

// otherPods marks a Service that can be reached from outside, and turns to pods that ran beside it before.
func (r routing) otherPods(service *pair) []string {
	before := kinds.SelectorFor(service.kind.Selects.Map(service.before))
	after := kinds.SelectorFor(service.kind.Selects.Map(service.after))
	if before == nil || after == nil || slices.Equal(before, after) || !r.isReachable(service) {
		return nil
	}
	var dangers []string
	for _, p := range r.pairs {
		old, hadPods := podGroupOf(p.before, p)
		current, hasPods := podGroupOf(p.after, p)
		namespace := service.id.Namespace
		if hadPods && hasPods && current.isSelected(namespace, after) && !old.isSelected(namespace, before) {
			dangers = append(dangers, fmt.Sprintf("requests from outside now lead to the pods of %s", p.id))
		}
	}
	return dangers
}

func (r routing) isReachable(service *pair) bool {
	for _, current := range r.after {
		if slices.ContainsFunc(current.Backends, func(b kinds.Target) bool { return b.ID == service.id }) {
			return true
		}
	}
	return len(read(service.kind.Opens, service.after)) > 0
}
