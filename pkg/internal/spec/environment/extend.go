package environment

import (
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
)

// extend lays the spec of an Environment over that of its parent.
func extend(parent, child *document.Node) *document.Node {
	if child.Absent() {
		return parent
	}
	// A value is replaced as a whole: a secret must not inherit the property of another.
	for _, name := range child.Get("values").Keys() {
		parent = parent.Without("values", name)
	}
	// A child that names an existing store no longer wants the parent's Vault.
	if store := child.Get("secretStore"); store.Get("name") != nil || store.Get("kind") != nil {
		parent = parent.Without("secretStore", "vault")
	}
	// A child that describes a store in any way has External Secrets, even if its parent has not.
	if len(child.Get("secretStore").Entries()) > 0 && isNoStore(parent.Get("secretStore")) {
		parent = parent.Without("secretStore", "kind")
	}
	merged := document.Merge(parent, child)

	defaults := options.Merge(options.Layer{Node: parent.Get("defaults")}, options.Layer{Node: child.Get("defaults")})
	if defaults != nil {
		merged = merged.With(defaults, "defaults")
	}
	// The child must win, and the first binding wins while the last override does.
	merged = withJoinedList(merged, "bindings", child, parent)
	merged = withJoinedList(merged, "profiles", child, parent)
	merged = withJoinedList(merged, "overrides", parent, child)
	merged = withJoinedList(merged, "policies", parent, child)
	return withJoinedList(merged, "addons", parent, child)
}

// withJoinedList sets a field of merged to the items that it has in first, and then those in second.
func withJoinedList(merged *document.Node, field string, first, second *document.Node) *document.Node {
	items := slices.Concat(first.Get(field).Elements(), second.Get(field).Elements())
	if items == nil {
		return merged
	}
	return merged.With(&document.Node{Kind: document.List, Pos: merged.Locate(field), Items: items}, field)
}
