package function

import (
	"cmp"
	"path"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/confine"
	"github.com/score-krm/score-krm/pkg/internal/spec/apigroup"
)

// ownItems says of each item whether it is in the package itself. A subpackage keeps its own output.
func (c call) ownItems() []bool {
	root := c.packageDir()
	subpackages := c.subpackages()
	own := make([]bool, len(c.items))
	for i, it := range c.items {
		inRoot := cmp.Or(it.annotation(packageAnnotation), root) == root
		inSubpackage := slices.ContainsFunc(subpackages, func(dir string) bool {
			return confine.Within(dir, it.path())
		})
		own[i] = inRoot && !inSubpackage
	}
	return own
}

// subpackages lists the folders that have a Kptfile or a config of their own, and do not hold this call's config.
func (c call) subpackages() []string {
	home := "."
	if config := newItem(c.config); config.isFunctionConfig() {
		home = path.Dir(config.path())
	}
	var dirs []string
	for _, it := range c.items {
		dir := path.Dir(it.path())
		kind := it.field("kind")
		// kustomize fn run shows no Kptfile, and gives each config the folder that it lies in.
		startsPackage := kind == "Kptfile" || (kind == apigroup.GeneratorKind && it.isFunctionConfig())
		if startsPackage && !confine.Within(dir, home) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// packageDir is the folder of the package that kpt renders. kpt's working directory is its caller's.
func (c call) packageDir() string {
	dir := ""
	for _, it := range c.items {
		candidate := it.annotation(packageAnnotation)
		if candidate != "" && (dir == "" || len(candidate) < len(dir)) {
			dir = candidate
		}
	}
	return dir
}

// configPath is the config's file, if a host keeps it in one.
func (c call) configPath() string {
	config := newItem(c.config)
	for i, own := range c.ownItems() {
		if own && c.items[i].id() == config.id() {
			return c.items[i].path()
		}
	}
	return ""
}
