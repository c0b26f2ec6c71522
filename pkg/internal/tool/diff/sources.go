package diff

import (
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// admittedNetworks lists the networks that a load balancer or an Ingress is limited to.
func admittedNetworks(o manifest.Object) []string {
	annotated := annotatedNetworks(o,
		"allowlist-source-range", "whitelist-source-range", "/load-balancer-source-ranges", "/inbound-cidrs")
	return append(o.Texts("spec", "loadBalancerSourceRanges"), annotated...)
}

// refusedNetworks lists the networks that an Ingress keeps out.
func refusedNetworks(o manifest.Object) []string {
	return annotatedNetworks(o, "denylist-source-range", "blacklist-source-range")
}

// annotatedNetworks lists the networks in each annotation whose key has one of the endings.
func annotatedNetworks(o manifest.Object, endings ...string) (networks []string) {
	for _, key := range manifest.Keys(o.Map("metadata", "annotations")) {
		if slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(key, ending) }) {
			networks = append(networks, manifest.SplitList(o.Annotation(key))...)
		}
	}
	return networks
}

// sourceDangers finds the networks that could not reach the old object, and can reach the current one.
func sourceDangers(old, current manifest.Object) (dangers []string) {
	for _, network := range uncovered(refusedNetworks(old), refusedNetworks(current)) {
		dangers = append(dangers, "access is opened: it no longer refuses "+network)
	}
	before := admittedNetworks(old)
	after := admittedNetworks(current)
	if len(before) == 0 {
		return dangers
	}
	if len(after) == 0 {
		return append(dangers, "access is opened: it is no longer limited to "+strings.Join(before, ", "))
	}
	for _, network := range uncovered(after, before) {
		dangers = append(dangers, "access is opened: it now admits "+network)
	}
	return dangers
}

// uncovered returns the networks that lie within none of the covers.
func uncovered(networks, covers []string) (outside []string) {
	for _, network := range networks {
		if !slices.ContainsFunc(covers, func(cover string) bool { return kinds.NetworkCovers(cover, network) }) {
			outside = append(outside, network)
		}
	}
	return outside
}
