package diff

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/pattern"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// pair is one object on both sides. A side that lacks it is nil.
type pair struct {
	id            manifest.ID
	kind          *kinds.Kind
	before, after manifest.Object
	// movedTo is the object's new namespace, if all objects have moved.
	movedTo string
}

// changes reports whether a field differs between the sides.
func (p *pair) changes(field kinds.Path) bool {
	return !reflect.DeepEqual(field.All(p.before), field.All(p.after))
}

// contentHash is the suffix that kustomize gives to a generated ConfigMap's name.
var contentHash = pattern.Lazy(`-[2456789bcdfghkmt]{10}$`)

// withoutHash lets a ConfigMap with a new hash count as changed, and not as another object.
func withoutHash(id manifest.ID) manifest.ID {
	if id.Kind == "ConfigMap" {
		id.Name = contentHash().ReplaceAllString(id.Name, "")
	}
	return id
}

func pairUp(before, after []manifest.Object, known *kinds.Set) []*pair {
	after, movedTo := undoMove(before, after)
	byID := map[manifest.ID]*pair{}
	pairOf := func(id manifest.ID) *pair {
		if byID[id] == nil {
			byID[id] = &pair{id: id, kind: known.Of(id)}
		}
		return byID[id]
	}
	for _, object := range before {
		p := pairOf(withoutHash(object.ID()))
		if p.before != nil { // two names differ only in their hash
			p = pairOf(object.ID())
		}
		p.before = object
	}
	for _, object := range after {
		p := pairOf(withoutHash(object.ID()))
		if p.after != nil {
			p = pairOf(object.ID())
		}
		p.after = object
		if p.before != nil && p.id.Namespace != "" {
			p.movedTo = movedTo
		}
	}
	return slices.SortedFunc(maps.Values(byID), func(a, b *pair) int { return a.id.Compare(b.id) })
}

// undoMove lets two overlays, such as staging and prod, be compared field by field.
// If each side has one namespace and they differ, it returns after as if it were in before's.
func undoMove(before, after []manifest.Object) (moved []manifest.Object, movedTo string) {
	from := onlyNamespace(before)
	to := onlyNamespace(after)
	if from == "" || to == "" || from == to {
		return after, ""
	}
	for _, object := range after {
		if object.ID().Namespace != "" {
			object = maps.Clone(object)
			object.Set(from, "metadata", "namespace")
		}
		moved = append(moved, object)
	}
	return moved, to
}

// onlyNamespace returns "" if the objects are in several namespaces.
func onlyNamespace(objects []manifest.Object) string {
	namespace := ""
	for _, object := range objects {
		own := object.ID().Namespace
		namespace = cmp.Or(namespace, own)
		if own != "" && own != namespace {
			return ""
		}
	}
	return namespace
}
