package link

import (
	"cmp"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// route is a workload's resource that lets requests in.
type route struct {
	provider.Route
	owner *node
	key   string
}

func (r route) at() diag.Position { return r.owner.ResourcePos(r.key) }

// linkRoutes checks the routes of each host against each other, and tells each route what it must know of them.
func (g *graph) linkRoutes() {
	var hosts []string
	byHost := map[string][]route{}
	for _, r := range g.routes() {
		checkRule(r)
		if byHost[r.Host] == nil {
			hosts = append(hosts, r.Host)
		}
		byHost[r.Host] = append(byHost[r.Host], r)
	}
	for _, host := range hosts {
		checkHost(byHost[host])
		linkHost(byHost[host])
	}
}

// checkHost refuses two routes to one place, and routes that one host cannot have together.
func checkHost(routes []route) {
	type place struct {
		path, regex string
		exact       bool
	}
	taken := map[place]route{}
	for i, r := range routes {
		rule := r.Asks()
		where := place{r.Path, rule.Regex, rule.Exact}
		if !rule.Exact {
			where.path = strings.TrimRight(r.Path, "/")
		}
		if earlier, clash := taken[where]; clash {
			blamed, other := blame(r, earlier)
			blamed.owner.log.Errorf(blamed.at(), "two routes lead from %s", r.Route).Hint(clashHint(blamed, other))
		} else if i > 0 {
			checkOneGateway(r, routes[0])
		}
		taken[where] = r
	}
	checkRulesOfHost(routes)
}

// linkHost picks the routes that ask for the host's certificate, and those that make an object for several.
func linkHost(routes []route) {
	var first provider.Owner
	firstIn := map[string]provider.Owner{}
	patterns := slices.ContainsFunc(routes, func(r route) bool { return r.Asks().Patterns })
	sharing := map[*node][]route{}
	for _, r := range routes {
		if r.Asks().SharesObject != nil {
			sharing[r.owner] = append(sharing[r.owner], r)
		}
	}
	for _, r := range routes {
		namespace := r.owner.Namespace
		if r.TLS {
			self := provider.Owner{Workload: r.owner.Name, Namespace: namespace, Key: r.key}
			first = cmp.Or(first, self)
			firstIn[namespace] = cmp.Or(firstIn[namespace], self)
		}
		routed := provider.Routed{
			Route:          r.Route,
			Owner:          first,
			NamespaceOwner: firstIn[namespace],
			PatternsOnHost: patterns,
			Plain:          r.Rule == nil && !patterns,
			MakesObject:    true,
			SharesWith:     []string{r.key},
		}
		if r.Asks().SharesObject != nil {
			group := sharing[r.owner]
			checkSharable(r, group[0])
			routed.MakesObject = r.key == group[0].key
			if routed.MakesObject {
				routed.SharesWith = keysOf(group)
			}
		}
		r.owner.Routes[r.key] = routed
	}
}

func keysOf(routes []route) []string {
	keys := make([]string, len(routes))
	for i, r := range routes {
		keys[i] = r.key
	}
	return keys
}

func (g *graph) routes() []route {
	var routes []route
	for _, n := range g.nodes {
		for _, key := range manifest.Keys(n.Needs) {
			if contributed := n.Needs[key].Contribution.Route; contributed != nil {
				routes = append(routes, route{*contributed, n, key})
			}
		}
	}
	return routes
}

func clashHint(blamed, other route) string {
	hint := "the other is at " + other.at().String()
	if blamed.owner.visits(other.owner) {
		hint += "\na preview must not take the original's requests: give it a domain of its own, and no fixed host"
	}
	return hint
}

func checkOneGateway(later, earlier route) {
	if !later.owner.Usable || !earlier.owner.Usable || later.owner.hasOwnGateway() == earlier.owner.hasOwnGateway() {
		return
	}
	blamed, other := blame(later, earlier)
	blamed.owner.log.Errorf(blamed.at(),
		"the profiles %s and %s serve %s through different gateways, and its DNS record can lead to only one",
		blamed.owner.Profile.Info().Name, other.owner.Profile.Info().Name, later.Host).
		Hint("the other route is at " + other.at().String() + "; give each a host of its own")
}

// hasOwnGateway reports whether the profile serves routes through proxies of its own.
func (n *node) hasOwnGateway() bool { return !n.Profile.Info().Routing && len(n.Address.Via) > 0 }

// blame picks the route to report a clash at. Only a workload that is rendered has its problems shown.
func blame(later, earlier route) (blamed, other route) {
	if later.owner.rendered() {
		return later, earlier
	}
	return earlier, later
}
