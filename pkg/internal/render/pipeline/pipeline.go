// Package pipeline runs the stages in order. Every host and command describes a Job, and calls Run.
package pipeline

import (
	"cmp"
	"slices"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/render/bind"
	"github.com/score-krm/score-krm/pkg/internal/render/link"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
	"github.com/score-krm/score-krm/pkg/internal/render/platform"
	"github.com/score-krm/score-krm/pkg/internal/render/resolve"
	"github.com/score-krm/score-krm/pkg/internal/render/verify"
	"github.com/score-krm/score-krm/pkg/internal/spec/environment"
)

// The scopes of a render.
const (
	ScopeWorkloads   = "workloads"
	ScopeEnvironment = "environment"
	ScopeAll         = "all"
)

// Job is one render. Its nodes carry the positions of a generator config, and are nil when unset.
type Job struct {
	load.Sources
	Environment environment.Choice
	Only        []*document.Node
	Images      Images
	Namespace   *document.Node
	Edits       []Edit
	Scope       string
	// Preview moves only the rendered workloads to Namespace and to the domain of Environment.
	Preview bool
	// Target keeps one part of the output.
	Target string
	Strict bool
	// Generator says that kustomize's overlays come next: they hash names, and may set images.
	Generator bool
	// Cache may be nil.
	Cache *Cache
	// SkipPolicies is for commands that only look at the objects, and must show those that break a policy too.
	SkipPolicies bool

	// preview is set by takePreview.
	preview *bind.Preview
}

func (job Job) runsEnvironmentAddons() bool {
	return job.Scope == ScopeEnvironment || job.Scope == ScopeAll
}

// Run renders. It always returns a build. Its error is a diag.List, and the same as the build's Problems.
func Run(job Job) (*model.Build, error) {
	if problems := job.takePreview(); problems != nil {
		return &model.Build{Kinds: kinds.BuiltIn(), Problems: problems}, problems
	}
	var build *model.Build
	if isCacheable(job) {
		build = job.Cache.run(job)
	} else {
		build = newRender(job, prepare(job)).run()
	}
	if diaglog.HasError(build.Problems) {
		build.Objects = nil
		return build, build.Problems
	}
	return build, nil
}

// render gathers what the stages after Bind return.
type render struct {
	job Job
	// request has no Environment after an error.
	request resolve.Request
	// platforms is the request for those that the job picks, without what only the stages know.
	platforms platform.Request
	build     *model.Build
	log       diaglog.Log
	budget    limit.Budget
	// at is where to point for a problem of the whole render.
	at diag.Position
	// complete says that every stage has run.
	complete bool
}

func newRender(job Job, p *prepared) *render {
	r := &render{job: job, build: new(p.build), budget: p.budget.Copy(), at: cmp.Or(job.At, p.first)}
	r.log.Add(p.problems)
	r.request = resolve.Request{
		Workloads:       p.bound,
		Objects:         p.objects,
		Only:            job.Only,
		Preview:         job.preview,
		EnvironmentOnly: job.Scope == ScopeEnvironment,
	}
	for _, known := range p.platforms {
		r.request.OtherNames = append(r.request.OtherNames, known.Name)
	}
	r.platforms = platform.Request{
		Platforms: job.pickPlatforms(p.platforms),
		Choice:    job.Environment,
		Packages:  p.packages,
	}
	if p.env != nil {
		r.request.Environment = p.env.WithBudget(r.budget)
	}
	return r
}

func (r *render) run() *model.Build {
	if r.request.Environment != nil {
		r.runStages()
	}
	r.build.Problems = r.log.List()
	if problems := overBudget(r.budget, r.at); problems != nil {
		r.build.Problems = problems
	}
	if r.job.Strict && r.complete {
		r.build.Problems = diaglog.Strict(r.build.Problems)
	}
	return r.build
}

// runStages goes on past a workload's errors, so that one render shows them all. It stops where
// the next stage would only find their consequences.
func (r *render) runStages() {
	resolved, problems := resolve.Resolve(r.request)
	r.log.Add(problems)
	if len(resolved.Workloads) == 0 && r.log.Failed() {
		return
	}

	linked, problems := link.Link(resolved.Workloads)
	r.log.Add(problems)

	all := r.makeObjects(resolved, linked)
	if r.log.Failed() || r.budget.Output.Exhausted() {
		return
	}

	objects, problems := verify.Together(withoutReplaced(all.objects, &r.log), all.neighbours)
	r.log.Add(problems)
	r.warnOfNestedInstances(objects, resolved.Environment.Catalog.Custom())
	r.build.Objects = r.pick(objects)
	r.judge()
	r.complete = true
}

func (r *render) warnOfNestedInstances(objects []*model.Object, providers []provider.Provider) {
	for _, p := range providers {
		declared := p.Info().Instance
		if declared == nil {
			continue
		}
		for _, object := range objects {
			if object.APIVersion == declared.APIVersion && object.Kind == declared.Kind {
				r.log.Warnf(object.At, "%s is an instance of another definition, and is not expanded", object.ID).
					Hint("the cluster needs kro and that definition; or set expandInstances: true in the Environment")
			}
		}
	}
}

// pick returns the objects of the job's target. Returning none would make Argo CD prune, so that is an error.
func (r *render) pick(all []*model.Object) []*model.Object {
	job := r.job
	picked := slices.DeleteFunc(slices.Clone(all), func(object *model.Object) bool {
		return job.Target != "" && job.Target != cmp.Or(object.Target, provider.ConsumerTarget)
	})
	if len(picked) > 0 {
		return picked
	}
	switch {
	case len(all) > 0, job.Target != "" && len(r.build.Workloads)+len(r.build.Others) > 0:
		r.log.Errorf(job.At, "no object has the target %q", job.Target)
	case len(r.build.Capabilities) > 0:
		r.log.Errorf(r.build.Capabilities[0].Site.Platform.Pos, "no capability of this Platform makes an object")
	case job.Scope == ScopeEnvironment:
		r.log.Errorf(job.At, "the scope environment renders nothing here").
			Hint("list an environment add-on, such as namespace, under addons")
	default:
		r.log.Errorf(job.At, "the inputs hold no workload, and no instance that makes an object").
			Hint("name a Score file, or a folder that has one; folders called testdata, _* or .* are not entered")
	}
	return nil
}
