// Package overlay is kustomize build with this generator built in.
package overlay

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/host/git"
	"github.com/score-krm/score-krm/pkg/internal/host/workspace"
)

// Overrides are what a command asks of a build. They win over every generator in it.
type Overrides struct {
	Images            map[string]*document.Node
	Namespace, Domain *document.Node
	// Preview and SkipPolicies are as in pipeline.Job.
	Preview, SkipPolicies bool
	// Helm is the program that inflates helmCharts. If it is empty, a chart is an error.
	Helm string
}

// Kustomize has global state, so one process can only run one build at a time.
var kustomizeLock sync.Mutex

// Build builds the kustomization in dir, and checks what its patches did to our objects.
// With an error, the result still has the renders so far.
func Build(dir string, overrides Overrides, disk *workspace.Disk) (*Result, error) {
	kustomizeLock.Lock()
	defer kustomizeLock.Unlock()
	restore := git.HideRepository() // kustomize runs git for a remote base
	defer restore()
	file := filepath.ToSlash(filepath.Join(dir, KustomizationIn(dir)))
	result := &Result{At: diag.Position{File: file, Line: 1}}
	if _, err := os.Stat(dir); err == nil && KustomizationIn(dir) == "" {
		return result, hints.Add(fmt.Errorf("%s is not a folder with a kustomization.yaml", dir),
			"to render Score files without one, use render")
	}
	_, _ = disk.Open(dir) // the first root that is opened serves its bases too
	files := &generatingFS{
		FileSystem: filesys.MakeFsOnDisk(),
		disk:       disk,
		overrides:  overrides,
		virtual:    map[string][]byte{},
		uses:       map[string]bool{},
	}
	defer files.leaveSchema()
	resources, err := run(files, dir, overrides.Helm)
	result.Renders = files.renders
	if files.emptyGenerator.File != "" && len(files.renders) == 0 { // Argo CD would prune all that it has made
		files.log.Errorf(files.emptyGenerator, "this generator's file is empty").Hint("restore it, or stop listing it")
	}
	if !files.log.Failed() { // otherwise kustomize only repeats our own error
		files.log.Fail(result.At, explain(err, files.renders))
	}
	if files.log.Failed() {
		return result, files.log.Err()
	}
	result.Objects, err = files.untrack(resources)
	if err != nil {
		return result, err
	}
	result.YAML, err = resources.AsYaml()
	if err != nil {
		return result, err
	}
	files.log.Add(judge(result, files, dir))
	if files.log.Failed() {
		return result, files.log.Err()
	}
	result.Warnings = files.log.List()
	return result, nil
}

// run runs kustomize with plugins off, so that any other plugin is an error. With them on, it would skip some silently.
func run(files filesys.FileSystem, dir, helm string) (resources resmap.ResMap, err error) {
	defer func() {
		if problem := recover(); problem != nil {
			err = fmt.Errorf("kustomize could not handle the input: %v", problem)
		}
	}()
	options := krusty.MakeDefaultOptions()
	options.Reorder = krusty.ReorderOptionUnspecified // as the kustomize command has it
	options.PluginConfig.HelmConfig.Enabled = helm != ""
	options.PluginConfig.HelmConfig.Command = helm
	return krusty.MakeKustomizer(options).Run(files, dir)
}

// KustomizationIn returns the name of dir's kustomization file, or "".
func KustomizationIn(dir string) string {
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil && info.Mode().IsRegular() {
			return name
		}
	}
	return ""
}

func isKustomization(file string) bool {
	return slices.Contains(konfig.RecognizedKustomizationFileNames(), filepath.Base(file))
}
