package resolve

import (
	"cmp"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// sharedState is what score-k8s's provisioners pass on from one resource to the next.
type sharedState struct {
	node *document.Node
	// turns counts the resources that have had it.
	turns int
}

// evaluateInTurn evaluates the resources that share state, one after another: in order of type, class and id,
// but each after those that its params read. Context takes part, so that only changes no value.
func evaluateInTurn(users []*user) {
	var sharing, sharingObjects []*evaluation
	state := &sharedState{}
	seen := map[*evaluation]bool{}
	for _, u := range users {
		if len(u.env.Catalog.Provisioners()) == 0 {
			return
		}
		for _, key := range manifest.Keys(u.needs) {
			e := u.needs[key]
			if !u.Usable || e.Provider == nil || seen[e] {
				continue
			}
			seen[e] = true
			if e.Provider.Info().SharesState && e.sharedState == nil {
				e.sharedState = state
				sharing = append(sharing, e)
			}
			if e.Provider.Info().SharesObjects {
				sharingObjects = append(sharingObjects, e)
			}
		}
	}
	slices.SortStableFunc(sharing, func(a, b *evaluation) int { return cmp.Compare(a.uid(), b.uid()) })
	for _, e := range sharing {
		e.evaluate(nil)
	}
	checkOneRender(sharingObjects)
}

// uid is score-k8s's name for the resource.
func (e *evaluation) uid() string {
	first := e.declarations[0]
	return e.Type + "." + e.Class + "#" + cmp.Or(e.ID, first.Name+"."+first.key)
}

// checkOneRender refuses to split between renders the resources whose objects are in part the same ones.
func checkOneRender(sharing []*evaluation) {
	type group struct{ provider, namespace string }
	groupOf := func(e *evaluation) group { return group{e.Provider.Info().Name, e.lead().Namespace} }
	leftOut := map[group]string{}
	for _, e := range sharing {
		if e.lead().role != Rendered {
			leftOut[groupOf(e)] = e.lead().Name
		}
	}
	for _, e := range sharing {
		if other := leftOut[groupOf(e)]; other != "" && e.lead().role == Rendered {
			e.log.Errorf(e.lead().at(), "only leaves out %q, for which the provisioner %s may make the same objects",
				other, e.Provider.Info().Name).
				Hint("its manifests read .Shared or have a fixed name, so render all its users in a namespace together")
		}
	}
}
