package importer

import (
	"cmp"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
)

// serviceLinks returns the variables that the kubelet makes for the Services among the originals,
// with each Service's name in place of its IP address. It returns none if the pod could not look up that name.
func (w *workload) serviceLinks() map[string]string {
	links := map[string]string{}
	spec := kinds.BuiltIn().PodTemplate(withoutDefaults(w.controller.Object)).Map("spec")
	hasDefaultDNS := spec["dnsPolicy"] == nil && spec["hostNetwork"] == nil
	hasClusterDNS := hasDefaultDNS || spec.Text("dnsPolicy") == string(corev1.DNSClusterFirstWithHostNet)
	if spec["enableServiceLinks"] == false || !hasClusterDNS {
		return links
	}
	for _, service := range w.nearby("Service") {
		isExternal := service.Text("spec", "type") == string(corev1.ServiceTypeExternalName)
		if !isExternal && service.Text("spec", "clusterIP") != corev1.ClusterIPNone {
			addLinks(links, service)
		}
	}
	return links
}

func addLinks(links map[string]string, service *original) {
	host := service.id.Name
	prefix := linkName(host)
	links[prefix+"_SERVICE_HOST"] = host
	for i, port := range service.Maps("spec", "ports") {
		number := fmt.Sprint(port["port"])
		protocol := cmp.Or(port.Text("protocol"), string(corev1.ProtocolTCP))
		url := strings.ToLower(protocol) + "://" + host + ":" + number
		if i == 0 {
			links[prefix+"_SERVICE_PORT"] = number
			links[prefix+"_PORT"] = url
		}
		if name := port.Text("name"); name != "" {
			links[prefix+"_SERVICE_PORT_"+linkName(name)] = number
		}
		ofPort := prefix + "_PORT_" + number + "_" + protocol
		links[ofPort] = url
		links[ofPort+"_PROTO"] = strings.ToLower(protocol)
		links[ofPort+"_PORT"] = number
		links[ofPort+"_ADDR"] = host
	}
}

func linkName(name string) string { return strings.ToUpper(strings.ReplaceAll(name, "-", "_")) }

// fromLink returns the Score text for a service link, and declares the call.
func (w *workload) fromLink(variable string) (text string, found bool) {
	text, found = w.serviceLinks()[variable]
	if !found {
		return "", false
	}
	w.links[variable] = text
	w.willChange(fmt.Sprintf("its variables get %s in place of $(%s)", text, variable))
	return w.literal(variable, text), true
}

// declareLinkedCalls declares the calls of a command that names service links. The kubelet still expands those.
func (w *workload) declareLinkedCalls(word string) {
	for _, piece := range splitReferences(word) {
		if serviceLink().MatchString(piece.variable) {
			w.declareCalls(piece.variable, w.serviceLinks()[piece.variable])
		}
	}
}
