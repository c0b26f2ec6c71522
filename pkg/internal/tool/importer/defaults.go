package importer

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
)

// defaults maps dotted paths to what the API server makes of a field that is left out. * is each item of a list.
type defaults map[string]any

// nothing is the default of a field where an empty map or list says the same as none.
type nothing struct{}

const (
	defaultGraceSeconds = int64(corev1.DefaultTerminationGracePeriodSeconds)
	defaultFileMode     = int64(corev1.ConfigMapVolumeSourceDefaultMode)
)

var (
	podDefaults = defaults{
		"dnsPolicy":                     "ClusterFirst",
		"restartPolicy":                 "Always",
		"schedulerName":                 "default-scheduler",
		"terminationGracePeriodSeconds": defaultGraceSeconds,
		"enableServiceLinks":            true,
		"hostNetwork":                   false,
		"hostPID":                       false,
		"hostIPC":                       false,
		"shareProcessNamespace":         false,
		"priorityClassName":             "",
		"serviceAccountName":            "",
		"securityContext":               nothing{},
		"affinity":                      nothing{},
		"nodeSelector":                  nothing{},

		"volumes.*.configMap.defaultMode":          defaultFileMode,
		"volumes.*.secret.defaultMode":             defaultFileMode,
		"volumes.*.projected.defaultMode":          defaultFileMode,
		"volumes.*.downwardAPI.defaultMode":        defaultFileMode,
		"volumes.*.configMap.optional":             false,
		"volumes.*.secret.optional":                false,
		"volumes.*.hostPath.type":                  "",
		"volumes.*.persistentVolumeClaim.readOnly": false,
	}
	containerDefaults = defaults{
		"terminationMessagePath":     corev1.TerminationMessagePathDefault,
		"terminationMessagePolicy":   "File",
		"securityContext.privileged": false,
		"securityContext":            nothing{},
		"resources.limits":           nothing{},
		"resources.requests":         nothing{},
		"resources":                  nothing{},
		"lifecycle":                  nothing{},
		"ports.*.protocol":           "TCP",
		"volumeMounts.*.readOnly":    false,
		"volumeMounts.*.subPath":     "",

		"env.*.valueFrom.fieldRef.apiVersion":      "v1",
		"env.*.valueFrom.secretKeyRef.optional":    false,
		"env.*.valueFrom.configMapKeyRef.optional": false,
		"envFrom.*.secretRef.optional":             false,
		"envFrom.*.configMapRef.optional":          false,
	}
	probeDefaults = defaults{
		"initialDelaySeconds": int64(0),
		"periodSeconds":       int64(10),
		"timeoutSeconds":      int64(1),
		"successThreshold":    int64(1),
		"failureThreshold":    int64(3),
		"httpGet.scheme":      "HTTP",
		"grpc.service":        "",
	}
	jobDefaults = defaults{
		"backoffLimit":   int64(6),
		"completionMode": "NonIndexed",
		"suspend":        false,
		"manualSelector": false,
	}
	// specDefaults are by kind.
	specDefaults = map[string]defaults{
		"Deployment": {
			"replicas":                              int64(1),
			"minReadySeconds":                       int64(0),
			"paused":                                false,
			"progressDeadlineSeconds":               int64(600),
			"revisionHistoryLimit":                  int64(10),
			"strategy":                              nothing{},
			"strategy.type":                         "RollingUpdate",
			"strategy.rollingUpdate":                nothing{},
			"strategy.rollingUpdate.maxSurge":       "25%",
			"strategy.rollingUpdate.maxUnavailable": "25%",
		},
		"StatefulSet": {
			"replicas":                               int64(1),
			"minReadySeconds":                        int64(0),
			"serviceName":                            "",
			"podManagementPolicy":                    "OrderedReady",
			"revisionHistoryLimit":                   int64(10),
			"updateStrategy":                         nothing{},
			"updateStrategy.type":                    "RollingUpdate",
			"updateStrategy.rollingUpdate":           nothing{},
			"updateStrategy.rollingUpdate.partition": int64(0),

			"persistentVolumeClaimRetentionPolicy.whenDeleted": "Retain",
			"persistentVolumeClaimRetentionPolicy.whenScaled":  "Retain",

			"volumeClaimTemplates.*.apiVersion":      "v1",
			"volumeClaimTemplates.*.kind":            "PersistentVolumeClaim",
			"volumeClaimTemplates.*.spec.volumeMode": "Filesystem",
			"volumeClaimTemplates.*.status":          nothing{},
			"volumeClaimTemplates.*.status.phase":    "Pending",
		},
		"CronJob": {
			"concurrencyPolicy":          "Allow",
			"suspend":                    false,
			"successfulJobsHistoryLimit": int64(3),
			"failedJobsHistoryLimit":     int64(1),
			"jobTemplate.metadata":       nothing{},
		},
		"Service": {
			"type":                          "ClusterIP",
			"sessionAffinity":               "None",
			"internalTrafficPolicy":         "Cluster",
			"externalTrafficPolicy":         "Cluster",
			"ipFamilyPolicy":                "SingleStack",
			"allocateLoadBalancerNodePorts": true,
			"publishNotReadyAddresses":      false,
			"ports.*.protocol":              "TCP",
		},
	}
)

