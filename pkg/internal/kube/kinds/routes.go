package kinds

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// Routes says where a kind keeps the hosts and the paths that it serves. Every path is served on every host.
type Routes struct {
	Hosts      Path   `json:"hosts" shape:"format=field required=true" doc:"Its host names. An object with none has no route."`
	Paths      Path   `json:"paths" shape:"format=field" doc:"Its URL paths. Without any it serves /."`
	Gateways   Path   `json:"gateways" shape:"format=field" doc:"The gateways, classes or entry points that serve it."`
	Backends   Path   `json:"backends" shape:"format=field" doc:"The names of the Services that it leads to."`
	Safeguards []Path `json:"safeguards" shape:"format=field" doc:"Fields that must stay set, such as its TLS or its authentication."`

	// read replaces them all, for a kind that pairs hosts with paths in a way of its own.
	read func(manifest.Object) []Served
}

// Route is the requests that one rule takes.
type Route struct {
	// Host is empty for a rule that takes every host.
	Host, Path string
	// Condition is whatever else tells two rules for one host and path apart, such as their gateway.
	Condition string
}

// Served is a route with all that stands behind it.
type Served struct {
	Route
	// Exact says that it does not take the paths below its own.
	Exact bool
	// Pattern says that Path is a regular expression.
	Pattern bool
	// Detour is what it does with a request besides passing it on, in words, such as "redirects to https://a.example/".
	Detour   string
	Gateways []Gateway
	Backends []Target
	// Safeguards are what protects it, in words, such as "its TLS".
	Safeguards []string
}

// Takes reports whether every request for the other route could be served by this one.
func (s Served) Takes(other Served) bool {
	if !hostCovers(s.Host, other.Host) {
		return false
	}
	if s.Pattern {
		return other.Pattern && s.Path == other.Path
	}
	if s.Exact {
		return other.Exact && s.Path == other.Path
	}
	if other.Pattern {
		return s.Path == "/" || strings.HasPrefix(literalStart(other.Path), strings.TrimSuffix(s.Path, "/")+"/")
	}
	return strings.HasPrefix(other.Path+"/", strings.TrimSuffix(s.Path, "/")+"/")
}

// literalStart returns the text with which every match of a pattern starts.
func literalStart(pattern string) string {
	compiled, err := regexp.Compile(pattern)
	if err != nil {
		return ""
	}
	start, _ := compiled.LiteralPrefix()
	return start
}

// hostCovers reports whether a host is the pattern, which may be empty for every host or start with a star.
func hostCovers(pattern, host string) bool {
	domain, isWildcard := strings.CutPrefix(pattern, "*")
	return pattern == "" || pattern == host || (isWildcard && strings.HasSuffix(host, domain))
}

// Gateway is what takes a route's requests from outside.
type Gateway struct {
	// Name is in words, such as "the class nginx".
	Name string
	// Listener is empty for all that it has.
	Listener string
}

// Covers reports whether the other is this gateway, or one of its listeners.
func (g Gateway) Covers(other Gateway) bool {
	return g.Name == other.Name && (g.Listener == "" || g.Listener == other.Listener)
}

func (g Gateway) String() string {
	if g.Listener == "" {
		return g.Name
	}
	return "the listener " + g.Listener + " of " + g.Name
}

// RoutesOf lists the ways into the cluster that an object opens.
func (k *Kind) RoutesOf(o manifest.Object) []Route {
	var routes []Route
	for _, served := range k.Serves(o) {
		routes = append(routes, served.Route)
	}
	return routes
}

// Serves is RoutesOf, with who serves each route and how.
func (k *Kind) Serves(o manifest.Object) []Served {
	if k.Routes == nil {
		return nil
	}
	if k.Routes.read != nil {
		return k.Routes.read(o)
	}
	var served Served
	for _, name := range orAny(k.Routes.Gateways.texts(o)) {
		served.Gateways = append(served.Gateways, Gateway{Name: cmp.Or(name, "the default for a "+k.Kind)})
	}
	for _, name := range k.Routes.Backends.texts(o) {
		served.Backends = append(served.Backends, serviceTarget(o.ID().Namespace, name, ""))
	}
	for _, path := range k.Routes.Safeguards {
		if path.isOn(o) {
			served.Safeguards = append(served.Safeguards, "its "+string(path))
		}
	}
	var routes []Served
	for _, host := range k.Routes.Hosts.texts(o) {
		for _, path := range orAny(k.Routes.Paths.texts(o)) {
			served.Route = Route{Host: host, Path: cmp.Or(path, "/"), Condition: k.Kind}
			routes = append(routes, served)
		}
	}
	return routes
}

func serviceTarget(namespace, name, port string) Target {
	return Target{ID: manifest.ID{Kind: "Service", Namespace: namespace, Name: name}, Port: port}
}

// orAny turns an empty list, which Kubernetes takes for "anything", into a list of one zero item.
func orAny[T any](items []T) []T {
	if len(items) == 0 {
		return make([]T, 1)
	}
	return items
}
