package kinds

import (
	"reflect"

	corev1 "k8s.io/api/core/v1"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// knativeSuffix ends the name of each of Knative's groups. All their kinds report the condition Ready.
const knativeSuffix = ".knative.dev"

var knativeService = Type{"serving" + knativeSuffix, "Service"}

type knativeSpec struct {
	// Selector is no field of Knative's. Kustomize adds it, and checkNoSelector says so.
	Selector any `json:"selector,omitempty"`
	Traffic  any `json:"traffic,omitempty"`
	Template struct {
		Metadata any `json:"metadata,omitempty"`
		Spec     struct {
			corev1.PodSpec
			ContainerConcurrency        int64 `json:"containerConcurrency,omitempty"`
			TimeoutSeconds              int64 `json:"timeoutSeconds,omitempty"`
			ResponseStartTimeoutSeconds int64 `json:"responseStartTimeoutSeconds,omitempty"`
			IdleTimeoutSeconds          int64 `json:"idleTimeoutSeconds,omitempty"`
		} `json:"spec,omitzero"`
	} `json:"template,omitzero"`
}

func knative() []group {
	const eventing = "Knative Eventing"
	service := Kind{
		Kind:         knativeService.Kind,
		Name:         NameRule{MaxLength: manifest.LabelLimit, Host: true},
		Pods:         Pods{Template: "spec.template"},
		Spec:         reflect.TypeFor[knativeSpec](),
		Creates:      []Created{{Kind: "Service"}},
		Opens:        publicService,
		CheckPatched: checkNoSelector,
	}
	mapping := Kind{
		Kind:       "DomainMapping",
		Name:       NameRule{Fixed: "its name is the host of a route"},
		Routes:     &Routes{Hosts: "metadata.name", Backends: "spec.ref.name", Safeguards: []Path{"spec.tls"}},
		References: []Reference{{Path: "spec.ref.name", Renamed: []Type{knativeService}}},
	}
	claim := Kind{
		Kind:       "ClusterDomainClaim",
		Scope:      clusterScope,
		Name:       mapping.Name,
		Required:   []Path{"spec.namespace"},
		Grantee:    "spec.namespace",
		Statusless: true,
	}
	sinkBinding := Kind{
		Kind: "SinkBinding",
		References: []Reference{
			{Path: "spec.subject.name", Renamed: []Type{{"apps", "Deployment"}, {"apps", "StatefulSet"}, rollout}},
		},
	}
	return []group{
		{name: knativeService.Group, operator: "Knative Serving", kinds: []Kind{service, mapping}},
		{name: "networking.internal" + knativeSuffix, operator: "Knative Serving", kinds: []Kind{claim}},
		{name: "sources" + knativeSuffix, operator: eventing, kinds: []Kind{sinkBinding}},
		{name: "eventing" + knativeSuffix, operator: eventing},
	}
}

func publicService(service manifest.Object) []Grant {
	if service.Text("metadata", "labels", "networking.knative.dev/visibility") == "cluster-local" {
		return nil
	}
	return []Grant{{What: "the Knative Service " + service.ID().Name + " is public"}}
}

func checkNoSelector(service manifest.Object) []Fault {
	if service.Get("spec", "selector") == nil {
		return nil
	}
	return []Fault{{
		Message: "kustomize took the Knative " + service.ID().String() +
			" for a plain one and gave it a selector, which only a lenient apply drops",
		Hint: "add labels without includeSelectors",
	}}
}
