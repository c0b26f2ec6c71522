package kinds

import (
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	policyv1 "k8s.io/api/policy/v1"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// RBACGroup is the group of roles and their bindings, whose names may have colons, as in system:auth.
const RBACGroup = "rbac.authorization.k8s.io"

func kubernetes() []group {
	groups := []group{
		{name: "", kinds: coreKinds()},
		{name: "apps", kinds: appsKinds()},
		{name: "batch", kinds: batchKinds()},
		{name: "autoscaling", kinds: []Kind{autoscaler()}},
		{name: "policy", kinds: []Kind{disruptionBudget()}},
		{name: "networking.k8s.io", kinds: networkingKinds()},
		{name: RBACGroup, kinds: rbacKinds()},
		{name: "storage.k8s.io", kinds: clusterScoped("StorageClass")},
		{name: "scheduling.k8s.io", kinds: clusterScoped("PriorityClass")},
		{name: "apiextensions.k8s.io", kinds: []Kind{
			{
				Kind: "CustomResourceDefinition", Scope: clusterScope,
				Data: &Data{Holds: "kind with all its objects", NeedsNoBackup: true},
			},
		}},
		{name: "admissionregistration.k8s.io", kinds: clusterScoped(
			"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration",
			"ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding",
		)},
	}
	for i := range groups {
		groups[i].native = true
	}
	return groups
}

// clusterScoped describes kinds of which we only know that they have no namespace.
func clusterScoped(names ...string) []Kind {
	kinds := make([]Kind, len(names))
	for i, name := range names {
		kinds[i] = Kind{Kind: name, Scope: clusterScope}
	}
	return kinds
}

func autoscaler() Kind {
	return Kind{
		Kind:       "HorizontalPodAutoscaler",
		Schema:     schemaOf[autoscalingv2.HorizontalPodAutoscaler]("autoscaling/v2"),
		Autoscaler: true,
		Pending:    []State{{Condition: "AbleToScale", Is: "False"}},
		References: []Reference{{Path: "spec.scaleTargetRef.name", Renamed: []Type{rollout}}},
	}
}

func disruptionBudget() Kind {
	return Kind{
		Kind:   "PodDisruptionBudget",
		Schema: schemaOf[policyv1.PodDisruptionBudget]("policy/v1"),
		Check: func(o manifest.Object) []Fault {
			unavailable := o.Get("spec", "maxUnavailable")
			if unavailable == int64(0) || unavailable == "0%" || o.Get("spec", "minAvailable") == "100%" {
				return []Fault{{Message: "it allows no disruption, so it would block every drain"}}
			}
			return nil
		},
	}
}
