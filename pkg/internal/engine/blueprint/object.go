package blueprint

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/value"
	"github.com/score-krm/score-krm/pkg/internal/engine/expr"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// complete checks what a template gave, and adds what its step and its use imply, before other ids read it.
func (r *run) complete(s *step, data any) (manifest.Object, error) {
	if secret := findSecret(data); secret != nil {
		return nil, hints.Add(fmt.Errorf("%s cannot be written into an object", secret),
			"a secret can be an output or a contributed variable; an object must name the Secret instead")
	}
	fields, _ := data.(map[string]any)
	object := manifest.Object(maps.Clone(fields))
	if err := r.use.Place(object); err != nil {
		return nil, err
	}
	if r.info.Custom { // a template without expressions has cost nothing yet
		if err := r.Spend(expr.Weigh(data)); err != nil {
			return nil, err
		}
	}
	if (s.Keep || r.keep) && r.use.KeepData {
		object.Keep()
	}
	if target := r.targetOf(s); target != "" {
		object.Annotate(manifest.TargetAnnotation, target)
	}
	if s.Target == provider.ProviderTarget || s.Target == provider.HostTarget {
		tenant := cmp.Or(r.use.ConsumerCluster, r.use.Namespace)
		if tenant == "" {
			return nil, hints.Add(fmt.Errorf("a %s object needs to know its tenant", s.Target),
				"set consumerCluster in the Environment, or give its user a namespace")
		}
		id := object.ID()
		object.Set(tenantName(r.use.Kinds.Of(id).Name, tenant, r.use.Name, id.Name), "metadata", "name")
	}
	return object, nil
}

// tenantName names an object as krop does, so that two tenants' objects can share a cluster.
func tenantName(rule kinds.NameRule, parts ...string) string {
	digest := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	suffix := "-" + hex.EncodeToString(digest[:6])
	readable := strings.Join(parts, "-")
	if rule.Host && readable[0] <= '9' { // a host name must start with a letter
		readable = "x" + readable
	}
	readable = readable[:min(len(readable), rule.MaxLength-len(suffix))]
	return strings.TrimRight(readable, "-.") + suffix
}

// findSecret returns text with a secret from anywhere in data, or nil.
func findSecret(data any) value.Text {
	switch v := data.(type) {
	case value.Text:
		return v
	case []any:
		for _, item := range v {
			if secret := findSecret(item); secret != nil {
				return secret
			}
		}
	case map[string]any:
		var first value.Text // in alphabetical order, so that the message is the same on every run
		for _, item := range v {
			secret := findSecret(item)
			if secret != nil && (first == nil || secret.String() < first.String()) {
				first = secret
			}
		}
		return first
	}
	return nil
}
