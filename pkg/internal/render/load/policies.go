package load

import (
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/kube/crd"
)

// policyKind is also the start of the kind of a policy's binding.
const policyKind = "ValidatingAdmissionPolicy"

// namesPolicies reports whether some Environment has policies, which may read objects of any kind.
func namesPolicies(environments []*document.Node) bool {
	return slices.ContainsFunc(environments, func(root *document.Node) bool {
		return len(root.Get("spec", "policies").Elements()) > 0
	})
}

// isClusterRule reports whether a document says what a cluster accepts: a definition, a policy or its binding.
func isClusterRule(root *document.Node) bool {
	return crd.Is(root) || strings.HasPrefix(root.Lookup("kind"), policyKind)
}
