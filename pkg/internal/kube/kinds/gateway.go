package kinds

import (
	"cmp"
	"fmt"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

const (
	gatewayGroup      = "gateway.networking.k8s.io"
	regularExpression = "RegularExpression"
)

func gatewayAPI() []group {
	route := Kind{
		Kind:    "HTTPRoute",
		Check:   checkHTTPRoute,
		Waiting: routeObjection,
		Routes:  &Routes{read: httpRoutes},
		References: []Reference{{
			Path:  "spec.rules.backendRefs.name",
			Kind:  "Service",
			Ports: []Path{"port"},
			Skip:  func(backend manifest.Object) bool { return !isService(backend) || backend.Text("namespace") != "" },
		}},
	}
	grpcRoute := route
	grpcRoute.Kind = "GRPCRoute"
	return []group{{
		name:     gatewayGroup,
		operator: "Gateway API",
		kinds:    append(clusterScoped("GatewayClass"), route, grpcRoute),
	}}
}

func isService(backend manifest.Object) bool {
	return cmp.Or(backend.Text("kind"), "Service") == "Service"
}

func checkHTTPRoute(route manifest.Object) []Fault {
	const mostRules = 16
	var faults []Fault
	rules := route.Maps("spec", "rules")
	if len(rules) > mostRules {
		message := fmt.Sprintf("it has %d rules, and Gateway API allows %d", len(rules), mostRules)
		faults = append(faults, Fault{Message: message})
	}
	for _, rule := range rules {
		for _, backend := range rule.Maps("backendRefs") {
			if _, numeric := backend.Int("port"); !numeric && isService(backend) {
				message := fmt.Sprintf("the backend %q needs its port as a number", backend.Text("name"))
				faults = append(faults, Fault{Message: message})
			}
		}
	}
	return faults
}

func httpRoutes(route manifest.Object) []Served {
	var parents []string
	var gateways []Gateway
	for _, parent := range route.Maps("spec", "parentRefs") {
		namespace := cmp.Or(parent.Text("namespace"), route.ID().Namespace)
		parents = append(parents, namespace, parent.Text("name"), parent.Text("sectionName"))
		gateways = append(gateways, Gateway{
			Name:     "the Gateway " + manifest.Qualified(namespace, parent.Text("name")),
			Listener: cmp.Or(parent.Text("sectionName"), Path("port").Text(parent)),
		})
	}
	var routes []Served
	for _, rule := range route.Maps("spec", "rules") {
		served := Served{Gateways: gateways, Safeguards: filterSafeguards(rule), Detour: filterDetour(rule)}
		for _, backend := range rule.Maps("backendRefs") {
			namespace := cmp.Or(backend.Text("namespace"), route.ID().Namespace)
			target := serviceTarget(namespace, backend.Text("name"), Path("port").Text(backend))
			served.Backends = append(served.Backends, target)
		}
		for _, match := range orAny(rule.Maps("matches")) {
			path, pathType := matchedPath(match)
			served.Exact = pathType == "Exact"
			served.Pattern = pathType == regularExpression
			for _, host := range orAny(route.Texts("spec", "hostnames")) {
				served.Route = Route{Host: host, Path: path, Condition: fmt.Sprint(parents, match)}
				routes = append(routes, served)
			}
		}
	}
	return routes
}

// matchedPath returns the path of a match, and its type. A gRPC call has the path /SERVICE/METHOD.
func matchedPath(match manifest.Object) (path, pathType string) {
	call := match.Map("method") // an HTTPRoute's method is text
	if call == nil {
		return cmp.Or(match.Text("path", "value"), "/"), match.Text("path", "type")
	}
	service := call.Text("service")
	method := call.Text("method")
	switch {
	case service == "" || call.Text("type") == regularExpression:
		return "/" + cmp.Or(service, "[^/]+") + "/" + cmp.Or(method, "[^/]+"), regularExpression
	case method == "":
		return "/" + service, "PathPrefix"
	default:
		return "/" + service + "/" + method, "Exact"
	}
}

// filterDetour leaves out a redirect that only changes the scheme or the port, which keeps the request's place.
func filterDetour(rule manifest.Object) string {
	newPlace := func(filter manifest.Object) string {
		path := filter.Map("path")
		return filter.Text("hostname") + cmp.Or(path.Text("replaceFullPath"), path.Text("replacePrefixMatch"))
	}
	for _, filter := range rule.Maps("filters") {
		if place := newPlace(filter.Map("requestRedirect")); place != "" {
			return "redirects to " + place
		}
		if place := newPlace(filter.Map("urlRewrite")); place != "" {
			return "rewrites its path to " + place
		}
	}
	return ""
}

// filterSafeguards counts a gateway's own filter too, since that is where most keep authentication.
func filterSafeguards(rule manifest.Object) []string {
	var safeguards []string
	for _, filter := range rule.Maps("filters") {
		switch {
		case filter.Text("type") == "ExternalAuth":
			safeguards = append(safeguards, "its authentication")
		case filter.Text("type") == "ExtensionRef":
			safeguards = append(safeguards, "the filter "+filter.Text("extensionRef", "name"))
		case filter.Text("requestRedirect", "scheme") == "https":
			safeguards = append(safeguards, "its redirect to HTTPS")
		}
	}
	return safeguards
}

// routeObjection reads the conditions that each of a route's gateways reports by itself.
func routeObjection(live manifest.Object) string {
	parents := live.Maps("status", "parents")
	if len(parents) < max(1, len(live.Maps("spec", "parentRefs"))) {
		return "its gateway has not reported yet"
	}
	generation, _ := live.Int("metadata", "generation")
	for _, parent := range parents {
		for _, condition := range parent.Maps("conditions") {
			name := condition.Text("type")
			if name != "Accepted" && name != "ResolvedRefs" {
				continue
			}
			if observed, reported := condition.Int("observedGeneration"); reported && observed < generation {
				return "its gateway has not seen the latest change yet"
			}
			if status := condition.Text("status"); status != "True" {
				return name + " is " + status + ": " + cmp.Or(condition.Text("message"), condition.Text("reason"))
			}
		}
	}
	return ""
}
