package load

import (
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/engine/admission"
	"github.com/score-krm/score-krm/pkg/internal/kube/crd"
)

// namesPolicies reports whether some Environment has policies, which may read objects of any kind.
func namesPolicies(environments []*document.Node) bool {
	return slices.ContainsFunc(environments, func(root *document.Node) bool {
		return len(root.Get("spec", "policies").Elements()) > 0
	})
}

// isClusterRule reports whether a document says what a cluster accepts: a definition, a policy or its binding.
// The kind of a binding starts with that of a policy.
func isClusterRule(root *document.Node) bool {
	return crd.Is(root) || strings.HasPrefix(root.Lookup("kind"), admission.PolicyKind)
}
