package provisioner

import (
	"fmt"
	"slices"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// addObject takes one item of the template manifests.
func (e *evaluation) addObject(item *document.Node, at diag.Position) error {
	fields, _ := withoutNulls(item.Value()).(map[string]any)
	object := manifest.Object(fields)
	if err := e.use.Place(object); err != nil {
		return err
	}
	id := object.ID()
	if id.Type() == "Secret" && len(object.Map("data"))+len(object.Map("stringData")) > 0 {
		return secretError("it writes the values of " + id.String())
	}
	if slices.ContainsFunc(item.Texts(), hasMark) {
		return fmt.Errorf("it puts a secret into %s, and only outputs can hold one", id)
	}
	for _, text := range withoutAnnotations(item).Texts() {
		if err := e.in.checkText(text); err != nil {
			return err
		}
	}
	if _, stores := e.use.Kinds.Of(id).DataOf(object); stores && e.use.KeepData {
		object.Keep()
	}
	e.objects = append(e.objects, provider.Object{
		Object:   object,
		Template: document.FromValue(item.Value(), at),
		Turn:     e.use.Turn + 1,
	})
	return nil
}

// withoutNulls drops the fields that a template has left empty, as an API server would.
func withoutNulls(data any) any {
	switch v := data.(type) {
	case map[string]any:
		for key, item := range v {
			if withoutNulls(item) == nil {
				delete(v, key)
			}
		}
	case []any:
		for _, item := range v {
			withoutNulls(item)
		}
	}
	return data
}

// withoutAnnotations leaves out those of an object and of its pods. Provisioners use them as notes,
// so they may name a workload that does not exist.
func withoutAnnotations(object *document.Node) *document.Node {
	return object.Without("metadata", "annotations").
		Without("spec", "template", "metadata", "annotations").
		Without("spec", "volumeClaimTemplates")
}

// volume returns what containers can mount, or nil if the outputs describe none.
func (e *evaluation) volume() *provider.Volume {
	outputs := manifest.Object(e.outputs)
	volume := &provider.Volume{
		Source:   outputs.Map("source"),
		Claim:    outputs.Map("claimSpec"),
		Optional: e.in.Type != "volume",
	}
	if volume.Source == nil && volume.Claim == nil {
		return nil
	}
	claim := outputs.Text("source", "persistentVolumeClaim", "claimName")
	isForManyNodes := func(object provider.Object) bool {
		return object.ID().Name == claim && slices.Contains(object.Texts("spec", "accessModes"), "ReadWriteMany")
	}
	volume.SingleNode = claim != "" && !slices.ContainsFunc(e.objects, isForManyNodes)
	return volume
}

// scalesWorkload reports whether one of the objects is an autoscaler for the resource's own workload.
func (e *evaluation) scalesWorkload() bool {
	return slices.ContainsFunc(e.objects, func(object provider.Object) bool {
		return e.use.Kinds.Of(object.ID()).Autoscaler && e.use.Workload != nil &&
			object.Text("spec", "scaleTargetRef", "name") == e.in.SourceWorkload
	})
}
