package outdir

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// standIn takes the place of an index while its folder changes. It has an unknown field, which readers name as they
// refuse it. Having no index would be worse: Argo CD and Flux would then apply whatever files they find.
const standIn = "score-krm has not finished writing this folder, so run its command again: true\n"

// IsStandIn reports whether an index has this text because a write to its folder is under way, or was killed.
func IsStandIn(text []byte) bool {
	return strings.TrimSpace(string(text)) == strings.TrimSpace(standIn)
}

// step is one rename, which puts a file in its place or takes one away.
type step struct {
	Name string `json:"name"`
	// Digest is that of the file which the step puts. It is empty for a step that takes one away.
	Digest string `json:"digest,omitempty"`
	// Replaces says that a file has the name before the step.
	Replaces bool `json:"replaces,omitempty"`
	// Folders are those that the step makes for its file, the deepest first.
	Folders []string `json:"folders,omitempty"`

	file File
}

func (s step) removes() bool { return s.Digest == "" }

// plan returns the steps of a change, or an error if another's file is in the way.
// rerun says that the last write was killed, so that a file which is already right may be from that write.
func (f folder) plan(change Change, rerun bool) ([]step, error) {
	ours := map[string]bool{}
	for _, name := range change.Ours {
		ours[name] = true
	}
	var steps []step
	for _, name := range manifest.Keys(change.Files) {
		file := change.Files[name]
		right := f.holds(name, file)
		fromKilledWrite := (rerun && right) || (file.Index && f.holds(name, File{Data: []byte(standIn)}))
		replaceable := ours[name] || fromKilledWrite
		if err := f.checkFree(name, replaceable); err != nil {
			return nil, err
		}
		if !right {
			steps = append(steps, f.put(name, file))
		}
	}
	for _, name := range manifest.Keys(ours) {
		_, stillWritten := change.Files[name]
		if !stillWritten && f.has(name) && f.checkFree(name, true) == nil {
			steps = append(steps, step{Name: name, Replaces: true})
		}
	}
	if len(steps) <= 1 {
		return steps, nil // one rename has no halfway
	}
	return f.withStandIns(steps, change.Files), nil
}

// withStandIns starts the steps with a stand-in for each index, and ends them with the indexes themselves.
func (f folder) withStandIns(steps []step, files map[string]File) []step {
	var first, last []step
	for _, name := range manifest.Keys(files) {
		if !files[name].Index {
			continue
		}
		first = append(first, f.put(name, File{Data: []byte(standIn)}))
		index := f.put(name, files[name])
		index.Replaces = true
		last = append(last, index)
	}
	others := slices.DeleteFunc(steps, func(s step) bool { return s.file.Index })
	return slices.Concat(first, others, last)
}

func (f folder) put(name string, file File) step {
	s := step{Name: name, Digest: digest(file.Data), Replaces: f.has(name), file: file}
	for dir := path.Dir(name); dir != "." && !f.has(dir); dir = path.Dir(dir) {
		s.Folders = append(s.Folders, dir)
	}
	return s
}

// holds reports whether name already is that file.
func (f folder) holds(name string, file File) bool {
	info, err := f.Lstat(name)
	if err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(file.Data)) {
		return false
	}
	if file.Executable && info.Mode()&0o100 == 0 && runtime.GOOS != "windows" {
		return false
	}
	data, err := f.ReadFile(name)
	return err == nil && bytes.Equal(data, file.Data)
}

// checkFree makes sure that name can be written without passing through a link or replacing another's file.
func (f folder) checkFree(name string, ours bool) error {
	if !filepath.IsLocal(filepath.FromSlash(name)) {
		return fmt.Errorf("%q is not a path inside %s", name, f.Name())
	}
	parts := strings.Split(path.Clean(name), "/")
	if parts[0] == workFolder || parts[0] == lockName {
		return fmt.Errorf("%q is a name that score-krm uses while it writes", name)
	}
	for i := range parts {
		target := path.Join(parts[:i+1]...)
		info, err := f.Lstat(target)
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		if err != nil {
			return err
		}
		// Each part must be a folder, but the last, which must be a file of ours.
		inTheWay := !info.IsDir()
		if i == len(parts)-1 {
			inTheWay = !ours || info.IsDir()
		}
		if inTheWay {
			return hints.Add(fmt.Errorf("%s exists, and would be overwritten", filepath.Join(f.Name(), target)),
				"move it, or choose another folder; nothing was written")
		}
	}
	return nil
}
