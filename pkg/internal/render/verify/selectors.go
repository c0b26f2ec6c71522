package verify

import (
	"slices"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
)

// carriersByLabel has, for each label, the objects whose pods carry it.
type carriersByLabel map[model.Label][]*model.Object

// CheckSelectors refuses a selector that picks another owner's pods, and one that picks none.
func (s Set) CheckSelectors() diag.List {
	carriers := carriersByLabel{}
	for _, object := range s.objects {
		for _, label := range object.PodLabels {
			if !object.Foreign {
				carriers[label] = append(carriers[label], object)
			}
		}
	}
	var log diaglog.Log
	for _, object := range s.objects {
		// A team's own Service may lead to another workload's pods on purpose, or to pods that we do not make.
		maySelectAnyPods := object.Foreign || (object.Custom && object.Kind == "Service")
		if len(object.Selector) == 0 || maySelectAnyPods {
			continue
		}
		selected, stranger := selectPods(object, carriers)
		if stranger != nil {
			log.Errorf(object.At, "%s also selects the pods of %s",
				describe(object.ID, object.Subject), describe(stranger.ID, stranger.Subject)).
				Hint("give each a workload name, a namespace or a selector of its own")
		} else if !selected {
			log.Errorf(object.At, "%s selects no pods", describe(object.ID, object.Subject)).
				Hint("if an overlay adds labels to selectors, " +
					"list the output of `score-krm schema name-references` under configurations")
		}
	}
	return log.List()
}

// selectPods reports whether the object selects any pods, and returns the first other owner among them.
func selectPods(object *model.Object, carriers carriersByLabel) (selected bool, stranger *model.Object) {
	// Starting from the rarest label keeps this linear when thousands of pods share another.
	rarest := slices.MinFunc(object.Selector, func(a, b model.Label) int { return len(carriers[a]) - len(carriers[b]) })
	for _, other := range carriers[rarest] {
		lacks := func(label model.Label) bool { return !slices.Contains(other.PodLabels, label) }
		if slices.ContainsFunc(object.Selector, lacks) {
			continue
		}
		// An overlay that uses one base twice makes two objects with the same origin.
		isCopy := other != object && other.Kind == object.Kind && other.Step == object.Step
		hasOtherOwner := other.Subject != object.Subject || other.Workload != object.Workload
		// Provisioners share objects between resources: each topic's Job has the labels of their one broker.
		areProvisioned := object.Turn > 0 && other.Turn > 0
		if isCopy || (hasOtherOwner && !areProvisioned) {
			return true, other
		}
		selected = true
	}
	return selected, nil
}
