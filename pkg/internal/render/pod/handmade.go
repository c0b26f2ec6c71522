package pod

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/score-krm/score-krm/pkg/internal/base/value"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// locateSecret returns the Secret and the key at which the pod finds a secret.
// Where the Environment has no store, each path is a Secret that the user makes by hand.
func (b *builder) locateSecret(secret value.Part) value.ClusterSecret {
	stored, inStore := secret.(value.StoreSecret)
	if !inStore || !b.WithoutStore {
		return b.secrets.locate(b.name, secret)
	}
	key := value.ClusterSecret{Name: handMadeName(stored.Key), Key: handMadeKey(stored)}
	if !slices.Contains(b.pod.HandMade, key) {
		b.pod.HandMade = append(b.pod.HandMade, key)
	}
	return key
}

// handMadeName turns the path shop/keys into store.shop.keys. Users type these names, so they can never change.
// A path that is not made of plain names gets a hash, so that no two paths share a Secret.
func handMadeName(path string) string {
	name := "store." + strings.ReplaceAll(path, "/", ".")
	if strings.Contains(path, ".") || len(validation.IsDNS1123Subdomain(name)) > 0 {
		return manifest.SafeName("store/"+path, manifest.LabelLimit)
	}
	return name
}

// handMadeKey is the property's name. Nothing decodes or escapes a value here, so each such form has its own key.
func handMadeKey(secret value.StoreSecret) string {
	const longest = 200
	key := cmp.Or(secret.Property, "whole-secret")
	if len(key) > longest || len(validation.IsConfigMapKey(key)) > 0 {
		key = identifier(key) + "_" + manifest.Hash(key)
	}
	if secret.Decoding != "" {
		key += ".decoded"
	}
	if secret.URLEscaped {
		key += ".url-escaped"
	}
	return key
}
