package verify

import (
	"fmt"
	"slices"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// Unresolved says why a reference does not resolve, or returns "" if it does.
func (s Set) Unresolved(target kinds.Target) string {
	maker := s.makers[target.ID]
	if maker == nil {
		return fmt.Sprintf("it refers to %s, which nothing makes", target.ID)
	}
	portsAreKnown := maker.ID == target.ID // those of a Service that an operator makes are not
	if target.Port != "" && portsAreKnown && !slices.Contains(maker.Ports, target.Port) {
		return fmt.Sprintf("it refers to port %s of %s, which has no such port", target.Port, target.ID)
	}
	return ""
}

// CheckReferences refuses a reference to something that the set lacks.
func (s Set) CheckReferences() diag.List {
	var log diaglog.Log
	for _, object := range s.objects {
		for _, target := range object.Needs {
			if problem := s.Unresolved(target); problem != "" && object.MustResolve(target) {
				log.Errorf(object.At, "%s: %s", describe(object.ID, object.Subject), problem).Hint(ExternalHint(target))
			}
		}
	}
	return log.List()
}

// ExternalHint says how to declare that a reference leads outside the render.
func ExternalHint(target kinds.Target) string {
	return fmt.Sprintf("if it is made elsewhere, list %s in the object's annotation %s",
		target.Ref(), manifest.ExternalAnnotation)
}
