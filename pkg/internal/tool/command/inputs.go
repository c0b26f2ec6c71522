package command

import (
	"errors"
	"io"
	"os"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/engine/catalog"
	"github.com/score-krm/score-krm/pkg/internal/host/overlay"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
	"github.com/score-krm/score-krm/pkg/internal/render/pipeline"
)

// renderPaths renders what the user typed. No path means the working directory, and - means standard input.
func (a *app) renderPaths(paths []string, flags renderFlags) (*model.Build, error) {
	job, err := a.job(paths, flags)
	if err != nil {
		return nil, err
	}
	return pipeline.Run(*job)
}

// load builds each path that is a kustomization, and renders the others together.
// It applies no policy: a diff must be able to show the commit that mends a broken one.
// With an error it returns only the build that failed, or none if the failure came before building.
func (a *app) load(paths []string, flags renderFlags) (results []*overlay.Result, err error) {
	flags.skipPolicies = true
	var bare []string
	for _, name := range pathsOrHere(paths) {
		if overlay.KustomizationIn(name) == "" {
			bare = append(bare, name)
			continue
		}
		if flags.choosesRender() {
			const message = "%s is an overlay, so its generator chooses the environment, only, scope and target"
			return nil, usageError(message, name)
		}
		built, err := a.buildOverlay(name, flags.overrideFlags)
		if err != nil {
			return []*overlay.Result{built}, err
		}
		results = append(results, built)
	}
	if bare == nil {
		return results, nil
	}
	job, err := a.job(bare, flags)
	if err != nil {
		return nil, err
	}
	rendered, err := pipeline.Run(*job)
	if err != nil {
		return []*overlay.Result{overlay.Bare(rendered)}, err
	}
	return append(results, overlay.Bare(rendered)), nil
}

// inputsOf reads the documents in some paths, without rendering them.
func (a *app) inputsOf(paths []string) (load.Inputs, error) {
	job, err := a.job(paths, renderFlags{})
	if err != nil {
		return load.Inputs{}, err
	}
	inputs, problems := load.Load(job.Sources)
	if diaglog.HasError(problems) {
		return inputs, problems
	}
	return inputs, nil
}

// choosesRender reports whether a flag says what, in an overlay, its generator would say.
func (f renderFlags) choosesRender() bool {
	c := f.config
	return c.Environment != "" || c.Only != nil || c.Scope != "" || c.Target != ""
}

// job describes the render of some paths.
func (a *app) job(paths []string, flags renderFlags) (*pipeline.Job, error) {
	overrides, err := flags.overrides()
	if err != nil {
		return nil, err
	}
	onDisk := slices.DeleteFunc(slices.Clone(pathsOrHere(paths)), func(name string) bool { return name == "-" })
	space, inputs, err := a.disk.OpenPaths(onDisk)
	if err != nil {
		return nil, err
	}
	flags.config.Inputs = inputs
	job, err := flags.config.Job()
	if err != nil {
		return nil, exit{exitBadUsage, err}
	}
	if slices.Contains(paths, "-") {
		text, err := io.ReadAll(io.LimitReader(a.in, limit.FileBytes+1))
		if err != nil {
			return nil, err
		}
		job.Files["stdin.score.yaml"] = text
	}
	job.Edits, err = flags.edits.read()
	if err != nil {
		return nil, err
	}
	job.Space = space
	job.SkipPolicies = overrides.SkipPolicies
	job.Preview = overrides.Preview
	job.Namespace = overrides.Namespace
	job.Images = pipeline.Images{Set: overrides.Images, Unset: pipeline.Warn}
	job.Environment.Domain = overrides.Domain
	job.Environment.Lenient = true
	job.Environment.Fallback = flags.fallback
	return &job, nil
}

// pathsOrHere returns the paths, or the working directory if there are none.
func pathsOrHere(paths []string) []string {
	if len(paths) == 0 {
		return []string{"."}
	}
	return paths
}

// dirArgument returns the optional argument DIR.
func dirArgument(args []string) string {
	if len(args) == 0 {
		return "."
	}
	return args[0]
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

func isMissing(name string) bool {
	_, err := os.Stat(name)
	return errors.Is(err, os.ErrNotExist)
}

// catalogOf returns the built-in blueprints, with those in the paths.
func (a *app) catalogOf(paths []string) (*catalog.Catalog, error) {
	if len(paths) == 0 {
		return catalog.New(nil)
	}
	var log diaglog.Log
	inputs, err := a.inputsOf(paths)
	log.Collect(err)
	blueprints, err := catalog.New(inputs.Blueprints)
	log.Collect(err)
	return blueprints.WithProvisioners(inputs.Provisioners), log.Err()
}
