package catalog

import (
	"slices"
	"sync"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
)

// A built-in NAME may extend a base NAME-core with features that most uses leave out, such as backups.
// The core alone then serves those uses, with the same result, and their renders never parse the larger file.
const coreSuffix = "-core"

// coreDocument returns the core of a built-in under the built-in's own name, or nil if it has none.
func coreDocument(name string) *document.Node {
	core := builtInDocument(name + coreSuffix)
	if core == nil {
		return nil
	}
	text := document.Text(name, core.Locate("metadata", "name"))
	return core.With(text, "metadata", "name").With(text, "spec", "provides", "resource")
}

// builtInCores is like builtIns, for the cores.
var builtInCores = sync.OnceValue(func() map[string]func() provider.Provider {
	byName := map[string]func() provider.Provider{}
	for name := range builtInFiles() {
		if builtInFiles()[name+coreSuffix] != "" {
			byName[name] = sync.OnceValue(func() provider.Provider { return compileBuiltIn(coreDocument(name)) })
		}
	}
	return byName
})

// Written is all that was written for one use of a provider. Nil nodes add nothing.
type Written struct{ Params, Settings []*document.Node }

// CoreFor returns the core of the built-in of that name, if it knows every param and setting that is written.
// Otherwise it returns nil, as it does for a name that a team has taken.
func (c *Catalog) CoreFor(name string, written Written) provider.Provider {
	compile := builtInCores()[name]
	if compile == nil || c.isCustom(name) {
		return nil
	}
	core := compile()
	info := core.Info()
	if !allKnown(written.Params, info.Params.Names()) || !allKnown(written.Settings, info.Settings.Names()) {
		return nil
	}
	return core
}

func allKnown(written []*document.Node, known []string) bool {
	for _, fields := range written {
		for _, field := range fields.Entries() {
			if !slices.Contains(known, field.Key) {
				return false
			}
		}
	}
	return true
}

// builtInParent returns the built-in that a team's blueprints, the heirs, extend. That is usually the whole built-in.
// But an heir may declare a setting such as backup, which the built-in's added features use in another sense.
// The heirs then extend the core alone, so that their own setting keeps its meaning.
func builtInParent(name string, heirs []*document.Node) *document.Node {
	if core := coreDocument(name); core != nil {
		whole := builtInDocument(name)
		clashes := func(heir *document.Node) bool { return sharesAddedField(heir, whole, core) }
		if slices.ContainsFunc(heirs, clashes) {
			return core
		}
		return whole
	}
	root := parseBuiltIn(builtInFiles()[name])
	return withParent(root, func(parent string) *document.Node { return builtInParent(parent, heirs) })
}

// sharesAddedField reports whether the heir has a param or a setting that the whole built-in has, and its core lacks.
func sharesAddedField(heir, whole, core *document.Node) bool {
	for _, section := range []string{"params", "settings"} {
		for _, name := range heir.Get("spec", section).Keys() {
			if whole.Get("spec", section, name) != nil && core.Get("spec", section, name) == nil {
				return true
			}
		}
	}
	return false
}
