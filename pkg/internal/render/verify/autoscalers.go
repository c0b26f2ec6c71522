package verify

import (
	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
)

// CheckAutoscalers refuses two things that scale one workload, since each would undo the other's work.
// A fixed number of replicas is one of them: every sync sets it again.
func (s Set) CheckAutoscalers() diag.List {
	var log diaglog.Log
	scalers := map[manifest.ID]*model.Object{}
	for _, object := range s.objects {
		if !object.Autoscaler || len(object.Needs) == 0 {
			continue
		}
		scaled := object.Needs[0].ID
		if other := scalers[scaled]; other != nil {
			log.Errorf(object.At, "%s is scaled by both %s and %s", scaled, other.ID, object.ID).
				Hint("keep one: the option scaling.external leaves out ours, and scaling.triggers has ours use KEDA")
		}
		scalers[scaled] = object
		if target := s.makers[scaled]; target != nil && target.HasReplicas && !target.Foreign {
			log.Errorf(object.At, "%s has replicas, although %s scales it", target.ID, object.ID).
				Hint("remove replicas, and change the option scaling instead; " +
					"for an autoscaler of your own, to external")
		}
	}
	return log.List()
}
