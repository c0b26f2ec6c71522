package kinds

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strings"
)

// Policy limits the traffic of some pods.
type Policy struct {
	// Layer is what does the limiting, such as "the ingress policy". The policies of one layer add up.
	Layer string
	// Outbound says that it limits whom the pods call, and not who calls them.
	Outbound bool
	Pods     Selector
	Allows   []Allowed
}

// Allowed is one peer on some ports.
type Allowed struct {
	Peer  Peer
	Ports Ports
}

// Covers reports whether a allows all that the other does.
func (a Allowed) Covers(other Allowed) bool {
	return a.Peer.Covers(other.Peer) && a.Ports.Covers(other.Ports)
}

// allow pairs each peer with each port.
func allow(peers []Peer, ports []Ports) []Allowed {
	var allowed []Allowed
	for _, peer := range orAny(peers) {
		for _, port := range orAny(ports) {
			allowed = append(allowed, Allowed{peer, port})
		}
	}
	return allowed
}

// Peer is the other end of a connection: a network, or else pods. The zero value is everyone.
type Peer struct {
	// Name is how messages call it.
	Name    string
	Network string
	Except  []string
	// Namespaces and Pods select the pods.
	Namespaces, Pods Selector
}

func (p Peer) String() string { return cmp.Or(p.Name, "everyone") }

// Covers reports whether the other peer is a part of this one.
func (p Peer) Covers(other Peer) bool {
	switch {
	case p.Name == "":
		return true
	case other.Name == "":
		return false
	case p.Network == "" && other.Network == "":
		return p.Namespaces.Covers(other.Namespaces) && p.Pods.Covers(other.Pods)
	}
	for _, left := range p.Except {
		overlaps := NetworkCovers(left, other.Network) || NetworkCovers(other.Network, left)
		stillLeft := slices.ContainsFunc(other.Except, func(wider string) bool { return NetworkCovers(wider, left) })
		if overlaps && !stillLeft {
			return false
		}
	}
	return NetworkCovers(p.Network, other.Network)
}

const namespaceLabel = "kubernetes.io/metadata.name="

func namespaceNamed(name string) Selector { return Selector{namespaceLabel + name} }

// Namespace returns the one namespace that the peer's pods are in, if its selector names one.
func (p Peer) Namespace() (name string, named bool) {
	if len(p.Namespaces) != 1 {
		return "", false
	}
	return strings.CutPrefix(p.Namespaces[0], namespaceLabel)
}

// NetworkCovers reports whether every address of the network inner is in outer. Either may be a single address.
func NetworkCovers(outer, inner string) bool {
	wide := parseNetwork(outer)
	narrow := parseNetwork(inner)
	return outer == inner || (wide.Bits() <= narrow.Bits() && wide.Contains(narrow.Addr()))
}

// parseNetwork returns a prefix that contains nothing if the text is no network.
func parseNetwork(text string) netip.Prefix {
	if address, err := netip.ParseAddr(text); err == nil {
		return netip.PrefixFrom(address, address.BitLen())
	}
	network, _ := netip.ParsePrefix(text)
	return network
}

// Ports is a range of ports, or one that has a name. The zero value is every port.
type Ports struct {
	Protocol    string
	Name        string
	First, Last int64
}

// Covers reports whether the other ports are among these.
func (p Ports) Covers(other Ports) bool {
	if p.Protocol != "" && p.Protocol != other.Protocol {
		return false
	}
	if p.Name == "" && p.First == 0 {
		return true
	}
	return p.Name == other.Name && p.First <= other.First && other.Last <= p.Last
}

func (p Ports) String() string {
	numbers := "every port"
	switch {
	case p.Name != "":
		numbers = p.Name
	case p.Last > p.First:
		numbers = fmt.Sprintf("%d-%d", p.First, p.Last)
	case p.First != 0:
		numbers = fmt.Sprint(p.First)
	}
	return strings.TrimSuffix(numbers+"/"+p.Protocol, "/")
}
