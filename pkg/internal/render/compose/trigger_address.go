package compose

import (
	"cmp"
	"slices"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/pattern"
	"github.com/score-krm/score-krm/pkg/internal/base/value"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

var (
	addressOutputs = []string{"host", "hostname", "url", "endpoint", "connection", "connection_string"}
	// shortHost is an address whose host has no dot, in its three parts.
	shortHost = pattern.Lazy(`^(\w+://)?([a-z0-9-]+)(:\d+(?:/.*)?|/.*)?$`)
)

// fromAnotherNamespace completes the name of a Service in an address. KEDA runs in a namespace of its own.
func (c *composer) fromAnotherNamespace(piece score.Piece, text value.Text, at diag.Position) value.Text {
	address, isLiteral := text.Literal()
	parts := shortHost().FindStringSubmatch(address)
	if !isLiteral || parts == nil || !slices.Contains(addressOutputs, piece.Path[2]) {
		return text
	}
	scheme := parts[1]
	host := parts[2]
	rest := parts[3]
	if c.Namespace == "" {
		c.log.Errorf(at, "KEDA connects to %s from another namespace, and this workload's is not known", host).
			Hint("set the option namespace, in the Environment's defaults or in the generator")
	}
	c.NamespacePin = cmp.Or(c.NamespacePin, "a trigger has the address of "+host+" there in text")
	return value.Plain(scheme + host + "." + c.Namespace + ".svc" + rest)
}
