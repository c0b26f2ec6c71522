package overlay

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/kube/apitypes"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
)

// checkPatchesArrive looks for what a patch says that kustomize has not done.
func (j *judgement) checkPatchesArrive() {
	for _, p := range j.patches {
		targets := slices.DeleteFunc(slices.Clone(j.Objects), func(o Object) bool { return !p.mayApplyTo(o) })
		switch {
		case len(targets) == 0:
			j.checkTargetName(p)
		case slices.ContainsFunc(targets, func(o Object) bool { return o.Generated == nil }):
			// It may be meant for that object, which is not ours to judge.
		case p.body.Is(document.List):
			j.checkAdditions(p, targets)
		default:
			j.checkNothingDropped(p, targets)
		}
	}
}

// checkTargetName warns of a target that nearly names one of our objects. Kustomize skips such a patch in silence.
func (j *judgement) checkTargetName(p patch) {
	wanted := p.target.Lookup("name")
	var names []string
	for _, object := range j.ours {
		if p.targets("kind", object.ID().Kind) {
			names = append(names, object.Generated.Name)
		}
	}
	wasGenerated := func(render *model.Build) bool {
		return slices.ContainsFunc(render.Objects, func(o *model.Object) bool { return o.Name == wanted })
	}
	if wanted != "" && hints.Nearest(wanted, names) != "" && !slices.ContainsFunc(j.Renders, wasGenerated) {
		j.log.Warnf(p.target.Locate("name"), "this patch applies to nothing, as no object is named %q", wanted).
			Hint(hints.Suggest(wanted, names))
	}
}

// checkNothingDropped refuses a strategic merge of which a part is missing from every one of its targets.
func (j *judgement) checkNothingDropped(p patch, targets []Object) {
	var dropped *document.Node
	for _, object := range targets {
		removes := func(other patch) bool { return other.mayApplyTo(object) && other.mayRemove() }
		dropped = missingPart(j.kinds.Of(object.ID()).SpecType(), p.body.Get("spec"), object.Get("spec"))
		if dropped == nil || slices.ContainsFunc(j.patches, removes) {
			return
		}
	}
	j.log.Errorf(lineOf(dropped.Pos), "kustomize has dropped this part of the patch from %s", targets[0].ID()).
		Hint("it finds an item of a list by all its keys, so give a port its protocol, " +
			"and a spread constraint its whenUnsatisfiable")
}

// mayRemove reports whether the patch can take away what another has added.
func (p patch) mayRemove() bool {
	removes := false
	visitPaths(p.body, nil, func(path []string, leaf *document.Node) {
		directive := len(path) > 0 && strings.HasPrefix(path[len(path)-1], "$")
		removes = removes || directive || leaf.Absent()
	})
	for _, operation := range p.body.Elements() {
		removes = removes || !operation.Get("value").IsScalar()
	}
	return removes
}

// missingPart returns a value of a patch for which the final object has no field at all, or nil.
// Another value is no loss, since a later patch may have set it.
func missingPart(t *shape.Type, written *document.Node, final any) *document.Node {
	switch {
	case t == nil || written.Absent():
		return nil
	case final == nil && written.IsScalar():
		return written
	}
	fields, _ := final.(map[string]any)
	for _, field := range written.Entries() {
		if missing := missingPart(cmp.Or(t.Field(field.Key), t.Elem), field.Value, fields[field.Key]); missing != nil {
			return missing
		}
	}
	if t.MergeKeys == nil { // a later patch may have replaced such a list
		return nil
	}
	items, _ := final.([]any)
	for _, item := range written.Elements() {
		key := apitypes.KeyOf(t, item)
		sameKey := func(other any) bool { return apitypes.KeyOf(t, document.FromValue(other, item.Pos)) == key }
		i := slices.IndexFunc(items, sameKey)
		if i < 0 && t.MergeKeys[0] == "name" { // kustomize may have changed that name, as with a prefix
			continue
		}
		if i < 0 {
			return item
		}
		if missing := missingPart(t.Elem, item, items[i]); missing != nil {
			return missing
		}
	}
	return nil
}

// checkAdditions warns of a JSON patch that adds a list or a map where there is one, and so replaces all of it.
func (j *judgement) checkAdditions(p patch, targets []Object) {
	for _, operation := range p.body.Items {
		if operation.Lookup("op") != "add" {
			continue
		}
		path := strings.Split(strings.TrimPrefix(operation.Lookup("path"), "/"), "/")
		if _, err := strconv.Atoi(path[len(path)-1]); err == nil { // that inserts an item
			continue
		}
		for i, step := range path {
			path[i] = strings.NewReplacer("~1", "/", "~0", "~").Replace(step)
		}
		for _, object := range targets {
			before := document.FromValue(map[string]any(object.Generated.Object()), j.At).Get(path...)
			if newType := operation.Lookup("value", "type"); newType != "" && newType != before.Lookup("type") {
				continue // the fields of the old type have to go, as when a strategy becomes Recreate
			}
			if lost := lostEntries(before, operation.Get("value")); len(lost) > 0 {
				j.log.Warnf(lineOf(operation.Pos), "in %s, this add replaces all of %s, and so removes %s",
					object.ID(), path[len(path)-1], strings.Join(lost, ", ")).
					Hint("add one entry, with its key or - at the end of the path; or say op: replace")
			}
		}
	}
}

// lostEntries returns the keys of a map, or the names in a list, that its replacement lacks.
func lostEntries(before, replacement *document.Node) []string {
	names := func(node *document.Node) []string {
		found := node.Keys()
		for _, item := range node.Elements() {
			if name := item.Lookup("name"); name != "" {
				found = append(found, name)
			}
		}
		return found
	}
	return slices.DeleteFunc(names(before), func(name string) bool { return slices.Contains(names(replacement), name) })
}
