package load

import (
	"cmp"
	"path"
	"slices"
)

// The files of a KCL package that a render reads.
const (
	PackageProgram  = "main.k"
	PackageManifest = "blueprint.yaml"
)

// Package is a folder that has a main.k. Nothing in it is read until a Platform names it.
type Package struct {
	// Folder is its own name, and Dir its path as messages show it.
	Folder, Dir string
	Read        func(name string) ([]byte, error)
}

func (l *loader) addPackage(from *place, program string) {
	f := &file{place: from, path: program, display: from.Display(program), recognised: true}
	l.programs = append(l.programs, f)
	l.seen[from.key(program)] = f
}

func (l *loader) packages() []Package {
	var packages []Package
	for _, f := range l.programs {
		dir := path.Dir(f.path)
		packages = append(packages, Package{
			Folder: path.Base(path.Join(f.place.Root, dir)),
			Dir:    path.Dir(f.display),
			Read:   l.sourceReader(dir, f.place),
		})
	}
	slices.SortFunc(packages, func(a, b Package) int { return cmp.Compare(a.Dir, b.Dir) })
	return packages
}
