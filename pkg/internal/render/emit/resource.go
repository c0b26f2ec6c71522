package emit

import (
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/value"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/compose"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
	"github.com/score-krm/score-krm/pkg/internal/render/resolve"
)

// Shared makes the objects of a shared resource. reads are the outputs that its users have read.
func Shared(r *resolve.Resource, wave, lastWave int, reads []value.Text) (Part, error) {
	if r.Use == nil || !r.Emitted {
		return Part{Use: r.Use}, nil
	}
	part, err := resource(r, *r.Use, reads)
	for _, draft := range part.Drafts {
		stampSync(draft.Object, wave, lastWave)
	}
	stampManager(part)
	return part, err
}

// Private makes the objects of one of a workload's own resources.
func Private(w *compose.Workload, key string, wave int) (Part, error) {
	r := w.Needs[key]
	if r.Use == nil {
		return Part{}, nil
	}
	use := r.Use.For(w.Variable)
	if !r.Emitted {
		return Part{Use: &use}, nil
	}
	var reads []value.Text
	for _, read := range w.Usage.Reads {
		if read.Key == key {
			reads = append(reads, read.Text)
		}
	}
	part, err := resource(r, use, reads)
	for i := range part.Drafts {
		draft := &part.Drafts[i]
		draft.Private = true
		stampOwner(draft, w)
		stampSync(draft.Object, wave, w.LastWave)
	}
	stampManager(part)
	return part, err
}

func resource(r *resolve.Resource, use provider.Use, reads []value.Text) (Part, error) {
	part, err := run(use, use.Start())
	for i := range part.Drafts {
		draft := &part.Drafts[i]
		pin(draft, use, r.Contribution.Calls, reads)
		if !draft.Custom { // ours meet any standard, until an overlay patches them
			draft.PodSecurity = manifest.Object(use.Environment).Text("podSecurity")
			draft.PodSecurityImplied = true
		}
	}
	return part, err
}

// pin notes where the object's name or namespace stands in text, which kustomize cannot rewrite.
func pin(draft *model.Draft, use provider.Use, calls []provider.Call, reads []value.Text) {
	id := draft.ID()
	kind := use.Kinds.Of(id)
	if id.Namespace != "" && id.Namespace != use.Namespace {
		draft.NamespacePin = "the blueprint of " + draft.Subject + " places it there"
	}
	if !kind.Native && kind.Name.Host && selectsPodsBy(calls, id.Name) {
		draft.NamePin = "its operator labels the pods with its name, and network policies know them by that"
	}
	if (draft.Custom || kind.Name.Host) && mentions(reads, id.Name) {
		draft.NamePin = "an output of " + draft.Subject + " has its name in text"
		if id.Namespace != "" && mentions(reads, id.Name+"."+id.Namespace) {
			draft.NamespacePin = draft.NamePin
		}
	}
}

func selectsPodsBy(calls []provider.Call, labelValue string) bool {
	for _, call := range calls {
		for _, selected := range call.Pods {
			if selected == labelValue {
				return true
			}
		}
	}
	return false
}

// mentions reports whether name is in the literal part of any of the texts.
func mentions(texts []value.Text, name string) bool {
	for _, text := range texts {
		for _, part := range text {
			if literal, ok := part.(value.Literal); ok && strings.Contains(string(literal), name) {
				return true
			}
		}
	}
	return false
}
