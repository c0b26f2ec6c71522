package catalog

import (
	"sync"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/engine/blueprint"
	"github.com/score-krm/score-krm/pkg/internal/engine/expr"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
)

// WithoutStore returns the catalog for a cluster that has no External Secrets. There, the file without-store/NAME.yaml
// is laid over each blueprint that descends from the built-in NAME, a team's too. No other render reads those files.
func (c *Catalog) WithoutStore() (*Catalog, error) {
	changed := *c
	changed.byName = map[string]func() provider.Provider{}
	for name, ordinary := range builtIns() {
		changed.byName[name] = sync.OnceValue(func() provider.Provider {
			if change := changeFor(name); change != nil {
				return compileBuiltIn(withChange(builtInDocument(name), change))
			}
			return ordinary()
		})
	}
	var log diaglog.Log
	changed.custom = nil
	for _, p := range c.custom {
		name := p.Info().Name
		if change := changeFor(c.own.builtInAncestor(name)); change != nil {
			root, err := c.own.extended(c.own[name], nil)
			log.Collect(err)
			p, err = blueprint.Parse(withChange(root, change), expr.Custom)
			log.Collect(err)
		}
		changed.custom = append(changed.custom, p)
		changed.byName[name] = func() provider.Provider { return p }
	}
	return &changed, log.Err()
}

// changeFor returns the file for a built-in, or for the nearest one that it extends, or nil.
func changeFor(name string) *document.Node {
	for name != "" {
		if change := parseBuiltIn(withoutStoreFolder + "/" + name + ".yaml"); change != nil {
			return change
		}
		name = parseBuiltIn(builtInFiles()[name]).Lookup("spec", "extends")
	}
	return nil
}

// withChange lays a change over a blueprint, which keeps its name and its position.
func withChange(root, change *document.Node) *document.Node {
	return root.With(blueprint.Extend(root, change).Get("spec"), "spec")
}

// builtInAncestor names the nearest built-in that a team's blueprint extends, or is "". New has refused cycles.
func (s sources) builtInAncestor(name string) string {
	parent := s[name].Lookup("spec", "extends")
	if s[parent] == nil || parent == name {
		return parent
	}
	return s.builtInAncestor(parent)
}
