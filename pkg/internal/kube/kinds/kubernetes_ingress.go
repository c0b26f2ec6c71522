package kinds

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

func ingressRoutes(ingress manifest.Object) []Served {
	annotations := annotationsByName(ingress)
	// A canary Ingress is meant to share its host and path with the main one.
	_, isCanary := annotations["canary"]
	class := ingress.Text("spec", "ingressClassName")
	gateway := Gateway{Name: "the default class"}
	if name := cmp.Or(class, annotations["ingress.class"]); name != "" {
		gateway.Name = "the class " + name
	}
	serve := func(route Route, backend manifest.Object) Served {
		port := cmp.Or(Path("service.port.number").Text(backend), backend.Text("service", "port", "name"))
		return Served{
			Route:      route,
			Gateways:   []Gateway{gateway},
			Backends:   []Target{serviceTarget(ingress.ID().Namespace, backend.Text("service", "name"), port)},
			Safeguards: ingressSafeguards(ingress, route.Host, annotations),
		}
	}
	var routes []Served
	for _, rule := range ingress.Maps("spec", "rules") {
		for _, path := range rule.Maps("http", "paths") {
			text, pathType := ingressPath(path, annotations)
			route := Route{Host: rule.Text("host"), Path: text, Condition: fmt.Sprint(class, isCanary, pathType)}
			served := serve(route, path.Map("backend"))
			served.Exact = pathType == "Exact"
			served.Pattern = pathType == regularExpression
			if target := annotations["rewrite-target"]; target != "" {
				served.Detour = "rewrites its path to " + target
			}
			if target := cmp.Or(annotations["temporal-redirect"], annotations["permanent-redirect"]); target != "" {
				served.Detour = "redirects to " + target
				served.Backends = nil
			}
			routes = append(routes, served)
		}
	}
	return routes
}

// ingressPath returns a path and its type. Under ingress-nginx's use-regex, a pattern may stand for a plain prefix.
func ingressPath(path manifest.Object, annotations map[string]string) (text, pathType string) {
	text = path.Text("path")
	pathType = path.Text("pathType")
	if pathType != "ImplementationSpecific" || annotations["use-regex"] != "true" {
		return text, pathType
	}
	// The blueprint ingress writes the prefix / as the first of these patterns, and any other with the second.
	if text == "/()(.*)" {
		return "/", "Prefix"
	}
	prefix, isPrefix := strings.CutSuffix(text, "(/|$)(.*)")
	prefix = strings.ReplaceAll(prefix, "[.]", ".")
	if isPrefix && !strings.ContainsAny(prefix, `\[(|*+?{`) {
		return prefix, "Prefix"
	}
	return strings.TrimSuffix(text, "$"), regularExpression
}

// annotationsByName leaves out each annotation's prefix, since controllers share names such as auth-url.
func annotationsByName(o manifest.Object) map[string]string {
	byName := map[string]string{}
	for _, key := range manifest.Keys(o.Map("metadata", "annotations")) {
		byName[key[strings.LastIndex(key, "/")+1:]] = o.Annotation(key)
	}
	return byName
}

// switches are the annotations by which Ingress controllers turn a safeguard on.
var switches = []struct {
	safeguard   string
	annotations []string
}{
	{"its authentication", []string{"auth-url", "auth-type", "auth-secret", "basic-auth-secret", "oauth", "jwt-key"}},
	{"its check of clients' certificates", []string{"auth-tls-secret", "mutual-authentication"}},
	{"its firewall", []string{"enable-modsecurity", "wafv2-acl-arn", "waf-acl-id"}},
}

func ingressSafeguards(ingress manifest.Object, host string, annotations map[string]string) []string {
	isOn := func(name string) bool {
		return !slices.Contains([]string{"", "none", "off", "false"}, strings.ToLower(annotations[name]))
	}
	var safeguards []string
	if hasTLS(ingress, host) || isOn("certificate-arn") || isOn("managed-certificates") || isOn("router.tls") {
		safeguards = append(safeguards, "its TLS")
		if annotations["ssl-redirect"] != "false" || isOn("force-ssl-redirect") {
			safeguards = append(safeguards, "its redirect to HTTPS")
		}
	}
	for _, s := range switches {
		if slices.ContainsFunc(s.annotations, isOn) {
			safeguards = append(safeguards, s.safeguard)
		}
	}
	if isOn("auth-tls-secret") && cmp.Or(annotations["auth-tls-verify-client"], "on") == "on" {
		safeguards = append(safeguards, "its demand for a client's certificate")
	}
	if annotations["enable-global-auth"] != "false" {
		safeguards = append(safeguards, "the controller's own authentication")
	}
	if annotations["scheme"] != "internet-facing" { // AWS's controller has one class for both schemes
		safeguards = append(safeguards, "its internal load balancer")
	}
	// Traefik and Kong keep authentication in objects of their own, so any one that is dropped may be it.
	for _, name := range manifest.SplitList(annotations["router.middlewares"] + "," + annotations["plugins"]) {
		safeguards = append(safeguards, "the middleware "+name)
	}
	return safeguards
}

func hasTLS(ingress manifest.Object, host string) bool {
	for _, tls := range ingress.Maps("spec", "tls") {
		for _, pattern := range orAny(tls.Texts("hosts")) {
			if hostCovers(pattern, host) {
				return true
			}
		}
	}
	return false
}
