package pipeline

import (
	"cmp"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/base/parallel"
	"github.com/score-krm/score-krm/pkg/internal/engine/admission"
	"github.com/score-krm/score-krm/pkg/internal/engine/catalog"
	"github.com/score-krm/score-krm/pkg/internal/kube/crd"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/render/bind"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
	"github.com/score-krm/score-krm/pkg/internal/spec/environment"
	"github.com/score-krm/score-krm/pkg/internal/spec/platspec"
)

// prepared is what Load and Bind give. It depends on the inputs and the Environment alone,
// so renders that differ in only, say, can share it. Nothing changes it.
type prepared struct {
	// build has the fields that are known by now.
	build model.Build
	// env is nil after an error.
	env       *bind.Environment
	bound     []bind.Workload
	objects   []*document.Node
	platforms []*platspec.Platform
	packages  []load.Package
	problems  diag.List
	// budget has been charged for Bind.
	budget limit.Budget
	// first is where the first workload is.
	first diag.Position
}

func prepare(job Job) *prepared {
	p := &prepared{build: model.Build{Kinds: kinds.BuiltIn()}}
	var log diaglog.Log
	inputs, problems := load.Load(job.Sources)
	log.Add(problems)
	inputs.Workloads = applyEdits(job, inputs.Workloads, &log)
	p.objects = inputs.Objects
	p.budget = inputs.Budget
	p.packages = inputs.Packages
	p.platforms = readPlatforms(inputs.Platspec, &log)
	if len(inputs.Workloads) > 0 {
		p.first = inputs.Workloads[0].Root.Pos
	}
	if env := p.readEnvironment(job, inputs, &log); env != nil {
		log.Add(env.Problems)
		env.Surroundings.Budget = p.budget
		env.Surroundings.Target = job.Target
		p.bound = parallel.Map(inputs.Workloads, func(source load.Workload) bind.Workload {
			return bind.Bind(source, env)
		})
		if !p.budget.Output.Exhausted() {
			p.env = env
			log.Add(env.CheckMatches(p.bound))
			log.Add(env.NoteUnreachedSettings(p.bound))
			log.Add(env.NoteUnusedProvisioners(p.bound))
		}
	}
	p.problems = log.List()
	return p
}

// readEnvironment returns nil after an error.
func (p *prepared) readEnvironment(job Job, inputs load.Inputs, log *diaglog.Log) *bind.Environment {
	providers, err := catalog.New(inputs.Blueprints)
	log.Collect(err)
	if log.Failed() {
		return nil
	}
	definitions, problems := crd.Read(inputs.Objects)
	log.Add(problems)
	providers = providers.WithDefinitions(definitions).WithProvisioners(inputs.Provisioners)
	p.build.Kinds = providers.Kinds()

	choice := ownChoice(job.Environment, inputs, p.platforms)
	choice.At = cmp.Or(choice.At, job.At)
	p.build.Environment, problems = environment.Select(choice, inputs.Environments, catalog.Environment)
	log.Add(problems)
	if p.build.Environment == nil {
		return nil
	}
	if !job.SkipPolicies {
		p.build.Policies, err = admission.Load(p.build.Environment.Node.Get("policies").Elements(), inputs.Objects)
		log.Collect(err)
	}
	env, err := bind.NewEnvironment(p.build.Environment, providers, job.Namespace, inputs.Objects)
	log.Collect(err)
	return env
}
