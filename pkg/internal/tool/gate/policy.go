package gate

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// isolates reports whether the policy denies the pods all inbound traffic that no policy admits.
func (p Policy) isolates(pods *Pods) bool {
	types := p.Spec.PolicyTypes
	isInbound := len(types) == 0 || slices.Contains(types, networkingv1.PolicyTypeIngress)
	return isInbound && p.Namespace == pods.Namespace && selects(&p.Spec.PodSelector, pods.Labels)
}

// mayAdmit reports whether the policy lets a caller reach one of the target's ports. What only the cluster
// knows, such as a pod's address or a namespace's labels, counts in the caller's favour.
func (p Policy) mayAdmit(caller *Pods, target Workload) bool {
	if !p.isolates(target.Pods) {
		return false
	}
	isCaller := func(peer networkingv1.NetworkPolicyPeer) bool { return p.mayMean(peer, caller) }
	isServed := func(port networkingv1.NetworkPolicyPort) bool { return covers(port, target.Ports) }
	return slices.ContainsFunc(p.Spec.Ingress, func(rule networkingv1.NetworkPolicyIngressRule) bool {
		return emptyOrAny(rule.From, isCaller) && emptyOrAny(rule.Ports, isServed)
	})
}

// emptyOrAny is how Kubernetes reads the lists of a rule.
func emptyOrAny[T any](items []T, matches func(T) bool) bool {
	return len(items) == 0 || slices.ContainsFunc(items, matches)
}

func (p Policy) mayMean(peer networkingv1.NetworkPolicyPeer, pods *Pods) bool {
	switch {
	case peer.PodSelector != nil && !selects(peer.PodSelector, pods.Labels):
		return false
	case peer.IPBlock != nil || pods.Namespace == "":
		return true
	case peer.NamespaceSelector == nil:
		return pods.Namespace == p.Namespace
	}
	return selects(byNameAlone(peer.NamespaceSelector), map[string]string{corev1.LabelMetadataName: pods.Namespace})
}

// byNameAlone returns what a selector of namespaces asks of their name.
func byNameAlone(selector *metav1.LabelSelector) *metav1.LabelSelector {
	kept := &metav1.LabelSelector{}
	if name, asked := selector.MatchLabels[corev1.LabelMetadataName]; asked {
		kept.MatchLabels = map[string]string{corev1.LabelMetadataName: name}
	}
	for _, requirement := range selector.MatchExpressions {
		if requirement.Key == corev1.LabelMetadataName {
			kept.MatchExpressions = append(kept.MatchExpressions, requirement)
		}
	}
	return kept
}

func selects(written *metav1.LabelSelector, set map[string]string) bool {
	selector, err := metav1.LabelSelectorAsSelector(written)
	return err == nil && selector.Matches(labels.Set(set))
}

func covers(allowed networkingv1.NetworkPolicyPort, served []score.NamedPort) bool {
	if allowed.Port == nil || allowed.Port.Type == intstr.String {
		return true
	}
	first := allowed.Port.IntVal
	last := first
	if allowed.EndPort != nil {
		last = *allowed.EndPort
	}
	return slices.ContainsFunc(served, func(port score.NamedPort) bool {
		return int(first) <= port.TargetPort && port.TargetPort <= int(last)
	})
}
