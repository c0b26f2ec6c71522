package catalog

import (
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/engine/blueprint"
	"github.com/score-krm/score-krm/pkg/internal/engine/expr"
	"github.com/score-krm/score-krm/pkg/internal/engine/kro"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/spec/apigroup"
	"github.com/score-krm/score-krm/pkg/internal/spec/environment"
)

// sources are a team's documents by name.
type sources map[string]*document.Node

func sourcesOf(documents []*document.Node) (sources, error) {
	var log diaglog.Log
	byName := sources{}
	for _, root := range documents {
		name := strings.TrimSpace(root.Lookup("metadata", "name"))
		if first := byName[name]; first != nil {
			log.Errorf(root.Locate("metadata", "name"), "there are two blueprints named %q", name).
				Hint("the other is at " + first.Locate("metadata", "name").String())
			continue
		}
		byName[name] = root
	}
	return byName, log.Err()
}

// compile hands a document to the package that knows its format.
func (s sources) compile(root *document.Node) (provider.Provider, error) {
	if root.Lookup("kind") == apigroup.DefinitionKind {
		return kro.Parse(root)
	}
	var log diaglog.Log
	extended, err := s.extended(root, nil)
	log.Collect(err)
	compiled, err := blueprint.Parse(extended, expr.Custom)
	log.Collect(err)
	return compiled, log.Err()
}

// extended applies extends. children are the blueprints that wait for this one.
// A blueprint that extends its own name means the built-in.
func (s sources) extended(root *document.Node, children []string) (*document.Node, error) {
	name := root.Lookup("metadata", "name")
	parentName := root.Lookup("spec", "extends")
	if parentName == "" {
		return root, nil
	}
	var log diaglog.Log
	at := root.Locate("spec", "extends")
	children = append(children, name)
	if s[parentName] == nil || parentName == name {
		var heirs []*document.Node
		for _, child := range children {
			heirs = append(heirs, s[child])
		}
		if parent := builtInParent(parentName, heirs); parent != nil {
			return blueprint.Extend(parent, root), nil
		}
		log.Errorf(at, "there is no blueprint %q to extend", parentName).
			Hint(hints.Suggest(parentName, slices.Concat(manifest.Keys(s), BuiltInNames())))
		return root, log.Err()
	}
	if slices.Contains(children, parentName) {
		log.Errorf(at, "blueprints extend each other in a cycle: %s", hints.Cycle(children, parentName))
		return root, log.Err()
	}
	parent, err := s.extended(s[parentName], children)
	return blueprint.Extend(parent, root), err
}

// ForBinding compiles the outputs that a binding gives for something made elsewhere.
func ForBinding(binding *environment.Binding) (provider.Provider, error) {
	return blueprint.Compile(blueprint.Source{
		Name: "the binding's outputs",
		Spec: blueprint.Spec{
			Provides:    provider.Provides{Resource: binding.Match.Type},
			Outputs:     binding.Inline.Outputs,
			Contributes: binding.Inline.Contributes,
		},
		Root:  binding.Node,
		Trust: expr.Custom,
	})
}
