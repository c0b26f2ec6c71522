package gate

import (
	"bytes"
	"os"
	"path/filepath"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/host/overlay"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/render/pipeline"
	"github.com/score-krm/score-krm/pkg/internal/spec/apigroup"
)

// generatorIn returns the position of a ScoreGenerator in one of dir's own files, or the zero position.
func generatorIn(dir string) diag.Position {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !entry.Type().IsRegular() || !load.IsData(entry.Name()) {
			continue
		}
		name := filepath.Join(dir, entry.Name())
		text, _ := os.ReadFile(name)
		if !bytes.Contains(text, []byte(apigroup.GeneratorKind)) {
			continue
		}
		documents, _ := document.Parse(filepath.ToSlash(name), text)
		for _, root := range documents {
			// One without inputs may be a patch for a generator elsewhere.
			if pipeline.IsGenerator(root) && root.Get("spec", "inputs") != nil {
				return root.Pos
			}
		}
	}
	return diag.Position{}
}

// checkGeneratorRuns refuses a kustomization that has a generator beside it and runs none. Argo CD would prune it all.
func checkGeneratorRuns(dir string, build *overlay.Result, log *diaglog.Log) {
	if len(build.Renders) > 0 {
		return
	}
	if at := generatorIn(dir); at.File != "" {
		log.Errorf(at, "this generator does not run").Hint("list its file under generators in " + build.At.File)
	}
}
