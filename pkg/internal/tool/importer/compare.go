package importer

import (
	"fmt"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/score-krm/score-krm/pkg/internal/base/pattern"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
)

// gains matches the fields that a rendered object may have beyond its original. docs/migrate/manifests.md lists them.
var gains = pattern.Lazy(
	`(^|\.)metadata\.(labels|annotations)\.|^pod\.spec\.(topologySpreadConstraints|containers\.[^.]+\.ports)\.|` +
		`^spec\.ports\.[^.]+\.name$`)

// compare gives the workload a fault unless its objects render to what they were.
func (w *workload) compare(rendered []*model.Object) {
	objects := map[manifest.ID]manifest.Object{}
	var made []manifest.ID
	for _, object := range rendered {
		if object.Workload == manifest.Qualified(w.namespace(), w.name()) {
			objects[object.ID] = object.Object()
			made = append(made, object.ID)
		}
	}
	for _, id := range made {
		if o := w.find(id); o != nil && o.takenBy != w {
			w.fail(fmt.Sprintf("it would replace %s", id))
		} else if o == nil && id.Kind == "PodDisruptionBudget" {
			w.willChange("it gains a PodDisruptionBudget")
		}
		if id != w.controller.id {
			w.reportAnnotations(objects[id])
		}
	}
	controller := objects[w.controller.id]
	if controller == nil {
		w.fail("it would get another name")
		return
	}

	configMap := func(name string) manifest.Object {
		if o := w.named("ConfigMap", name); o != nil {
			return o.Object
		}
		return objects[manifest.ID{Kind: "ConfigMap", Namespace: w.namespace(), Name: name}]
	}
	before := controllerMeaning(w.controller.Object, configMap, w.links)
	after := controllerMeaning(controller, configMap, w.links)
	w.excuseChanges(before, after)
	w.requireSame(w.controller, before, after)

	template := kinds.BuiltIn().PodTemplate(controller)
	podLabels := template.TextsByKey("metadata", "labels")
	if other := w.selectorThatTellsApart(ofPods, w.controller.podLabels(), podLabels); other != nil {
		w.fail(fmt.Sprintf("with our labels, its pods would change what %s selects", other.id))
	}
	if w.service != nil {
		before := serviceMeaning(w.service.Object, w.controller.podTemplate().Containers())
		w.requireSame(w.service, before, serviceMeaning(objects[w.service.id], template.Containers()))
	}
}

// excuseChanges removes the differences that the conversion has made on purpose, and that the report names.
func (w *workload) excuseChanges(before, after manifest.Object) {
	if w.autoscaler() != nil {
		take(before, "spec", "replicas")
	}
	if before.Get("pod", "spec", "serviceAccountName") == nil {
		take(after, "pod", "spec", "serviceAccountName")
	}
	for key, text := range w.controller.labels() {
		if !includes(w.labels, map[string]string{key: text}) {
			take(before, "metadata", "labels", key)
		}
	}
	const spread = "topologySpreadConstraints"
	if len(after.Map("pod", "spec", spread)) > len(before.Map("pod", "spec", spread)) {
		w.willChange("its pods prefer to spread over nodes and zones")
	}
}

func (w *workload) requireSame(o *original, before, after manifest.Object) {
	if field := firstChange(before, after); field != "" {
		w.fail(fmt.Sprintf("the field %s of %s would change", field, o.id))
	}
}

// firstChange returns the path of a field that is lost, changed or wrongly gained. It returns "" if there is none.
func firstChange(before, after manifest.Object) string {
	was := map[string]string{}
	flatten(map[string]any(before), "", was)
	is := map[string]string{}
	flatten(map[string]any(after), "", is)
	for _, field := range manifest.Keys(was) {
		if is[field] != was[field] {
			return field
		}
	}
	for _, field := range manifest.Keys(is) {
		if was[field] == "" && !gains().MatchString(field) {
			return field
		}
	}
	return ""
}

// quantities matches the fields in which 0.5 and 500m are the same.
var quantities = pattern.Lazy(`\.resources\.(limits|requests)\.|\.sizeLimit$`)

// flatten adds each value to leaves, as JSON under its dotted path.
func flatten(value any, at string, leaves map[string]string) {
	fields, isMap := value.(map[string]any)
	items, isList := value.([]any)
	switch {
	case isMap && len(fields) > 0:
		for key, item := range fields {
			flatten(item, strings.TrimPrefix(at+"."+key, "."), leaves)
		}
	case isList:
		for i, item := range items {
			flatten(item, fmt.Sprint(at, ".", i), leaves)
		}
	case isMap && strings.Contains("."+at, ".metadata"): // an empty map says nothing here
	default:
		leaves[at] = manifest.JSON(value)
		if quantities().MatchString(at) {
			if quantity, err := resource.ParseQuantity(fmt.Sprint(value)); err == nil {
				leaves[at] = strconv.FormatFloat(quantity.AsApproximateFloat64(), 'g', 12, 64)
			}
		}
	}
}
