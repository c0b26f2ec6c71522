package admission

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// The operations by which an object gets into a cluster.
const (
	create = "CREATE"
	update = "UPDATE"
)

// compile returns the selector in Kubernetes' own form. One that is absent selects everything.
func (s *selector) compile() (labels.Selector, error) {
	if s == nil {
		return labels.Everything(), nil
	}
	converted := &metav1.LabelSelector{MatchLabels: s.MatchLabels}
	for _, r := range s.MatchExpressions {
		converted.MatchExpressions = append(converted.MatchExpressions, metav1.LabelSelectorRequirement{
			Key: r.Key, Operator: metav1.LabelSelectorOperator(r.Operator), Values: r.Values,
		})
	}
	return metav1.LabelSelectorAsSelector(converted)
}

func (s *selector) selects(object manifest.Object) bool {
	compiled, err := s.compile()
	return err == nil && compiled.Matches(labels.Set(object.TextsByKey("metadata", "labels")))
}

// keys lists the labels that the selector looks at.
func (s *selector) keys() []string {
	if s == nil {
		return nil
	}
	keys := manifest.Keys(s.MatchLabels)
	for _, r := range s.MatchExpressions {
		keys = append(keys, r.Key)
	}
	return keys
}

// check reports the selectors and operations that a server would refuse.
func (m matchResources) check(node *document.Node, log *diaglog.Log) {
	_, err := m.NamespaceSelector.compile()
	log.Fail(node.Locate("namespaceSelector"), err)
	_, err = m.ObjectSelector.compile()
	log.Fail(node.Locate("objectSelector"), err)
	rules := slices.Concat(node.Get("resourceRules").Elements(), node.Get("excludeResourceRules").Elements())
	for _, rule := range rules {
		checkChoices(rule.Get("operations"), []string{create, update, "DELETE", "CONNECT", "*"}, log)
	}
}

// checkChoices reports each item of a list that is not one of the choices.
func checkChoices(list *document.Node, choices []string, log *diaglog.Log) {
	for _, item := range list.Elements() {
		if !slices.Contains(choices, item.Text) {
			log.Errorf(item.Pos, "%q is not allowed here", item.Text).Hint(hints.Choices(item.Text, choices))
		}
	}
}

// covers reports whether some rule is about this operation on a whole object, and not on a subresource.
func (m matchResources) covers(operation string) bool {
	isWhole := func(resource string) bool { return !strings.Contains(strings.TrimSuffix(resource, "/*"), "/") }
	return slices.ContainsFunc(m.ResourceRules, func(r resourceRule) bool {
		return allows(r.Operations, operation) && slices.ContainsFunc(r.Resources, isWhole)
	})
}

// picks reports whether the rules and the object selector pick a request, in whichever version.
func (m matchResources) picks(r request) bool {
	matches := func(rule resourceRule) bool {
		return rule.matches(r) && (m.MatchPolicy != "Exact" || allows(rule.APIVersions, r.version))
	}
	if slices.ContainsFunc(m.ExcludeResourceRules, matches) {
		return false
	}
	included := len(m.ResourceRules) == 0 || slices.ContainsFunc(m.ResourceRules, matches)
	return included && m.ObjectSelector.selects(r.object)
}

// hasVersion reports whether a rule asks for the object in the version in which it is written.
func (m matchResources) hasVersion(r request) bool {
	return slices.ContainsFunc(m.ResourceRules, func(rule resourceRule) bool {
		return rule.matches(r) && allows(rule.APIVersions, r.version)
	})
}

// matches looks at all but the version.
func (rule resourceRule) matches(r request) bool {
	if (rule.Scope == "Cluster" && !r.clusterScoped) || (rule.Scope == "Namespaced" && r.clusterScoped) {
		return false
	}
	if len(rule.ResourceNames) > 0 && !slices.Contains(rule.ResourceNames, r.id.Name) {
		return false
	}
	isResource := func(written string) bool {
		written = strings.TrimSuffix(written, "/*") // any subresource, which includes none
		return written == "*" || written == r.resource
	}
	return allows(rule.Operations, r.operation) && allows(rule.APIGroups, r.id.Group) &&
		slices.ContainsFunc(rule.Resources, isResource)
}

// kindAsResource returns a resource that is written as the object's kind, such as Deployment for deployments, or "".
func (m matchResources) kindAsResource(r request) string {
	for _, rule := range m.ResourceRules {
		for _, written := range rule.Resources {
			isMeant := strings.EqualFold(written, r.id.Kind) || strings.EqualFold(written, r.resource)
			if isMeant && written != r.resource && allows(rule.APIGroups, r.id.Group) {
				return written
			}
		}
	}
	return ""
}

// looksInCoreGroup reports whether a rule looks for the object in the core group, where there is no such resource,
// and no other rule finds it. An operator's kind may share its name with a core one, as Knative's Service does.
func (m matchResources) looksInCoreGroup(r request) bool {
	isBuiltIn := !strings.Contains(r.id.Group, ".") || strings.HasSuffix(r.id.Group, ".k8s.io")
	misplaced := false
	for _, rule := range m.ResourceRules {
		if allows(rule.APIGroups, r.id.Group) && allows(rule.Resources, r.resource) {
			return false
		}
		if slices.Equal(rule.APIGroups, []string{""}) && slices.Contains(rule.Resources, r.resource) {
			misplaced = true
		}
	}
	return isBuiltIn && misplaced
}

func allows(list []string, item string) bool {
	return slices.Contains(list, "*") || slices.Contains(list, item)
}
