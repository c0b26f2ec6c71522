package overlay

import (
	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
)

// Result is a finished build.
type Result struct {
	// At is the kustomization.
	At diag.Position
	// YAML is what kustomize build prints.
	YAML    []byte
	Objects []Object
	// Renders are those of the generators, before any patch.
	Renders  []*model.Build
	Warnings diag.List
	// Breaches are the Warnings about a Pod Security Standard that nobody has asked for.
	Breaches diag.List
}

// Object is an object after all overlays.
type Object struct {
	manifest.Object
	// Generated is what we made of it, or nil if it is not ours.
	Generated *model.Object
}

// Bare presents a render as a build with no overlays.
func Bare(render *model.Build) *Result {
	result := &Result{Renders: []*model.Build{render}, Warnings: render.Problems}
	for _, generated := range render.Objects {
		result.Objects = append(result.Objects, Object{Object: generated.Object(), Generated: generated})
	}
	return result
}

// Finals returns what became of each generated object. A base that is used twice gives two.
func (r *Result) Finals() map[*model.Object][]manifest.Object {
	finals := map[*model.Object][]manifest.Object{}
	for _, object := range r.Objects {
		finals[object.Generated] = append(finals[object.Generated], object.Object)
	}
	return finals
}

// Kinds returns the descriptions that any of the renders knows.
func (r *Result) Kinds() *kinds.Set {
	known := kinds.BuiltIn()
	for _, render := range r.Renders {
		known = known.Join(render.Kinds)
	}
	return known
}

// Workloads returns those of all renders.
func (r *Result) Workloads() []*model.Workload {
	var workloads []*model.Workload
	for _, render := range r.Renders {
		workloads = append(workloads, render.Workloads...)
	}
	return workloads
}

// Others returns the instances and the environment add-ons of all renders.
func (r *Result) Others() []model.Part {
	var others []model.Part
	for _, render := range r.Renders {
		others = append(others, render.Others...)
	}
	return others
}

// Capabilities returns those of the Platforms of all renders.
func (r *Result) Capabilities() []model.Capability {
	var capabilities []model.Capability
	for _, render := range r.Renders {
		capabilities = append(capabilities, render.Capabilities...)
	}
	return capabilities
}
