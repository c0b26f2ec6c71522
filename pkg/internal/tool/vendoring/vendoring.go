// Package vendoring copies a platform from where a team shares them into a folder, pinned by a lock file.
package vendoring

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/host/outdir"
	"github.com/score-krm/score-krm/pkg/internal/host/workspace"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/spec/apigroup"
)

// Result is what was copied, and what was not.
type Result struct {
	load.Lock
	contents
}

// Vendor fills dir from source. If dir has a lock, it restores exactly that, unless update is set.
// Nothing is written before all is fetched and verified.
func Vendor(ctx context.Context, source, dir string, update bool) (Result, error) {
	var result Result
	err := outdir.Update(ctx, dir, func() (outdir.Change, error) {
		locked, err := readLock(dir)
		if err != nil {
			return outdir.Change{}, err
		}
		if !isRestoring(locked) || update {
			result, err = fetchPlatform(ctx, source, dir, load.Lock{})
		} else {
			result, err = restore(ctx, source, dir, locked)
		}
		if err != nil {
			return outdir.Change{}, err
		}
		return replacement(locked, result.Lock, result.kept), nil
	})
	return result, err
}

// restore fetches what a lock records.
func restore(ctx context.Context, source, dir string, locked load.Lock) (Result, error) {
	if locked.Spec.Source != source {
		err := fmt.Errorf("%s is locked to %s", dir, locked.Spec.Source)
		return Result{}, hints.Add(err, "add --update to move it")
	}
	result, err := fetchPlatform(ctx, source, dir, locked)
	if err == nil && !maps.Equal(result.Spec.Files, locked.Spec.Files) {
		changed := differences(result.Lock, locked)
		err := fmt.Errorf("%s no longer has what %s records: %s", source, load.LockName, changed)
		return Result{}, hints.Add(err, "add --update to accept what it has now")
	}
	return result, err
}

// fetchPlatform returns the files to vendor and their lock. locked is empty unless it is being restored.
func fetchPlatform(ctx context.Context, source, dir string, locked load.Lock) (Result, error) {
	fetched := newCollection()
	fetched.skip = pathInside(source, dir)
	revision, err := fetch(ctx, source, locked.Spec.Revision, fetched)
	if err != nil {
		return Result{}, fmt.Errorf("cannot fetch %s: %w", withoutPassword(source), err)
	}
	var log diaglog.Log
	files := fetched.parse(&log)
	sorted := contents{kept: map[string][]byte{}}
	// A folder inside a Platform's own gets only what the bindings name.
	if fetched.skip == "" {
		sorted = files.platform(locked.Spec.Files, &log)
	}
	switch {
	case log.Failed():
		return Result{}, log.Err()
	case fetched.skip == "." || fetched.skip != "" && !files.hasBindings:
		return Result{}, hints.Add(fmt.Errorf("%s lies in its own source, so it would copy itself", dir),
			"choose a folder outside "+source)
	case len(sorted.kept) == 0 && !files.hasBindings:
		return Result{}, errors.New("the source has no Blueprint and no ResourceGraphDefinition, " +
			"no KCL package or BlueprintBinding, and no file of Environments, policies or CRDs")
	}
	var packages origins
	if files.hasBindings {
		packages, err = fetchMappings(ctx, files, locked, &sorted)
	}
	slices.SortFunc(sorted.LeftOut, func(a, b LeftOut) int { return strings.Compare(a.Name, b.Name) })
	sorted.LeftOut = slices.Compact(sorted.LeftOut)
	lock := newLock(source, revision, sorted.kept)
	lock.Spec.Packages = packages
	return Result{Lock: lock, contents: sorted}, err
}

func isRestoring(locked load.Lock) bool { return locked.Spec.Source != "" }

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

func lockText(lock load.Lock) []byte {
	object := manifest.Object(load.LockShape.Data(lock))
	// Earlier releases refuse the field, and their locks must not change.
	if spec, ok := object["spec"].(map[string]any); ok && len(lock.Spec.Packages) == 0 {
		delete(spec, "packages")
	}
	return object.YAML()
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

// pathInside returns the path from folder to dir, or "" if dir is not in it.
func pathInside(folder, dir string) string {
	folder, folderErr := filepath.Abs(folder)
	dir, dirErr := filepath.Abs(dir)
	if folderErr != nil || dirErr != nil || !workspace.Within(folder, dir) {
		return ""
	}
	inside, _ := filepath.Rel(folder, dir) // both are absolute
	return filepath.ToSlash(inside)
}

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

var errPassword = hints.Add(errors.New("its password would be written into the lock file"),
	"use a Git credential helper, docker login, or a .netrc file")

// fetch reads source into the collection, at revision if that is set. It returns the revision that it read.
func fetch(ctx context.Context, source, revision string, into *collection) (string, error) {
	if withoutPassword(source) != source {
		return "", errPassword
	}
	repository, isGit, err := parseGit(source)
	switch {
	case strings.HasPrefix(source, "oci://"):
		return fetchOCI(ctx, strings.TrimPrefix(source, "oci://"), revision, allLayers, into)
	case isGit && err != nil:
		return "", err
	case isGit:
		return repository.fetch(ctx, revision, into)
	case strings.HasPrefix(source, "s3://"):
		return "", fetchS3(ctx, source, into)
	case strings.Contains(source, "://"):
		return "", fetchURL(ctx, source, into)
	default:
		return "", into.addPath(source)
	}
}

func withoutPassword(source string) string {
	address := strings.TrimPrefix(source, "git::")
	if parsed, err := url.Parse(address); err == nil {
		if _, has := parsed.User.Password(); has {
			return parsed.Redacted()
		}
	}
	return source
}