// withoutDefaults returns a copy of a controller or a Service that has only the fields which make a difference.
func withoutDefaults(object manifest.Object) manifest.Object {
	object = copyOf(object)
	dropBlanks(map[string]any(object))
	defaults{"metadata.namespace": ""}.dropFrom(object)
	specDefaults[object.Text("kind")].dropFrom(object.Map("spec"))
	if job := jobSpec(object); job != nil {
		dropJobDefaults(job)
	}
	template := kinds.BuiltIn().PodTemplate(object)
	// The controller names its pods, whatever the template says.
	take(template, "metadata", "name")
	take(template, "metadata", "namespace")
	pod := template.Map("spec")
	podDefaults.dropFrom(pod)
	// serviceAccount is the former name of the field, which the server still fills in.
	if account := take(pod, "serviceAccount"); account != nil && account != "" && pod["serviceAccountName"] == nil {
		pod["serviceAccountName"] = account
	}
	for _, container := range template.Containers() {
		dropContainerDefaults(container)
	}
	return object
}

// jobSpec returns the spec of a Job, or of the Jobs of a CronJob. It is nil for any other kind.
func jobSpec(object manifest.Object) manifest.Object {
	if object.Text("kind") == "Job" {
		return object.Map("spec")
	}
	return object.Map("spec", "jobTemplate", "spec")
}

func dropJobDefaults(job manifest.Object) {
	jobDefaults.dropFrom(job)
	// With parallelism alone, a Job is a work queue. So only the two together are a default.
	if job["completions"] == int64(1) && job["completionMode"] == nil {
		if job["parallelism"] == nil || job["parallelism"] == int64(1) {
			delete(job, "completions")
			delete(job, "parallelism")
		}
	}
	if job["podFailurePolicy"] == nil {
		defaults{"podReplacementPolicy": "TerminatingOrFailed"}.dropFrom(job)
	}
}

func dropContainerDefaults(container manifest.Object) {
	containerDefaults.dropFrom(container)
	policy := corev1.PullIfNotPresent
	_, tag, digest := manifest.SplitImage(container.Text("image"))
	if tag == "latest" || (tag == "" && digest == "") {
		policy = corev1.PullAlways
	}
	defaults{"imagePullPolicy": string(policy)}.dropFrom(container)
	for _, kind := range options.ProbeKinds {
		probeDefaults.dropFrom(container.Map(kind + "Probe"))
	}
	for _, variable := range container.Maps("env") {
		selector := variable.Map("valueFrom", "resourceFieldRef")
		if divisor := fmt.Sprint(selector["divisor"]); divisor == "0" || divisor == "1" {
			delete(selector, "divisor")
		}
		defaults{"containerName": container["name"]}.dropFrom(selector)
	}
}

func (d defaults) dropFrom(object manifest.Object) {
	// A longer path comes first, since it may leave the map at a shorter one empty.
	for _, path := range slices.Backward(manifest.Keys(d)) {
		dropDefault(object, path, d[path])
	}
}

func dropDefault(object manifest.Object, path string, value any) {
	if list, rest, inList := strings.Cut(path, ".*."); inList {
		for _, item := range object.Maps(strings.Split(list, ".")...) {
			dropDefault(item, rest, value)
		}
		return
	}
	keys := strings.Split(path, ".")
	found := object.Get(keys...)
	if reflect.DeepEqual(found, value) || (value == (nothing{}) && isEmpty(found)) {
		take(object, keys...)
	}
}

// dropBlanks removes nulls and empty lists, which Helm charts are full of. An empty map can be the whole point,
// as in emptyDir: {}.
func dropBlanks(value any) {
	switch typed := value.(type) {
	case map[string]any:
		for key, item := range typed {
			list, isList := item.([]any)
			if item == nil || (isList && len(list) == 0) {
				delete(typed, key)
			}
			dropBlanks(item)
		}
	case []any:
		for _, item := range typed {
			dropBlanks(item)
		}
	}
}
