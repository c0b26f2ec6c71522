package kinds

import (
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
