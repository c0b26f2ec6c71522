package outdir

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// clearLeftovers undoes a write that was killed, and reports whether there was one.
func (f folder) clearLeftovers() (found bool, err error) {
	entries, _ := fs.ReadDir(f.FS(), ".") // a folder that cannot be listed can still be written to
	for _, entry := range entries {
		if entry.IsDir() && isReleasedWorkFolder(entry.Name()) {
			found = true
			_ = f.RemoveAll(entry.Name())
		}
	}
	if !f.has(workFolder) {
		return found, nil
	}
	return true, f.closeJournal()
}

// isReleasedWorkFolder knows the work folders of the first release, such as .score-krm-2841076593.
func isReleasedWorkFolder(name string) bool {
	number, found := strings.CutPrefix(name, ".score-krm-")
	return found && len(number) > 4 && strings.Trim(number, "0123456789") == ""
}

// closeJournal undoes the journal's steps unless all were taken, and removes the work folder.
// It may itself be killed at any point, and run again.
func (f folder) closeJournal() error {
	if !f.has(journalName) {
		return f.RemoveAll(workFolder)
	}
	text, err := f.ReadFile(journalName)
	if err != nil {
		return err
	}
	var steps []step
	if err := json.Unmarshal(text, &steps); err != nil {
		return fmt.Errorf("%s is damaged, so remove it: %w", journalName, err)
	}
	last := len(steps) - 1
	if last >= 0 && !f.taken(last, steps[last]) {
		for i, s := range slices.Backward(steps) {
			if err := f.undo(i, s); err != nil {
				return err
			}
		}
	}
	// The journal goes first: without the files beside it, its steps would seem taken.
	if err := f.Remove(journalName); err != nil {
		return err
	}
	return f.RemoveAll(workFolder)
}

// taken reports whether a step's rename has happened.
func (f folder) taken(i int, s step) bool {
	if s.removes() {
		return f.has(oldFile(i))
	}
	return !f.has(newFile(i))
}

// undo takes a step back. A file that the user has made or edited since then stays as it is.
func (f folder) undo(i int, s step) error {
	var err error
	switch {
	case !f.taken(i, s) || !f.isAsLeft(s): // there is nothing of ours to take back
	case s.Replaces:
		err = f.Rename(oldFile(i), s.Name)
	default:
		err = f.Remove(s.Name)
	}
	for _, dir := range s.Folders {
		if info, err := f.Lstat(dir); err == nil && info.IsDir() {
			_ = f.Remove(dir) // only if it is empty
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil // an earlier try got this far
	}
	return err
}

// isAsLeft reports whether a step's name still holds what the step left there.
func (f folder) isAsLeft(s step) bool {
	if s.removes() {
		return !f.has(s.Name)
	}
	data, err := f.ReadFile(s.Name)
	return err == nil && digest(data) == s.Digest
}
