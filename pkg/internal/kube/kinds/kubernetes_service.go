package kinds

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

func service() Kind {
	// An address that is left out is kept, so only naming another one is a change.
	namesAddress := func(_, after manifest.Object) bool { return after.Text("spec", "clusterIP") != "" }
	staysBalancer := func(before, after manifest.Object) bool {
		return before.Text("spec", "type") == "LoadBalancer" && after.Text("spec", "type") == "LoadBalancer"
	}
	return Kind{
		Kind:         "Service",
		Schema:       schemaOf[corev1.Service]("v1"),
		Name:         NameRule{MaxLength: manifest.LabelLimit, Host: true},
		Selects:      "spec.selector",
		Ports:        servicePorts,
		Opens:        publicPorts,
		Check:        func(o manifest.Object) []Fault { return Repeated(o.Maps("spec", "ports"), "name", "port") },
		CheckPatched: checkNodePorts,
		Immutable: []Immutable{
			{Path: "spec.clusterIP", When: namesAddress},
			{Path: "spec.loadBalancerClass", When: staysBalancer},
		},
	}
}

func checkNodePorts(service manifest.Object) []Fault {
	var faults []Fault
	for _, port := range service.Maps("spec", "ports") {
		if number, _ := port.Int("nodePort"); number != 0 && (number < 30000 || number > 32767) {
			message := fmt.Sprintf("%s: most clusters only allow a nodePort from 30000 to 32767", service.ID())
			faults = append(faults, Fault{Message: message})
		}
	}
	return faults
}

func servicePorts(service manifest.Object) []string {
	var ports []string
	for _, port := range service.Maps("spec", "ports") {
		ports = append(ports, port.Text("name"), fmt.Sprint(port.Get("port")))
	}
	return ports
}

func publicPorts(service manifest.Object) []Grant {
	// These go from the widest to the narrowest: a load balancer has a node port too.
	places := []string{"a LoadBalancer", "an internal LoadBalancer", "a NodePort"}
	place := slices.Index(places, "a "+service.Text("spec", "type"))
	if place == 0 && isInternal(service) {
		place = 1
	}
	var open []Grant
	for _, port := range service.Maps("spec", "ports") {
		subject := fmt.Sprintf("port %v of %s is on ", port.Get("port"), service.ID().Name)
		if place >= 0 {
			grant := Grant{What: subject + places[place]}
			for _, wider := range places[:place] {
				grant.PartOf = append(grant.PartOf, subject+wider)
			}
			open = append(open, grant)
		}
		for _, address := range service.Texts("spec", "externalIPs") {
			open = append(open, Grant{What: subject + address})
		}
	}
	return open
}

// isInternal reads the annotations by which the clouds keep a load balancer off the internet,
// such as aws-load-balancer-scheme: internal and azure-load-balancer-internal: "true".
func isInternal(service manifest.Object) bool {
	for name, text := range annotationsByName(service) {
		saysSo := strings.EqualFold(text, "internal") || (strings.Contains(name, "internal") && text == "true")
		if saysSo && strings.Contains(name, "load-balancer") {
			return true
		}
	}
	return false
}
