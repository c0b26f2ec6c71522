package load

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/confine"
)

// checkLocks verifies the lock of each folder that holds an input, and of each folder above it.
func (l *loader) checkLocks() {
	checked := map[string]bool{}
	for _, f := range slices.Concat(l.files, l.programs) {
		if !f.recognised {
			continue
		}
		for dir := path.Dir(f.path); !checked[f.place.key(dir)]; dir = path.Dir(dir) {
			checked[f.place.key(dir)] = true
			l.checkLock(f.place, dir)
		}
	}
}

func (l *loader) checkLock(from *place, dir string) {
	text, err := from.ReadBeside(dir, LockName)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return
	}
	lock, err := ParseLock(from.Display(path.Join(dir, LockName)), text)
	if err != nil {
		l.log.Collect(err)
		return
	}
	l.checkDigests(from, dir, lock)
	l.checkNoExtraFiles(from, dir, lock)
}

func (l *loader) checkDigests(from *place, dir string, lock Lock) {
	hint := "restore the folder with: score-krm blueprint vendor " + lock.Spec.Source + " " + from.Display(dir) +
		"\nto change a vendored blueprint, extend it in a file outside that folder"
	for name, digest := range lock.Spec.Files {
		at := diag.Position{File: from.Display(path.Join(dir, name)), Line: 1}
		data, err := from.ReadBeside(dir, name)
		if err != nil {
			l.log.Errorf(at, "this file is in %s, but cannot be read: %v", LockName, err).Hint(hint)
		} else if Digest(data) != digest {
			l.log.Errorf(at, "this file differs from %s", LockName).Hint(hint)
		}
	}
}

func (l *loader) checkNoExtraFiles(from *place, dir string, lock Lock) {
	for _, f := range slices.Concat(l.files, l.programs) {
		if f.place != from || !f.recognised || !confine.Within(dir, f.path) {
			continue
		}
		name := strings.TrimPrefix(f.path, dir+"/")
		if name != LockName && lock.Spec.Files[name] == "" {
			l.log.Errorf(f.start(), "this file is in a vendored folder, but not in its %s", LockName).
				Hint("move it out of that folder")
		}
	}
}
