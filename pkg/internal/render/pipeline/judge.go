package pipeline

import (
	"bytes"

	"github.com/score-krm/score-krm/pkg/internal/engine/admission"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
	"github.com/score-krm/score-krm/pkg/internal/render/verify"
)

// judge gives the output to the CustomResourceDefinitions and the policies among the inputs.
// Policies wait if overlays come next, since a patch may mend an object as well as spoil it.
func (r *render) judge() {
	known := r.build.Kinds
	final := !r.job.Generator
	for _, object := range r.build.Objects {
		if known.Definition(object.ID) != nil {
			r.log.Add(verify.Schema(model.Draft{Object: object.Object(), Origin: object.Origin}, known, final))
		}
	}
	if !final || r.build.Policies == nil {
		return
	}
	var subjects []admission.Subject
	for _, object := range r.build.Objects {
		if r.job.Images.Unset != Refuse && bytes.Contains(object.YAML, []byte(model.PlaceholderRegistry)) {
			r.log.Notef(object.At, "no policy has judged %s, since its image is not set", object.ID)
			continue
		}
		subjects = append(subjects, object.ForPolicies(object.Object()))
	}
	r.log.Add(r.build.Policies.Judge(subjects, subjects, known))
}
