package kinds

import (
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

var virtualService = Type{"networking.istio.io", "VirtualService"}

func istioNetworking() []group {
	// Only the VirtualService of a canary is known to name Services of its own render. Others may lead anywhere.
	kind := Kind{
		Kind:     virtualService.Kind,
		Operator: "Istio",
		References: []Reference{
			{Path: "spec.hosts", Kind: "Service", Only: isOfCanary},
			{Path: "spec.http.route.destination.host", Kind: "Service", Ports: []Path{"port.number"}, Only: isOfCanary},
		},
	}
	return []group{{name: virtualService.Group, kinds: []Kind{kind}}}
}

// isOfCanary reports whether an object has the label that our canaries and their routes get.
func isOfCanary(o manifest.Object) bool {
	return o.Text("metadata", "labels", "score-krm.dev/canary") == "true"
}
