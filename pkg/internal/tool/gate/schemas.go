package gate

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/host/workspace"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/tool/schemagen"
)

// PlatformReader reads the platform that some paths hold.
type PlatformReader func(paths []string) (*schemagen.Platform, error)

// StaleSchemas notes each schema for editors below the folders that score-krm schema would now write differently.
func StaleSchemas(folders []string, read PlatformReader) diag.List {
	var log diaglog.Log
	for _, folder := range folders {
		for _, file := range jsonFiles(folder) {
			text, _ := os.ReadFile(file)
			if stored, isOurs := schemagen.ReadStored(text); isOurs && !isCurrent(stored, file, read) {
				log.Notef(diag.Position{File: filepath.ToSlash(file), Line: 1},
					"this schema for editors is out of date").
					Hint("write it again with: score-krm schema " +
						strings.Join(append([]string{stored.Name}, stored.Paths...), " "))
			}
		}
	}
	return log.List()
}

// isCurrent tries the paths from each folder in which the command may have run, since the schema cannot say which.
func isCurrent(stored schemagen.Stored, file string, read PlatformReader) bool {
	if len(stored.Paths) == 0 {
		return stored.Equals(schemagen.JSON(stored.Name))
	}
	for _, dir := range foldersAbove(file) {
		var paths []string
		for _, name := range stored.Paths {
			paths = append(paths, filepath.Join(dir, filepath.FromSlash(name)))
		}
		if slices.ContainsFunc(paths, matchesNothing) {
			continue
		}
		// Inputs that have a fault say nothing about the schema.
		if platform, err := read(paths); err != nil || stored.Equals(platform.JSON(stored.Name, stored.Paths)) {
			return true
		}
	}
	return false
}

func matchesNothing(name string) bool {
	matches, _ := filepath.Glob(name)
	_, err := os.Stat(name)
	return err != nil && len(matches) == 0
}

// foldersAbove lists the file's folder and those above it, up to its repository's top, and then the current one.
func foldersAbove(file string) []string {
	dir := filepath.Dir(file)
	levels := max(strings.Count(workspace.PathInRepository(dir), "/"), 1)
	folders := []string{dir}
	for range levels {
		dir = filepath.Join(dir, "..")
		folders = append(folders, dir)
	}
	return append(folders, ".")
}

// jsonFiles lists the JSON files in the folders that a generator could read, and in the one that init writes.
func jsonFiles(dir string) []string {
	isJSON := func(name string) bool { return filepath.Ext(name) == ".json" }
	return filesBelow(dir, isJSON, func(name string) bool {
		return name != schemagen.Folder && load.IsSkippedFolder(name)
	})
}

// filesBelow lists the files of some kind that are small enough to read.
func filesBelow(dir string, wanted, skipFolder func(name string) bool) []string {
	var found []string
	// Overlays has walked the same folder, and has reported what cannot be read.
	_ = filepath.WalkDir(dir+string(filepath.Separator), func(name string, entry fs.DirEntry, err error) error {
		name = filepath.Clean(name)
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != filepath.Clean(dir) && skipFolder(entry.Name()):
			return filepath.SkipDir
		case entry.Type().IsRegular() && wanted(entry.Name()):
			if info, err := entry.Info(); err == nil && info.Size() <= limit.FileBytes {
				found = append(found, name)
			}
		}
		return nil
	})
	return found
}
