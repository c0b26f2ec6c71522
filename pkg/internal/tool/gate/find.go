// Package gate finds what there is to check below some folders, and prints the findings.
package gate

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/fn/runtime/runtimeutil"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/host/outdir"
	"github.com/score-krm/score-krm/pkg/internal/host/overlay"
	"github.com/score-krm/score-krm/pkg/internal/host/workspace"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/render/pipeline"
)

// Overlays returns the kustomizations at or below dir that use this generator and are meant to be deployed.
// One that another builds on is a base, unless it lies in a folder called overlays.
func Overlays(dir string) ([]string, error) {
	f := finder{read: map[string]*kustomization{}}
	var found []string
	// With a separator at its end, dir is followed even if it is a symbolic link.
	err := filepath.WalkDir(dir+string(filepath.Separator), func(name string, entry fs.DirEntry, err error) error {
		name = filepath.Clean(name)
		switch {
		case err != nil || !entry.IsDir():
			return err
		case name != filepath.Clean(dir) && load.IsSkippedFolder(entry.Name()):
			return filepath.SkipDir
		case overlay.KustomizationIn(name) != "":
			found = append(found, name)
			f.at(name) // marks the bases that it uses
		}
		return nil
	})
	return slices.DeleteFunc(found, func(name string) bool { return !f.at(name).isOverlay() }), err
}

type kustomization struct {
	dir       string
	component bool
	// ours says that it may reach this generator. One that cannot be read is built, to show why.
	ours bool
	// used says that another kustomization builds on it.
	used bool
}

func (k *kustomization) isOverlay() bool {
	isBase := k.used && filepath.Base(filepath.Dir(k.dir)) != "overlays"
	return k.ours && !k.component && !isBase
}

type finder struct{ read map[string]*kustomization }

// at reads the kustomization in dir, and those that it builds on, each once.
func (f finder) at(dir string) *kustomization {
	dir, _ = workspace.Real(dir)
	if k := f.read[dir]; k != nil {
		return k
	}
	k := &kustomization{dir: dir}
	f.read[dir] = k
	text, _ := os.ReadFile(filepath.Join(dir, overlay.KustomizationIn(dir)))
	documents, _ := document.Parse(dir, text)
	if len(documents) != 1 || outdir.IsStandIn(text) {
		k.ours = true
		return k
	}
	k.component = documents[0].Lookup("kind") == types.ComponentKind
	for _, field := range []string{"resources", "bases", "components", "generators", "transformers"} {
		isPlugin := field == "generators" || field == "transformers"
		for _, entry := range documents[0].Get(field).Elements() {
			if f.reaches(dir, entry.Text, isPlugin) {
				k.ours = true
			}
		}
	}
	// A configMapGenerator can make a ConfigMap that configures this function.
	hasFunction := strings.Contains(string(text), runtimeutil.FunctionAnnotationKey)
	if documents[0].Get("configMapGenerator") != nil && hasFunction && mentionsUs(text) {
		k.ours = true
	}
	if !k.ours && generatorIn(dir).File != "" { // it may have dropped out of the list by a slip
		k.ours = true
	}
	return k
}

// reaches reports whether an entry of a kustomization may lead to this generator.
func (f finder) reaches(dir, entry string, isPlugin bool) bool {
	if strings.ContainsAny(entry, "\n{") { // inline YAML, not a path
		return mentionsUs([]byte(entry))
	}
	target := filepath.Join(dir, entry)
	info, err := os.Stat(target)
	switch {
	case err != nil: // it is remote or missing, and only a build can tell
		return true
	case info.IsDir() && overlay.KustomizationIn(target) != "":
		base := f.at(target)
		base.used = true
		return base.ours || isPlugin
	case isPlugin && info.Mode().IsRegular():
		text, _ := os.ReadFile(target)
		documents, _ := document.Parse(target, text)
		return len(documents) == 0 || mentionsUs(text) || pipeline.MeantAsGenerator(documents[0])
	}
	return false
}

func mentionsUs(text []byte) bool { return strings.Contains(string(text), "score-krm") }
