// Package vendoring copies a platform from where a team shares them into a folder, pinned by a lock file.
package vendoring

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/host/outdir"
	"github.com/score-krm/score-krm/pkg/internal/host/workspace"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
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
	// A folder inside a Platform's own gets only what the BlueprintBindings name.
	if fetched.skip == "" {
		sorted = files.platform(locked.Spec.Files, &log)
	}
	switch {
	case log.Failed():
		return Result{}, log.Err()
	case fetched.skip == "." || (fetched.skip != "" && !files.hasBlueprintBindings):
		return Result{}, hints.Add(fmt.Errorf("%s lies in its own source, so it would copy itself", dir),
			"choose a folder outside "+source)
	case len(sorted.kept) == 0 && !files.hasBlueprintBindings:
		return Result{}, errors.New("the source has no Blueprint and no ResourceGraphDefinition, " +
			"no KCL package or BlueprintBinding, and no file of Environments, policies or CRDs")
	}
	var packages origins
	if files.hasBlueprintBindings {
		packages, err = fetchMappings(ctx, files, locked, &sorted)
	}
	slices.SortFunc(sorted.LeftOut, func(a, b LeftOut) int { return strings.Compare(a.Name, b.Name) })
	sorted.LeftOut = slices.Compact(sorted.LeftOut)
	lock := newLock(source, revision, sorted.kept)
	lock.Spec.Packages = packages
	return Result{Lock: lock, contents: sorted}, err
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
