package bind

import (
	"maps"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
)

// Preview is a place for copies of some workloads, beside the originals, which stay where they are.
type Preview struct {
	Namespace *document.Node
	// Domain is nil to keep the Environment's.
	Domain *document.Node
}

// In returns the Environment as a preview sees it. With no preview, that is the Environment itself.
func (e *Environment) In(preview *Preview) *Environment {
	if preview == nil {
		return e
	}
	surroundings := *e.Surroundings
	surroundings.Preview = true
	surroundings.KeepData = false // or every closed pull request would leave its databases behind
	surroundings.Environment = maps.Clone(surroundings.Environment)
	surroundings.Environment["keepData"] = false
	surroundings.Environment["preview"] = true
	if preview.Domain != nil {
		surroundings.Environment["domain"] = preview.Domain.Text
	}
	moved := *e
	moved.Surroundings = &surroundings
	moved.namespace = preview.Namespace
	moved.Common.Namespace = preview.Namespace.Text
	return &moved
}

// Copy binds a workload once more, in the preview.
func (p *Preview) Copy(original *Workload, env *Environment) Workload {
	w := Bind(original.source, env.In(p))
	w.Preview = p
	w.Home = original.Namespace
	return w
}
