package publish

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/engine/kro"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// claims lists what the controller must be allowed to do in a consumer's workspace: first the types that it writes,
// and then those that it only reads. includeWhen is not looked at, since a claim is for all instances.
func (p *publisher) claims(api kro.API) []any {
	written := map[resource]diag.Position{}
	read := map[resource]diag.Position{}
	for _, step := range api.Resources {
		if cmp.Or(step.Target, provider.ConsumerTarget) != provider.ConsumerTarget {
			continue
		}
		object := cmp.Or(step.Template, step.ExternalRef)
		t, known := p.typeOf(step.ID, object)
		if !known || t == api.Type() {
			continue
		}
		used := written
		if step.Template == nil {
			used = read
		}
		r := p.resourceOf(t)
		used[r] = cmp.Or(used[r], object.Locate("kind"))
	}
	for r := range written {
		delete(read, r) // kcp refuses two claims of one type
	}
	return slices.Concat(
		p.claimAll(written, "get", "list", "watch", "create", "update", "patch", "delete"),
		p.claimAll(read, "get", "list", "watch"))
}

// typeOf returns the type of a template or an externalRef, if it is written out.
func (p *publisher) typeOf(id string, object *document.Node) (t kinds.Type, known bool) {
	for _, name := range []string{"apiVersion", "kind"} {
		if text := object.Lookup(name); text == "" || strings.Contains(text, "${") {
			p.log.Errorf(object.Locate(name),
				"resource %q needs its %s as plain text, so that its type can be claimed", id, name)
			return t, false
		}
	}
	return kinds.Type{Group: manifest.GroupOf(object.Lookup("apiVersion")), Kind: object.Lookup("kind")}, true
}

func (p *publisher) claimAll(used map[resource]diag.Position, verbs ...string) []any {
	inOrder := slices.SortedFunc(maps.Keys(used), func(a, b resource) int {
		return cmp.Or(cmp.Compare(a.group, b.group), cmp.Compare(a.plural, b.plural))
	})
	var claims []any
	for _, r := range inOrder {
		claim := map[string]any{"group": r.group, "resource": r.plural, "verbs": manifest.TextList(verbs)}
		if hash := p.identityOf(r, used[r]); hash != "" {
			claim["identityHash"] = hash
		}
		claims = append(claims, claim)
	}
	return claims
}

// boundResource is one entry of an APIBinding's status.
type boundResource struct {
	resource
	identityHash string
	at           diag.Position
}

func boundResources(objects []*document.Node) []boundResource {
	var bound []boundResource
	for _, root := range objects {
		if root.Lookup("kind") != "APIBinding" || manifest.GroupOf(root.Lookup("apiVersion")) != kcpGroup {
			continue
		}
		for _, entry := range root.Get("status", "boundResources").Elements() {
			if hash := entry.Lookup("schema", "identityHash"); hash != "" {
				r := resource{entry.Lookup("group"), entry.Lookup("resource")}
				bound = append(bound, boundResource{r, hash, entry.Locate("schema", "identityHash")})
			}
		}
	}
	return bound
}

// identityOf returns the hash that tells one provider's type from another's of the same name.
// Kcp draws the key behind it at random, so only an APIBinding can say it. Kcp's own types have none.
func (p *publisher) identityOf(r resource, usedAt diag.Position) string {
	var found boundResource
	var sameGroup []string
	for _, bound := range p.bound {
		if bound.group != r.group {
			continue
		}
		switch {
		case bound.plural != r.plural:
			sameGroup = append(sameGroup, bound.plural)
		case found.identityHash == "":
			found = bound
		case found.identityHash != bound.identityHash:
			p.log.Errorf(bound.at, "two APIBindings give %s different identity hashes", r).
				Hint("the other is at " + found.at.String() + "; give only those of the provider's workspace")
		}
	}
	if found.identityHash != "" || isBuiltIn(r) {
		return found.identityHash
	}
	hint := "bind its APIExport in the provider's workspace, and add that binding to the inputs, status included: " +
		"kubectl get apibindings -o yaml > bindings.yaml"
	if nearest := hints.Nearest(r.plural, sameGroup); nearest != "" {
		hint += "\nif its plural is " + nearest + ", add its CRD to the inputs"
	}
	p.log.Errorf(usedAt, "the claim of %s needs an identity hash, and no APIBinding among the inputs has one", r).
		Hint(hint)
	return ""
}

// isBuiltIn reports whether every workspace has the type. Much of Kubernetes, such as Services, is not in kcp.
func isBuiltIn(r resource) bool {
	plurals := map[string]string{
		"":                          "configmaps events namespaces resourcequotas secrets serviceaccounts",
		"apiextensions.k8s.io":      "customresourcedefinitions",
		"authentication.k8s.io":     "tokenreviews",
		"authorization.k8s.io":      "localsubjectaccessreviews subjectaccessreviews",
		"certificates.k8s.io":       "certificatesigningrequests",
		"coordination.k8s.io":       "leases",
		"core.kcp.io":               "logicalclusters",
		"events.k8s.io":             "events",
		"rbac.authorization.k8s.io": "clusterrolebindings clusterroles rolebindings roles",
		"admissionregistration.k8s.io": "mutatingadmissionpolicies mutatingadmissionpolicybindings " +
			"mutatingwebhookconfigurations validatingadmissionpolicies validatingadmissionpolicybindings " +
			"validatingwebhookconfigurations",
	}
	return r.group == kcpGroup || slices.Contains(strings.Fields(plurals[r.group]), r.plural)
}
