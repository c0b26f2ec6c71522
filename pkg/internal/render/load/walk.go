package load

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/confine"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
)

const wildcards = "*?["

// addPath takes a file, a folder or a glob that the user named.
func (l *loader) addPath(disk *place, input *document.Node) {
	name := strings.TrimSpace(input.Text)
	resolved, err := disk.Resolve(disk.Dir, name)
	switch {
	case name == "":
		l.log.Errorf(input.Pos, "an input is empty")
	case err == nil:
		l.add(disk, resolved, path.Base(name), true)
	case strings.ContainsAny(name, wildcards) && errors.Is(err, fs.ErrNotExist) && disk.FS != nil:
		l.addGlob(disk, name, input.Pos)
	case errors.Is(err, fs.ErrNotExist):
		l.log.Errorf(input.Pos, "cannot read the input %q: %v", name, err).
			Hint("paths start at the kustomization's folder; a container sees no files, so give it files instead")
	default:
		l.log.Fail(input.Pos, fmt.Errorf("cannot read the input %q: %w", name, err))
	}
}

func (l *loader) addGlob(disk *place, pattern string, at diag.Position) {
	if strings.Contains(pattern, "**") {
		l.log.Errorf(at, "the input %q has **, which is not supported", pattern).
			Hint("name the folder: it is read with all below it")
		return
	}
	dir, matches, err := glob(disk, pattern)
	if err != nil {
		l.log.Fail(at, fmt.Errorf("cannot read the input %q: %w", pattern, err))
	}
	for _, match := range matches {
		l.addEntry(disk, dir, match)
	}
}

// glob resolves the folders that come before the first wildcard, and returns the matches relative to them.
func glob(disk *place, pattern string) (dir string, matches []string, err error) {
	prefix, _ := path.Split(pattern[:strings.IndexAny(pattern, wildcards)])
	dir, err = disk.Resolve(disk.Dir, prefix)
	if err != nil {
		return "", nil, err
	}
	below, err := fs.Sub(disk.FS, dir)
	if err != nil {
		return "", nil, err
	}
	matches, err = fs.Glob(below, strings.TrimPrefix(pattern, prefix))
	if err == nil && len(matches) == 0 {
		err = errors.New("nothing matches it")
	}
	return dir, matches, err
}

// add takes a file or a folder whose path is resolved. name is its name before links were followed.
// named says that the user named it, and did not just name a folder that holds it.
func (l *loader) add(from *place, resolved, name string, named bool) {
	if known := l.seen[from.key(resolved)]; known != nil {
		known.named = known.named || named
		return
	}
	info, err := fs.Stat(from.FS, resolved)
	if err == nil && info.IsDir() {
		l.walk(from, resolved)
		return
	}
	if name == PackageProgram {
		l.addPackage(from, resolved)
		return
	}
	if !named && !IsData(name) {
		return
	}
	f := &file{place: from, path: resolved, display: from.Display(resolved), named: named}
	f.hasScoreName = isScoreName(name)
	f.hasProvisioners = IsProvisionerFile(name)
	l.files = append(l.files, f)
	l.seen[from.key(resolved)] = f
	if err == nil { // else reading it will report the error
		l.bytes.Add(min(info.Size(), limit.FileBytes))
	}
}

func (l *loader) walk(from *place, dir string) {
	l.seen[from.key(dir)] = &file{} // so that a link back to this folder ends here
	entries, err := fs.ReadDir(from.FS, dir)
	if err != nil {
		l.log.Errorf(diag.Position{File: from.Display(dir)}, "cannot read this folder")
	}
	for _, entry := range entries {
		name := entry.Name()
		wanted := IsData(name) || name == PackageProgram
		if entry.IsDir() {
			wanted = !IsSkippedFolder(name)
		}
		if entry.Type()&fs.ModeSymlink != 0 {
			l.addEntry(from, dir, name)
		} else if wanted {
			l.add(from, path.Join(dir, name), name, false)
		}
	}
}

// addEntry takes something found in a folder, which may be a symbolic link.
func (l *loader) addEntry(from *place, dir, relative string) {
	name := path.Base(relative)
	if !IsData(name) && IsSkippedFolder(name) {
		return
	}
	at := diag.Position{File: from.Display(path.Join(dir, relative))}
	resolved, err := from.Resolve(dir, relative)
	switch {
	case err == nil:
		l.add(from, resolved, name, false)
	case IsData(name) && !strings.HasPrefix(name, "."): // editors leave dangling links such as .#score.yaml
		l.log.Fail(at, fmt.Errorf("cannot read this file: %w", err))
	case errors.Is(err, confine.ErrOutside):
		l.log.Warnf(at, "this link leads outside the root, so it is not followed")
	}
}

// IsSkippedFolder reports whether a folder of this name is never entered.
func IsSkippedFolder(name string) bool {
	return name == "testdata" || strings.HasPrefix(name, "_") || strings.HasPrefix(name, ".")
}

// IsData reports whether a file of this name may hold documents.
func IsData(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".yaml" || extension == ".yml" || extension == ".json"
}

// isScoreName reports whether a file's name promises a Score workload.
func isScoreName(name string) bool {
	name = strings.ToLower(name)
	extension := path.Ext(name)
	if extension != ".yaml" && extension != ".yml" {
		return false
	}
	stem := strings.TrimSuffix(name, extension)
	if stem == "overrides.score" { // a patch for other Score tools, not a whole workload
		return false
	}
	return strings.HasPrefix(stem, "score") || strings.HasSuffix(stem, ".score")
}
