// Package catalog holds the built-in blueprints and Environments, one YAML
// file each, and lays a team's own blueprints over them.
package catalog

import (
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/engine/blueprint"
	"github.com/score-krm/score-krm/pkg/internal/engine/expr"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

//go:embed */*.yaml
var files embed.FS

// The folder says what a built-in is, so that only those in use are parsed.
const (
	alwaysFolder       = "always" // add-ons that run without being listed
	optionFolderPrefix = "if-"    // likewise, but only where the option after the prefix, or a setting, is set
	environmentsFolder = "environments"
	withoutStoreFolder = "without-store" // changes to the built-ins of the same names; see Catalog.WithoutStore
)

// builtInFiles maps the name of each built-in blueprint to its file.
var builtInFiles = sync.OnceValue(func() map[string]string {
	found, _ := fs.Glob(files, "*/*.yaml")
	byName := map[string]string{}
	for _, file := range found {
		if folder := path.Dir(file); folder != environmentsFolder && folder != withoutStoreFolder {
			byName[strings.TrimSuffix(path.Base(file), ".yaml")] = file
		}
	}
	return byName
})

func parseBuiltIn(file string) *document.Node {
	text, err := files.ReadFile(file)
	if err != nil {
		return nil
	}
	documents, err := document.Parse(document.BuiltInFolder+path.Base(file), text)
	if err != nil {
		panic(err)
	}
	return documents[0]
}

// Environment returns a built-in Environment, or nil.
func Environment(name string) *document.Node {
	return parseBuiltIn(environmentsFolder + "/" + name + ".yaml")
}

// Source returns the text of a built-in blueprint or Environment.
func Source(name string) (text []byte, found bool) {
	file, found := builtInFiles()[name]
	if !found {
		file = environmentsFolder + "/" + name + ".yaml"
	}
	text, err := files.ReadFile(file)
	return text, err == nil
}

// defaultBlueprint names the blueprint of a type that has no binding.
func defaultBlueprint(resourceType string) string {
	if resourceType == "route" { // it has two, each named after the kind that it makes
		return "ingress"
	}
	return resourceType
}

// BuiltInNames lists the built-in blueprints.
func BuiltInNames() []string { return manifest.Keys(builtInFiles()) }

// Always names the add-ons that run for every workload. A team can replace one, but not drop it.
func Always() []string {
	return slices.DeleteFunc(BuiltInNames(), func(name string) bool {
		return path.Dir(builtInFiles()[name]) != alwaysFolder && optionOf(name) == ""
	})
}

// optionOf returns OPTION for a built-in in the folder if-OPTION, and otherwise "".
func optionOf(name string) string {
	if option, found := strings.CutPrefix(path.Dir(builtInFiles()[name]), optionFolderPrefix); found {
		return option
	}
	return ""
}

// builtInDocument returns a built-in blueprint with its extends applied, or nil.
func builtInDocument(name string) *document.Node {
	return withParent(parseBuiltIn(builtInFiles()[name]), builtInDocument)
}

// withParent applies a built-in's extends. find returns the parent by its name.
func withParent(root *document.Node, find func(name string) *document.Node) *document.Node {
	if parent := root.Lookup("spec", "extends"); parent != "" {
		return blueprint.Extend(find(parent), root)
	}
	return root
}

func compileBuiltIn(root *document.Node) provider.Provider {
	compiled, err := blueprint.Parse(root, expr.BuiltIn)
	if err != nil {
		panic(err) // a test compiles them all
	}
	return compiled
}

// builtIns compiles each built-in when it is first used, and once for all renders of the process.
var builtIns = sync.OnceValue(func() map[string]func() provider.Provider {
	byName := map[string]func() provider.Provider{}
	for name := range builtInFiles() {
		byName[name] = sync.OnceValue(func() provider.Provider { return compileBuiltIn(builtInDocument(name)) })
	}
	return byName
})
