package resolve

import (
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/blueprint"
	"github.com/score-krm/score-krm/pkg/internal/manifest"
)

// linkRoutes refuses two routes to one place, and picks the route that asks for each host's certificate.
func (p *Plan) linkRoutes() {
	taken, owners := map[[2]string]User{}, map[string]blueprint.Owner{}
	for _, w := range p.All {
		w.Routes = map[string]blueprint.Routed{}
		for _, key := range manifest.Keys(w.Needs) {
			route := w.Needs[key].Contribution.Route
			if route == nil {
				continue
			}
			user, place := User{w, key}, [2]string{route.Host, strings.TrimRight(route.Path, "/")}
			if first, clash := taken[place]; clash {
				blamed, other := user, first
				if !blamed.Selected {
					blamed, other = first, user
				}
				blamed.Log.Errorf(blamed.At(), "two routes lead from %s%s", route.Host, route.Path).Hint("the other is at " + other.At().String())
			}
			taken[place] = user
			if _, owned := owners[route.Host]; route.TLS && !owned {
				owners[route.Host] = blueprint.Owner{Workload: w.Name, Namespace: w.Namespace, Key: key}
			}
			w.Routes[key] = blueprint.Routed{Route: *route, Owner: owners[route.Host]}
		}
	}
}
