package link

import (
	"cmp"
	"net/url"
	"reflect"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
)

// checkRule refuses what no controller could make of a route.
func checkRule(r route) {
	if r.Rule == nil {
		return
	}
	rule := r.Rule
	refuse := func(param, message string) {
		r.owner.log.Errorf(r.owner.ResourcePos(r.key, "params", param), "resource %q: %s", r.key, message)
	}
	switch {
	case rule.Regex != "" && (r.Path != "/" || rule.Exact):
		refuse("regex", "a regex matches the whole path, so it takes neither path nor exact")
	case rule.Regex != "" && regexFault(rule.Regex) != "":
		refuse("regex", regexFault(rule.Regex))
	case rule.Rewrite != "" && (rule.Regex != "" || rule.Exact):
		refuse("rewrite", "rewrite replaces a prefix, so it takes neither regex nor exact")
	case rule.RedirectCode != 0 && rule.Redirect == "":
		refuse("redirectCode", "redirectCode has no effect without redirect")
	case rule.Redirect != "" && (rule.Rewrite != "" || rule.Timeout != "" || rule.GRPC):
		refuse("redirect", "a redirect never reaches the workload, so it takes no rewrite, timeout or grpc")
	case rule.Redirect != "" && hasBadPort(rule.Redirect):
		refuse("redirect", "the port of a redirect must be between 1 and 65535")
	}
}

func hasBadPort(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Port() == "" {
		return false
	}
	port, err := strconv.ParseUint(parsed.Port(), 10, 16)
	return err != nil || port == 0
}

// regexFault says why controllers would not all read a pattern in the same way, or returns "".
func regexFault(pattern string) string {
	if _, err := syntax.Parse(pattern, syntax.Perl); err != nil {
		return err.Error()
	}
	if !strings.HasPrefix(pattern, "/") {
		return "a regex must start with /, and needs no ^"
	}
	if strings.ContainsFunc(pattern, func(c rune) bool { return c <= ' ' || c == '"' || c > '~' }) {
		return "a regex can only have printable ASCII, with no space or quote"
	}
	for i, c := range pattern {
		if c != '|' {
			continue
		}
		// What stands before a bar is only complete if the bar is in no group or class, and is not escaped.
		if _, err := syntax.Parse(pattern[:i], syntax.Perl); err == nil {
			return "the alternatives of a regex must be in a group, as in /(a|b)"
		}
	}
	return ""
}

// checkRulesOfHost compares each route of a host with the first that it cannot stand beside.
func checkRulesOfHost(routes []route) {
	find := func(wanted func(provider.Rule) bool) (route, bool) {
		at := slices.IndexFunc(routes, func(r route) bool { return wanted(r.Asks()) })
		return routes[max(at, 0)], at >= 0
	}
	pattern, hasPattern := find(func(rule provider.Rule) bool { return rule.Patterns })
	apart, hasApart := find(func(rule provider.Rule) bool { return rule.Apart != "" })
	balanced, _ := find(func(rule provider.Rule) bool { return rule.Balancer != nil })
	for _, r := range routes {
		rule := r.Asks()
		if hasPattern && rule.Exact && rule.Regex == "" && rule.Rewrite == "" {
			refuseTogether(r, pattern, "its controller cannot keep a path exact beside a regex or a rewrite")
		}
		if hasApart && rule.Apart != apart.Rule.Apart {
			refuseTogether(r, apart, apart.Rule.Apart)
		}
		if rule.Balancer != nil && rule.Balancer.Name != balanced.Rule.Balancer.Name {
			blamed, other := blame(r, balanced)
			blamed.owner.log.Warnf(blamed.at(),
				"two routes on %s get a load balancer each, and its DNS record can lead to only one", r.Host).
				Hint(rule.Balancer.HowToShare + "\nthe other route is at " + other.at().String())
		}
		if rule.Balancer != nil {
			checkReachable(r, routes)
		}
	}
}

// checkReachable refuses a route whose requests its load balancer would give to a wider one.
func checkReachable(r route, routes []route) {
	at := slices.IndexFunc(routes, func(wider route) bool { return hides(wider, r) })
	if at < 0 {
		return
	}
	blamed, other := blame(r, routes[at])
	blamed.owner.log.Errorf(blamed.at(), "no request would reach %s, since its load balancer tries %s first",
		r.Route, routes[at].Route).
		Hint(r.Rule.Balancer.HowToOrder + "\nthe other route is at " + other.at().String())
}

func hides(wider, narrower route) bool {
	first := wider.Asks().Balancer
	second := narrower.Rule.Balancer
	if first == nil || first.Name != second.Name || wider.Rule.Exact {
		return false
	}
	triedFirst := cmp.Or(cmp.Compare(first.Order, second.Order), cmp.Compare(first.Object, second.Object)) < 0
	return triedFirst && strings.HasPrefix(narrower.Path+"/", strings.TrimRight(wider.Path, "/")+"/")
}

func refuseTogether(later, earlier route, reason string) {
	blamed, other := blame(later, earlier)
	blamed.owner.log.Errorf(blamed.at(), "two routes cannot share %s: %s", later.Host, reason).
		Hint("the other route is at " + other.at().String() + "; give each a host of its own")
}

// checkSharable refuses a route that differs from the first of its object in what holds for a whole object.
func checkSharable(r, first route) {
	wholeObject := func(rule provider.Rule) provider.Rule {
		rule.Exact = false
		rule.Regex = ""
		rule.Patterns = false
		rule.Port = 0
		rule.TLS = nil
		return rule
	}
	// A rewrite refers to the groups of its own path's pattern.
	bothRewrite := r.key != first.key && r.Rule.Rewrite != ""
	if bothRewrite || !reflect.DeepEqual(wholeObject(*r.Rule), wholeObject(*first.Rule)) {
		r.owner.log.Errorf(r.at(), "the routes %q and %q become one object, so they can only differ in path and port, "+
			"and cannot rewrite", first.key, r.key).
			Hint("give one a host of its own, or a class whose binding makes an object for each route")
	}
}
