package defaults

import (
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// fileMode is 0644, for the files of a volume.
const fileMode = int64(0o644)

// podSpec fills in what a pod and a pod template have in common.
func podSpec(spec manifest.Object) {
	fill(spec, "dnsPolicy", "ClusterFirst")
	fill(spec, "restartPolicy", "Always")
	fill(spec, "schedulerName", "default-scheduler")
	fill(spec, "securityContext", map[string]any{})
	fill(spec, "terminationGracePeriodSeconds", int64(30))
	fill(spec, "serviceAccountName", spec.Get("serviceAccount"))
	fill(spec, "serviceAccount", spec.Get("serviceAccountName"))
	for _, each := range containersOf(spec) {
		container(each)
	}
	for _, each := range spec.Maps("volumes") {
		volume(each)
	}
}

// pod fills in what only a Pod gets.
func pod(object manifest.Object) {
	spec := object.Map("spec")
	if spec.Get("serviceAccount") == nil {
		fill(spec, "serviceAccountName", "default")
	}
	podSpec(spec)
	fill(spec, "enableServiceLinks", true)
	for _, each := range containersOf(spec) {
		for name, limit := range each.Map("resources", "limits") {
			fill(each, "resources.requests", map[string]any{})
			if requests := each.Map("resources", "requests"); requests[name] == nil {
				requests[name] = limit
			}
		}
		if spec.Get("hostNetwork") == true {
			for _, port := range each.Maps("ports") {
				fill(port, "hostPort", port.Get("containerPort"))
			}
		}
	}
}

func containersOf(spec manifest.Object) []manifest.Object {
	return slices.Concat(spec.Maps("initContainers"), spec.Maps("containers"))
}

func container(c manifest.Object) {
	fill(c, "imagePullPolicy", pullPolicy(c.Text("image")))
	fill(c, "terminationMessagePath", "/dev/termination-log")
	fill(c, "terminationMessagePolicy", "File")
	for _, port := range c.Maps("ports") {
		fill(port, "protocol", "TCP")
	}
	for _, variable := range c.Maps("env") {
		fill(variable.Map("valueFrom", "fieldRef"), "apiVersion", "v1")
	}
	for _, name := range []string{"livenessProbe", "readinessProbe", "startupProbe"} {
		probe := c.Map(name)
		fill(probe, "timeoutSeconds", int64(1))
		fill(probe, "periodSeconds", int64(10))
		fill(probe, "successThreshold", int64(1))
		fill(probe, "failureThreshold", int64(3))
		fill(probe.Map("grpc"), "service", "")
		httpGet(probe.Map("httpGet"))
	}
	httpGet(c.Map("lifecycle", "postStart", "httpGet"))
	httpGet(c.Map("lifecycle", "preStop", "httpGet"))
}

func pullPolicy(image string) string {
	_, tag, digest := manifest.SplitImage(image)
	if tag == "latest" || (tag == "" && digest == "") {
		return "Always"
	}
	return "IfNotPresent"
}

func httpGet(action manifest.Object) {
	fill(action, "path", "/")
	fill(action, "scheme", "HTTP")
}

func volume(v manifest.Object) {
	if len(v) == 1 { // it has only a name
		fill(v, "emptyDir", map[string]any{})
	}
	for _, source := range []string{"configMap", "secret", "projected", "downwardAPI"} {
		fill(v.Map(source), "defaultMode", fileMode)
	}
	fill(v.Map("hostPath"), "type", "")
	fill(v.Map("ephemeral", "volumeClaimTemplate", "spec"), "volumeMode", "Filesystem")
	items := v.Maps("downwardAPI", "items")
	for _, source := range v.Maps("projected", "sources") {
		fill(source.Map("serviceAccountToken"), "expirationSeconds", int64(3600))
		items = append(items, source.Maps("downwardAPI", "items")...)
	}
	for _, item := range items {
		fill(item.Map("fieldRef"), "apiVersion", "v1")
	}
}
