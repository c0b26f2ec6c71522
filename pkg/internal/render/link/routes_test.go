package link_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/test/staged"
)

func routed(name, params string) staged.Workload {
	route := "front: {type: route, params: {host: shop.example.com, " + params + "}}"
	return staged.Workload{Name: name, Ports: staged.HTTP, Resources: route}
}

func TestTheFirstRouteWithTLSOwnsTheCertificate(t *testing.T) {
	linked, _ := staged.Link(t, staged.Only("web"),
		routed("web", "path: /, tls: true"), routed("cart", "path: /cart, tls: true"), routed("api", "path: /api"))
	front := linked.Workloads[2].Routes["front"]
	assert.Equal(t, provider.Route{Host: "shop.example.com", Path: "/", TLS: true}, front.Route)
	assert.Equal(t, provider.Owner{Workload: "cart", Key: "front"}, front.Owner)
	assert.Equal(t, front.Owner, front.NamespaceOwner)
}

func TestEachNamespaceOfAHostHasAnOwner(t *testing.T) {
	api := routed("api", "path: /api, tls: true")
	api.Platform = "namespace: a"
	web := routed("web", "path: /, tls: true")
	web.Platform = "namespace: b"
	linked, _ := staged.Link(t, api, web)
	front := linked.Workloads[1].Routes["front"]
	assert.Equal(t, provider.Owner{Workload: "api", Namespace: "a", Key: "front"}, front.Owner)
	assert.Equal(t, provider.Owner{Workload: "web", Namespace: "b", Key: "front"}, front.NamespaceOwner)
}

func TestAClashOfRoutesIsShownAtTheRenderedWorkload(t *testing.T) {
	for i, only := range []staged.Only{"api", "web"} {
		linked, _ := staged.Link(t, only, routed("api", "path: /cart"), routed("web", "path: /cart/"))
		staged.AssertProblems(t, linked.Workloads[i].Problems, "two routes lead from shop.example.com/cart")
	}
}

func TestAHostHasOneGateway(t *testing.T) {
	web := routed("web", "path: /")
	web.Platform = "profile: knative, namespace: shop"
	linked, _ := staged.Link(t, routed("api", "path: /api"), web)
	staged.AssertProblems(t, linked.Workloads[1].Problems, "through different gateways")
}
