package vendoring

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/host/outdir"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/spec/apigroup"
)

func isRestoring(locked load.Lock) bool { return locked.Spec.Source != "" }

func readLock(dir string) (load.Lock, error) {
	name := filepath.Join(dir, load.LockName)
	text, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return load.Lock{}, nil
	}
	if err != nil {
		return load.Lock{}, err
	}
	return load.ParseLock(name, text)
}

func newLock(source, revision string, files map[string][]byte) load.Lock {
	lock := load.Lock{APIVersion: apigroup.APIVersion, Kind: apigroup.LockKind}
	lock.Metadata.Name = "blueprints"
	lock.Metadata.Annotations = map[string]string{"config.kubernetes.io/local-config": "true"}
	lock.Spec.Source = source
	lock.Spec.Revision = revision
	lock.Spec.Files = map[string]string{}
	for name, data := range files {
		lock.Spec.Files[name] = load.Digest(data)
	}
	return lock
}

func lockText(lock load.Lock) []byte {
	object := manifest.Object(load.LockShape.Data(lock))
	// Earlier releases refuse the field, and their locks must not change.
	if spec, ok := object["spec"].(map[string]any); ok && len(lock.Spec.Packages) == 0 {
		delete(spec, "packages")
	}
	return object.YAML()
}

// replacement is the change from the files of one lock to those of another.
func replacement(before, after load.Lock, files map[string][]byte) outdir.Change {
	change := outdir.Change{
		Files: map[string]outdir.File{},
		Ours:  append(manifest.Keys(before.Spec.Files), load.LockName),
	}
	for name, data := range files {
		change.Files[name] = outdir.File{Data: data}
	}
	change.Files[load.LockName] = outdir.File{Data: lockText(after), Index: true}
	return change
}

// differences names the files whose digests are not the same in both locks.
func differences(a, b load.Lock) string {
	names := slices.Concat(manifest.Keys(a.Spec.Files), manifest.Keys(b.Spec.Files))
	slices.Sort(names)
	var different []string
	for _, name := range slices.Compact(names) {
		if a.Spec.Files[name] != b.Spec.Files[name] {
			different = append(different, name)
		}
	}
	return strings.Join(different, ", ")
}
