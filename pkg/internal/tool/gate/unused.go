package gate

import (
	"bytes"
	"os"
	"path/filepath"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/host/workspace"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// usage is what the overlays render.
type usage struct {
	// files are real paths.
	files map[string]bool
	// inlined names the workloads whose text came in a generator's config, as a configMapGenerator passes it.
	inlined map[string]bool
}

// unusedFiles warns of each Score file below the folders that no overlay renders.
func unusedFiles(folders []string, outcomes []Outcome) diag.List {
	used := usage{files: map[string]bool{}, inlined: map[string]bool{}}
	for _, outcome := range outcomes {
		if outcome.Facts == nil { // its build failed, and it may be the one that uses a file
			return nil
		}
		for _, w := range outcome.Facts.Workloads {
			used.add(w)
		}
	}
	var log diaglog.Log
	for _, folder := range folders {
		for _, name := range filesBelow(folder, load.IsData, load.IsSkippedFolder) {
			used.check(name, &log)
		}
	}
	return log.List()
}

func (u usage) add(w Workload) {
	name, _ := workspace.Real(filepath.FromSlash(w.At.File))
	if _, err := os.Stat(name); err == nil {
		u.files[name] = true
	} else {
		u.inlined[w.Name] = true
	}
}

func (u usage) check(name string, log *diaglog.Log) {
	text, _ := os.ReadFile(name)
	if !bytes.Contains(document.UTF8(text), []byte(score.Group+"/")) {
		return
	}
	if resolved, _ := workspace.Real(name); u.files[resolved] {
		return
	}
	documents, _ := document.Parse(filepath.ToSlash(name), text) // what cannot be read may be a template
	for _, root := range documents {
		workload := root.Lookup("metadata", "name")
		if load.GroupOf(root) == score.Group && !u.inlined[workload] {
			log.Warnf(root.Pos, "no overlay renders the workload %q of this Score file", workload).
				Hint("add it to a generator's inputs, and to its only if it has one; " +
					"if it is not meant to be deployed, keep it in a folder whose name starts with _")
			return
		}
	}
}
