package kinds

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

func coreKinds() []Kind {
	return append(clusterScoped("Node"),
		volume(),
		Kind{Kind: "Pod", Schema: schemaOf[corev1.Pod]("v1"), Pods: Pods{Labels: "metadata.labels"}},
		Kind{Kind: "ResourceQuota", Schema: schemaOf[corev1.ResourceQuota]("v1")},
		Kind{Kind: "ServiceAccount", Schema: schemaOf[corev1.ServiceAccount]("v1"), Permits: cloudRoles},
		Kind{Kind: "ConfigMap", Schema: schemaOf[corev1.ConfigMap]("v1"), Check: checkSize, Immutable: content()},
		Kind{Kind: "Secret", Check: checkNoValues, Immutable: content()},
		Kind{
			Kind:       "Namespace",
			Scope:      clusterScope,
			Schema:     schemaOf[corev1.Namespace]("v1"),
			Name:       NameRule{MaxLength: manifest.LabelLimit},
			Data:       &Data{Holds: "namespace", NeedsNoBackup: true},
			Safeguards: namespaceSafeguards,
		},
		claim(),
		service(),
	)
}

func namespaceSafeguards(namespace manifest.Object) []string {
	labels := namespace.Map("metadata", "labels")
	var safeguards []string
	switch labels.Text("pod-security.kubernetes.io/enforce") {
	case "restricted":
		safeguards = []string{"the Pod Security Standard restricted", "the Pod Security Standard baseline"}
	case "baseline":
		safeguards = []string{"the Pod Security Standard baseline"}
	}
	hasSidecars := labels.Text("istio-injection") == "enabled" || labels.Text("istio.io/rev") != ""
	if hasSidecars || labels.Text("istio.io/dataplane-mode") == "ambient" {
		safeguards = append(safeguards, "the mesh, which enforces Istio's policies")
	}
	return safeguards
}

func volume() Kind {
	return Kind{
		Kind:      "PersistentVolume",
		Scope:     clusterScope,
		Data:      &Data{Holds: "volume", Sizes: []Path{"spec.capacity.storage"}},
		Immutable: []Immutable{{Path: "spec.csi.volumeHandle"}, {Path: "spec.nfs"}, {Path: "spec.local"}},
		Safeguards: func(o manifest.Object) []string {
			if o.Text("spec", "persistentVolumeReclaimPolicy") == "Delete" {
				return nil
			}
			return []string{"the keeping of its data when its claim is deleted"}
		},
	}
}

func checkSize(configMap manifest.Object) []Fault {
	size := 0
	for _, text := range configMap.TextsByKey("data") {
		size += len(text)
	}
	if size > corev1.MaxSecretSize {
		return []Fault{{Message: "it passes a ConfigMap's limit of 1 MiB"}}
	}
	return nil
}

func checkNoValues(secret manifest.Object) []Fault {
	if len(secret.Map("data"))+len(secret.Map("stringData")) == 0 {
		return nil
	}
	return []Fault{{
		Message: "it holds values, which would stand in the manifests",
		Hint:    "make an ExternalSecret, or a ConfigMap if they are no secret",
	}}
}

// content is what cannot change in a ConfigMap or a Secret.
func content() []Immutable {
	sealed := func(before, _ manifest.Object) bool { return before.Get("immutable") == true }
	return []Immutable{
		{Path: "type", Default: "Opaque"},
		{Path: "data", When: sealed},
		{Path: "binaryData", When: sealed},
		{Path: "immutable", When: sealed},
	}
}

func claim() Kind {
	hadClass := func(before, _ manifest.Object) bool { return before.Get("spec", "storageClassName") != nil }
	namesVolume := func(before, _ manifest.Object) bool { return before.Get("spec", "volumeName") != nil }
	return Kind{
		Kind:   "PersistentVolumeClaim",
		Schema: schemaOf[corev1.PersistentVolumeClaim]("v1"),
		Data: &Data{
			Holds:        "volume",
			Sizes:        []Path{"spec.resources.requests.storage"},
			StorageClass: "spec.storageClassName",
		},
		Immutable: []Immutable{
			{Path: "spec.accessModes"},
			{Path: "spec.volumeMode", Default: "Filesystem"},
			{Path: "spec.selector"},
			{Path: "spec.dataSource"},
			{Path: "spec.storageClassName", When: hadClass},
			{Path: "spec.volumeName", When: namesVolume},
		},
	}
}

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
		saysSo := strings.EqualFold(text, "internal") || strings.Contains(name, "internal") && text == "true"
		if saysSo && strings.Contains(name, "load-balancer") {
			return true
		}
	}
	return false
}

// Repeated finds the items of a list that have the same value in a field. what is a user's word for such an item.
func Repeated(items []manifest.Object, field, what string) []Fault {
	var faults []Fault
	seen := make(map[string]bool, len(items))
	for _, item := range items {
		text := item.Text(field)
		if seen[text] && text != "" {
			faults = append(faults, Fault{Message: fmt.Sprintf("it has the %s %q twice", what, text)})
		}
		seen[text] = true
	}
	return faults
}
