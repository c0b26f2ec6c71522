package vendoring

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/spec/apigroup"
	"github.com/score-krm/score-krm/pkg/internal/spec/platspec"
)

// sourceFiles is a source that has been fetched and parsed.
type sourceFiles struct {
	*collection
	parsed []file
	// hasBlueprintBindings says that the source is the files of a Platspec Platform.
	hasBlueprintBindings bool
}

// file is a YAML or JSON file of the source.
type file struct {
	name      string
	data      []byte
	documents []*document.Node
	err       error
}

// parse reads the files in order of name. A fault only fails the command if it may hide a blueprint.
func (c *collection) parse(log *diaglog.Log) *sourceFiles {
	s := &sourceFiles{collection: c}
	for _, name := range c.names() {
		if !load.IsData(name) {
			continue
		}
		f := file{name: name, data: c.files[name]}
		f.documents, f.err = document.Parse(name, f.data)
		if f.mentionsBlueprint() {
			log.Collect(f.err)
		}
		s.hasBlueprintBindings = s.hasBlueprintBindings || slices.ContainsFunc(f.documents, isBlueprintBinding)
		s.parsed = append(s.parsed, f)
	}
	return s
}

func isBlueprintBinding(root *document.Node) bool {
	return platspec.Is(root) && root.Lookup("kind") == platspec.BindingKind
}

// download returns the files of a source that is not on this machine, or nil.
func (s *sourceFiles) download() *collection {
	if s.folder != "" {
		return nil
	}
	return s.collection
}

// bindingsAndRegistries returns those documents. In a folder, their positions are paths that the user can open.
func (s *sourceFiles) bindingsAndRegistries() []*document.Node {
	isOther := func(root *document.Node) bool {
		return !isBlueprintBinding(root) && root.Lookup("kind") != platspec.RegistryKind
	}
	var all []*document.Node
	for _, f := range s.parsed {
		if slices.ContainsFunc(f.documents, platspec.Is) {
			documents, _ := document.Parse(path.Join(filepath.ToSlash(s.folder), f.name), f.data)
			all = append(all, slices.DeleteFunc(documents, isOther)...)
		}
	}
	return all
}

// blueprintNames returns the names of the source's Blueprints, and those of its packages' folders.
func (s *sourceFiles) blueprintNames() []string {
	var names []string
	for _, folder := range s.packages() {
		names = append(names, path.Base(folder))
	}
	for _, f := range s.parsed {
		for _, root := range f.documents {
			if load.GroupOf(root) == apigroup.Group && isBlueprint(root) {
				names = append(names, root.Lookup("metadata", "name"))
			}
		}
	}
	return names
}
