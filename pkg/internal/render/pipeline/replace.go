package pipeline

import (
	"bytes"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
)

// withoutReplaced keeps the last of the objects that provisioners have made under one identity, as score-k8s does.
// That is how forty topics come to share one broker.
func withoutReplaced(objects []*model.Object, log *diaglog.Log) []*model.Object {
	last := map[manifest.ID]*model.Object{}
	for _, object := range objects {
		if kept := last[object.ID]; object.Turn > 0 && (kept == nil || kept.Turn <= object.Turn) {
			last[object.ID] = object
		}
	}
	return slices.DeleteFunc(objects, func(object *model.Object) bool {
		kept := last[object.ID]
		if object.Turn == 0 || kept == object {
			return false
		}
		// Only provisioners that share state have different turns, and those mean to build on each other.
		if kept.Turn == object.Turn && !bytes.Equal(content(kept), content(object)) {
			log.Warnf(object.At, "the %s of %s is replaced by a different one of that name", object.ID, object.Subject).
				Hint("the other is for " + kept.Subject + " at " + kept.At.String())
		}
		if object.Wave < kept.Wave {
			kept.MoveToWaveOf(object)
		}
		return true
	})
}

func content(object *model.Object) []byte {
	fields := object.Object()
	delete(fields, "metadata")
	return fields.YAML()
}
