package verify

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
)

// Set is objects that are applied together.
type Set struct {
	objects []*model.Object
	// makers has each object under its own identity, and under those of what its operator makes.
	makers map[manifest.ID]*model.Object
}

// NewSet sorts the objects, and refuses two different ones with one identity.
func NewSet(objects []*model.Object) (Set, diag.List) {
	sorted := slices.Clone(objects)
	slices.SortStableFunc(sorted, func(a, b *model.Object) int {
		return cmp.Or(a.Compare(b.ID), cmp.Compare(a.Wave, b.Wave)) // of two copies, the one that is needed first stays
	})
	var log diaglog.Log
	set := Set{makers: make(map[manifest.ID]*model.Object, len(objects))}
	for _, object := range sorted {
		if set.has(object) {
			continue
		}
		set.objects = append(set.objects, object)
		for _, id := range identities(object) {
			if first := set.makers[id]; first != nil {
				refuseTwice(id, first, object, &log)
			}
			set.makers[id] = object
		}
	}
	return set, log.List()
}

// checkApartFrom refuses an object that another render makes too.
func (s Set) checkApartFrom(others []*model.Object) diag.List {
	var log diaglog.Log
	for _, other := range others {
		for _, id := range identities(other) {
			if ours := s.makers[id]; ours != nil && !s.has(other) {
				refuseTwice(id, other, ours, &log)
			}
		}
	}
	return log.List()
}

// has reports whether the set has this very object, as when a team's add-on makes it for each workload.
// Two private resources never count as one, even if they are equal: they would share data by accident.
func (s Set) has(object *model.Object) bool {
	first := s.makers[object.ID]
	return first != nil && first.Custom && !first.Private && sameButForWave(first, object)
}

func sameButForWave(a, b *model.Object) bool {
	if a.Wave == b.Wave {
		return bytes.Equal(a.YAML, b.YAML)
	}
	inOneWave := func(object *model.Object) []byte {
		fields := object.Object()
		fields.Annotate(manifest.SyncWaveAnnotation, "0")
		return fields.YAML()
	}
	return bytes.Equal(inOneWave(a), inOneWave(b))
}

func identities(object *model.Object) []manifest.ID {
	return append([]manifest.ID{object.ID}, object.Makes...)
}

func refuseTwice(id manifest.ID, first, second *model.Object, log *diaglog.Log) {
	log.Errorf(second.At, "%s would be made twice: for %s, and for %s", id, owner(first), owner(second)).
		Hint("the first is at " + first.At.String() + "; rename one of the two")
}

func owner(object *model.Object) string {
	if object.Private {
		return fmt.Sprintf("%s of workload %q", object.Subject, object.Workload)
	}
	return object.Subject
}
