package score

import (
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
)

// Score allows any key under metadata, so one at the wrong indentation would be taken for a team's own and ignored.
// A key counts as misplaced only if its value is just what ours would have, and no placeholder reads it.

func (w *Workload) validateIndentation(log *diaglog.Log) {
	metadata := w.Node.Get("metadata")
	for _, field := range metadata.Entries() {
		place := rightPlace(field, metadata.Get("platform") != nil)
		if place != "" && !w.reads(Meta+"."+field.Key) {
			log.Errorf(field.Pos, "metadata.%s would be ignored", field.Key).Hint("it belongs " + place)
		}
	}
	for _, resource := range w.Node.Get("resources").Entries() {
		for _, key := range []string{"params", "class", "id"} {
			misplaced := resource.Value.Get("metadata", key)
			if misplaced != nil && resource.Value.Get(key) == nil && (key != "params" || misplaced.Is(document.Map)) {
				report := log.Warnf // a team may have an id or a class of its own
				if key == "params" {
					report = log.Errorf
				}
				report(resource.Value.Locate("metadata", key), "%s has no effect under a resource's metadata", key).
					Hint("put it beside type")
			}
		}
	}
}

// anyonesKeys are options whose names teams use for their own ends too, or that count under metadata as well.
var anyonesKeys = []string{"team", "namespace", "labels", "annotations", "name", "type", "external", "ingress"}

// rightPlace says where a field under metadata belongs, or returns "" if it may be a team's own.
// A plain value, as in "strategy: Recreate", only counts if the option has a fixed list of choices, or if the
// file has a metadata.platform that it may have slipped out of.
func rightPlace(field document.Field, hasPlatform bool) string {
	if slices.Contains(anyonesKeys, field.Key) {
		return ""
	}
	fits := func(t *shape.Type) bool {
		if t == nil || field.Value.Absent() || t.Check(field.Value, "") != nil {
			return false
		}
		if !field.Value.Is(document.Map) {
			return hasPlatform || len(t.Enum) > 0
		}
		if slices.Equal(field.Value.Keys(), []string{"name"}) { // anything can have a name
			return false
		}
		structured := t.Kind == shape.Object || (t.Elem != nil && t.Elem.Kind == shape.Object)
		return structured && len(field.Value.Entries()) > 0
	}
	platform := options.Shape.Type()
	isProfile := field.Key != "profile" || slices.Contains(usualProfiles, field.Value.Lookup())
	isSchedule := field.Key != "schedule" || strings.ContainsAny(field.Value.Lookup(), "*@")
	if fits(platform.Field(field.Key)) && isProfile && isSchedule {
		return "under metadata.platform"
	}
	for _, group := range []string{"security", "scaling", "shutdown"} {
		if hasPlatform && fits(platform.Field(group).Field(field.Key)) {
			return "under metadata.platform." + group
		}
	}
	if field.Key != "metadata" && fits(Shape.Type().Field(field.Key)) && hasRequired(field) {
		return "at the left margin, beside metadata"
	}
	return ""
}

var usualProfiles = []string{"deployment", "statefulset", "job", "cronjob", "rollout", "knative"}

// hasRequired reports whether a part of a Score file is whole, as a resource with its type is.
func hasRequired(field document.Field) bool {
	_, err := Shape.Type().Field(field.Key).Read(field.Value, "")
	return err == nil && field.Value.Is(document.Map)
}

// reads reports whether any text in the workload has a placeholder that starts with the path.
func (w *Workload) reads(path string) bool {
	found := false
	w.Node.MapStrings(func(text *document.Node) *document.Node {
		found = found || strings.Contains(text.Text, "${"+path)
		return text
	})
	return found
}
