package pipeline

import (
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/render/bind"
	"github.com/score-krm/score-krm/pkg/internal/render/emit"
	"github.com/score-krm/score-krm/pkg/internal/render/link"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
	"github.com/score-krm/score-krm/pkg/internal/render/platform"
	"github.com/score-krm/score-krm/pkg/internal/spec/environment"
	"github.com/score-krm/score-krm/pkg/internal/spec/platspec"
)

// readPlatforms returns nil after an error.
func readPlatforms(roots []*document.Node, log *diaglog.Log) []*platspec.Platform {
	documents, err := platspec.Read(roots)
	log.Collect(err)
	if err != nil {
		return nil
	}
	platforms, problems := documents.Assemble()
	log.Add(problems)
	return platforms
}

// ownChoice says which of our Environments applies. In a render of Platforms alone, the chosen name may be
// that of a Platform's environment and of none of ours. Our only Environment then applies, or else the defaults.
func ownChoice(choice environment.Choice, inputs load.Inputs, platforms []*platspec.Platform) environment.Choice {
	hasName := func(root *document.Node) bool { return root.Lookup("metadata", "name") == choice.Name }
	onlyPlatforms := len(platforms) > 0 && len(inputs.Workloads) == 0
	if onlyPlatforms && len(inputs.Environments) <= 1 && !slices.ContainsFunc(inputs.Environments, hasName) {
		choice.Name = ""
	}
	return choice
}

// pickPlatforms returns the Platforms that the job renders. A preview has none, since they are shared.
func (job Job) pickPlatforms(platforms []*platspec.Platform) []*platspec.Platform {
	return slices.DeleteFunc(slices.Clone(platforms), func(p *platspec.Platform) bool {
		named := slices.ContainsFunc(job.Only, func(name *document.Node) bool { return name.Text == p.Name })
		return job.Preview || (len(job.Only) > 0 && !named)
	})
}

// capabilities makes the objects of the Platforms.
func (r *render) capabilities(env *bind.Environment, workloads []link.Workload) []model.Capability {
	request := r.platforms
	if len(request.Platforms) == 0 {
		return nil
	}
	request.Environment = env
	request.Namespaces = emit.Namespaces(env, workloads)
	emitted, problems := platform.Emit(request)
	r.log.Add(problems)
	capabilities := make([]model.Capability, len(emitted))
	for i, c := range emitted {
		capabilities[i] = model.Capability{Site: c.Site, Choice: c.Choice, Part: r.finish(c.Part, &r.log)}
	}
	return capabilities
}
