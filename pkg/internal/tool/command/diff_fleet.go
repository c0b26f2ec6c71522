package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/host/overlay"
	"github.com/score-krm/score-krm/pkg/internal/tool/diff"
	"github.com/score-krm/score-krm/pkg/internal/tool/gate"
)

// part is a path that is compared by itself: an overlay that was found, or a path that has none below it.
type part struct {
	path      string
	isOverlay bool
}

// commits are the two sides of --ref.
type commits struct {
	before, after *snapshot
	flags         renderFlags
}

// compareCommits compares the paths at the commits that --ref names.
func (a *app) compareCommits(ctx context.Context, ref string, paths []string, flags renderFlags) (comparison, error) {
	if strings.Contains(ref, "...") {
		const message = "--ref takes A..B, not A...B; for where two branches part, pass $(git merge-base A B)..B"
		return comparison{}, errors.New(message)
	}
	if _, err := flags.overrides(); err != nil {
		return comparison{}, err
	}
	oldRef, newRef, _ := strings.Cut(ref, "..")
	first := pathsOrHere(paths)[0]
	before, err := a.openSnapshot(ctx, oldRef, first)
	if err != nil {
		return comparison{}, err
	}
	defer before.close()
	after, err := a.openSnapshot(ctx, newRef, first)
	if err != nil {
		return comparison{}, err
	}
	defer after.close()

	c := commits{before, after, flags}
	if len(paths) == 1 && c.isOneRender(first) {
		return a.compareOne(c, first)
	}
	parts, err := c.partsBelow(pathsOrHere(paths))
	if err != nil {
		return comparison{}, err
	}
	if len(paths) == 1 && !parts[0].isOverlay {
		return a.compareOne(c, first)
	}
	return a.compareFleet(ctx, c, parts)
}

func (a *app) compareOne(c commits, path string) (comparison, error) {
	result, err := c.compare(part{path: path})
	if err != nil {
		return comparison{}, err
	}
	a.show(slices.Concat(c.before.notes(), c.after.notes()))
	return comparison{overlays: []diff.Overlay{result}}, nil
}

// compareFleet goes on after an overlay that fails, so that one team's slip does not hide the others' dangers.
func (a *app) compareFleet(ctx context.Context, c commits, parts []part) (comparison, error) {
	a.show(slices.Concat(c.before.notes(), c.after.notes()))
	progress := a.startProgress("compared", len(parts))
	defer progress.end()
	found := comparison{isFleet: true}
	for _, part := range parts {
		if err := ctx.Err(); err != nil {
			return comparison{}, err
		}
		result, err := c.compare(part)
		if err != nil {
			result = diff.FailedOverlay(filepath.ToSlash(part.path), diaglog.Problems(err))
		}
		found.overlays = append(found.overlays, result)
		progress.step()
	}
	return found, nil
}

func (c commits) compare(part part) (diff.Overlay, error) {
	before, oldErr := c.before.side(part, c.flags)
	after, newErr := c.after.side(part, c.flags)
	if err := cmp.Or(newErr, oldErr); err != nil {
		return diff.Overlay{}, err
	}
	if !part.isOverlay && before.Objects == nil && after.Objects == nil {
		return diff.Overlay{}, fmt.Errorf("%s is in neither commit", part.path)
	}
	return diff.CompareOverlay(filepath.ToSlash(part.path), before, after), nil
}

// isOneRender reports whether a path is meant whole, whatever lies below it:
// it is a kustomization, or a flag says how to render its Score files.
func (c commits) isOneRender(path string) bool {
	isKustomization := func(s *snapshot) bool {
		target, err := s.locate(path)
		return err == nil && overlay.KustomizationIn(target) != ""
	}
	return c.flags.choosesRender() || isKustomization(c.before) || isKustomization(c.after)
}

// partsBelow finds the overlays of both sides, so that those which are added or removed count too.
func (c commits) partsBelow(paths []string) ([]part, error) {
	var parts []part
	for _, path := range paths {
		before, oldErr := c.before.overlaysBelow(path)
		after, newErr := c.after.overlaysBelow(path)
		if err := cmp.Or(oldErr, newErr); err != nil {
			return nil, err
		}
		if len(before)+len(after) == 0 {
			parts = append(parts, part{path: filepath.Clean(path)})
		}
		for _, dir := range slices.Concat(before, after) {
			parts = append(parts, part{path: dir, isOverlay: true})
		}
	}
	slices.SortFunc(parts, func(a, b part) int { return strings.Compare(a.path, b.path) })
	return withoutRepeats(parts), nil
}

// withoutRepeats keeps one of the parts that both sides have, or that two paths lead to.
func withoutRepeats(parts []part) []part {
	seen := map[string]bool{}
	return slices.DeleteFunc(parts, func(p part) bool {
		absolute, _ := filepath.Abs(p.path) // the snapshots have found the working directory
		repeated := seen[absolute]
		seen[absolute] = true
		return repeated
	})
}

// overlaysBelow returns the snapshot's overlays, with the paths that they have in the working tree.
func (s *snapshot) overlaysBelow(path string) ([]string, error) {
	target, err := s.locate(path)
	if err != nil || !isFolder(target) {
		return nil, err
	}
	found, err := gate.Overlays(target)
	if err != nil {
		return nil, err
	}
	for i, dir := range found {
		relative, err := filepath.Rel(target, dir)
		if err != nil {
			return nil, err
		}
		found[i] = filepath.Join(path, relative)
	}
	return found, nil
}
