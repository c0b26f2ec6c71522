package vendoring

import (
	"path"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/render/load"
)

const (
	notInPackage = "a KCL package is only its main.k, blueprint.yaml and kcl.mod"
	noPackage    = "its folder has no main.k"
)

// isPackageFile reports whether a file of this name is copied, if it stands beside a main.k.
func isPackageFile(name string) bool {
	return slices.Contains([]string{load.PackageProgram, load.PackageManifest, "kcl.mod"}, path.Base(name))
}

func (c *collection) isPackage(folder string) bool {
	return c.has(path.Join(folder, load.PackageProgram))
}

// inPackage reports whether a file lies in a package, or in a folder below one.
func (c *collection) inPackage(name string) bool {
	for name != "." {
		name = path.Dir(name)
		if c.isPackage(name) {
			return true
		}
	}
	return false
}

// packages returns the folders that are packages, in order of name.
func (c *collection) packages() []string {
	var folders []string
	for _, name := range c.names() {
		if path.Base(name) == load.PackageProgram {
			folders = append(folders, path.Dir(name))
		}
	}
	return folders
}

// whyNotKCL returns "" for a file to copy as a part of a package. concerns is false for a file that has
// nothing to do with KCL.
func (c *collection) whyNotKCL(name string) (reason string, concerns bool) {
	switch {
	case isPackageFile(name) && c.isPackage(path.Dir(name)):
		return "", true
	case c.inPackage(name):
		return notInPackage, true
	default:
		return noPackage, path.Ext(name) == ".k"
	}
}
