//go:build e2e

package e2e

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/test/testkit"
)

// This file compares what the server has stored before and after an import. It shares no code with the importer's
// own comparison, and sets aside only the differences that docs/migrate/manifests.md lists.

// side is one object, with all that were in its namespace at the time.
type side struct {
	all    testkit.Objects
	object manifest.Object
}

func assertSameController(t *testing.T, before, after side) {
	t.Helper()
	id := before.object.ID()
	was := testkit.PodTemplate(before.object)
	is := testkit.PodTemplate(after.object)
	for _, field := range []string{"labels", "annotations"} {
		for key, text := range was.TextsByKey("metadata", field) {
			if !strings.HasSuffix(key, "controller-uid") {
				assert.Equal(t, text, is.Text("metadata", field, key), "%s: %s", id, key)
			}
		}
	}

	wanted := podFacts(before)
	actual := podFacts(after)
	if wanted["serviceAccountName"] == nil {
		assert.Contains(t, []any{nil, "default", id.Name}, actual["serviceAccountName"], id)
		actual.Set(nil, "serviceAccountName")
	}
	for _, spread := range actual.Maps("topologySpreadConstraints") {
		assert.Equal(t, "ScheduleAnyway", spread["whenUnsatisfiable"], id)
	}
	actual.Set(wanted["topologySpreadConstraints"], "topologySpreadConstraints")
	for name := range actual.Map("containers") {
		// A container may gain a port, and a port its name.
		ports := actual.Map("containers", name, "ports")
		for number, port := range wanted.Map("containers", name, "ports") {
			assert.Subset(t, ports[number], port, "%s: port %s", id, number)
		}
		actual.Set(wanted.Get("containers", name, "ports"), "containers", name, "ports")
	}
	assert.Equal(t, wanted, actual, id)
	assert.Equal(t, controllerFacts(before), controllerFacts(after), id)
}

// controllerFacts is the controller's spec without its pods.
func controllerFacts(s side) manifest.Object {
	controller := s.object
	isAutoscaled := slices.ContainsFunc(s.all, func(object manifest.Object) bool {
		return object.Text("spec", "scaleTargetRef", "name") == controller.ID().Name
	})
	facts := manifest.Object{"spec": controller["spec"]}
	facts.Set(nil, kinds.BuiltIn().Of(controller.ID()).Pods.Template.Keys()...)
	if controller.ID().Kind == "Job" {
		facts.Set(nil, "spec", "selector") // it names the Job's uid
	}
	if controller.ID().Kind == "CronJob" {
		facts.Set(nil, "spec", "jobTemplate", "metadata")
	}
	if isAutoscaled {
		facts.Set(nil, "spec", "replicas")
	}
	dropIf(facts, `{"partition":0}`, "spec", "updateStrategy", "rollingUpdate")
	dropIf(facts, "6", "spec", "jobTemplate", "spec", "backoffLimit")
	return facts
}

// dropIf removes a field that has its default, for the few defaults that the server does not fill in.
func dropIf(object manifest.Object, defaultAsJSON string, field ...string) {
	if manifest.JSON(object.Get(field...)) == defaultAsJSON {
		object.Set(nil, field...)
	}
}

// podFacts is the pod's spec with its containers by name, and its volumes where they are mounted.
func podFacts(s side) manifest.Object {
	template := testkit.PodTemplate(s.object)
	facts := maps.Clone(template.Map("spec"))
	for _, field := range []string{"containers", "initContainers", "volumes", "serviceAccount"} {
		delete(facts, field)
	}
	facts["enableServiceLinks"] = facts["enableServiceLinks"] != false
	for i, container := range template.Maps("spec", "initContainers") {
		facts.Set(container["name"], "order", fmt.Sprint(i))
	}
	for _, container := range template.Containers() {
		fields := maps.Clone(container)
		fields["env"] = s.variables(container)
		fields["volumeMounts"] = s.mounts(container, template.Maps("spec", "volumes"))
		dropIf(fields, "false", "securityContext", "privileged")
		delete(fields, "envFrom")
		delete(fields, "ports")
		for _, port := range container.Maps("ports") {
			fields.Set(map[string]any(port), "ports", fmt.Sprint(port["containerPort"], port["protocol"]))
		}
		for _, probe := range []string{"livenessProbe", "readinessProbe", "startupProbe"} {
			for _, check := range []string{"httpGet", "tcpSocket"} {
				if port := container.Get(probe, check, "port"); port != nil {
					fields.Set(numberOf(port, container), probe, check, "port")
				}
			}
		}
		for _, field := range []string{"command", "args"} {
			var words []string
			for _, word := range container.Texts(field) {
				words = append(words, testkit.Expand(word, s.variables(container)))
			}
			fields[field] = words
		}
		facts.Set(map[string]any(fields), "containers", container.Text("name"))
	}
	return facts
}

func numberOf(port any, containers ...manifest.Object) any {
	for _, container := range containers {
		for _, declared := range container.Maps("ports") {
			if declared["name"] == port {
				return declared["containerPort"]
			}
		}
	}
	return port
}

func (s side) configMap(name string) map[string]string {
	if i := slices.Index(s.all.Names(), "ConfigMap/"+name); i >= 0 {
		return s.all[i].TextsByKey("data")
	}
	return nil
}

// variables does what the kubelet does. A value that only a running pod has is described instead.
func (s side) variables(container manifest.Object) map[string]string {
	values := map[string]string{}
	for i, from := range container.Maps("envFrom") {
		data := s.configMap(from.Text("configMapRef", "name"))
		if data == nil {
			values[fmt.Sprint("envFrom ", i)] = manifest.JSON(map[string]any(from))
		}
		for key, text := range data {
			values[from.Text("prefix")+key] = text
		}
	}
	for _, variable := range container.Maps("env") {
		text := testkit.Expand(variable.Text("value"), values)
		if key := variable.Map("valueFrom", "configMapKeyRef"); key != nil {
			text = s.configMap(key.Text("name"))[key.Text("key")]
		} else if variable["valueFrom"] != nil {
			// A divisor of 0 means 1.
			text = strings.Replace(manifest.JSON(variable["valueFrom"]), `"divisor":"0"`, `"divisor":"1"`, 1)
		}
		values[variable.Text("name")] = text
	}
	maps.DeleteFunc(values, func(name, _ string) bool { return strings.HasPrefix(name, "SCORE_") })
	return values
}

// mounts says what lies at each path: a ConfigMap's file with its mode, or else a volume.
func (s side) mounts(container manifest.Object, volumes []manifest.Object) map[string]any {
	found := map[string]any{}
	for _, mount := range container.Maps("volumeMounts") {
		var volume manifest.Object // a claim template has none
		for _, candidate := range volumes {
			if candidate["name"] == mount["name"] {
				volume = maps.Clone(candidate)
			}
		}
		data := s.configMap(volume.Text("configMap", "name"))
		if data == nil {
			how := maps.Clone(mount)
			if volume["persistentVolumeClaim"] != nil {
				delete(volume, "name")
				delete(how, "name")
			}
			found[mount.Text("mountPath")] = []any{how, volume}
			continue
		}
		items := volume.Maps("configMap", "items")
		if len(items) == 0 {
			for key := range data {
				items = append(items, manifest.Object{"key": key, "path": key})
			}
		}
		for _, item := range items {
			file := []any{data[item.Text("key")], cmp.Or(item["mode"], volume.Get("configMap", "defaultMode"))}
			switch mount["subPath"] {
			case nil:
				found[path.Join(mount.Text("mountPath"), item.Text("path"))] = file
			case item["path"]:
				found[mount.Text("mountPath")] = file
			}
		}
	}
	return found
}

// serviceFacts is a Service's spec with its ports by number, each with the number that it leads to.
func serviceFacts(all testkit.Objects, service manifest.Object) manifest.Object {
	var containers []manifest.Object
	for _, object := range all {
		template := testkit.PodTemplate(object)
		selected := labels.SelectorFromSet(service.TextsByKey("spec", "selector"))
		if selected.Matches(labels.Set(template.TextsByKey("metadata", "labels"))) {
			containers = append(containers, template.Containers()...)
		}
	}
	facts := maps.Clone(service.Map("spec"))
	delete(facts, "ports")
	ports := service.Maps("spec", "ports")
	for _, port := range ports {
		fields := maps.Clone(port)
		fields["targetPort"] = numberOf(port["targetPort"], containers...)
		if fields["name"] == nil && len(ports) == 1 || fields["name"] == "main" {
			delete(fields, "name")
		}
		facts.Set(map[string]any(fields), "ports", fmt.Sprint(port["port"], port["protocol"]))
	}
	return facts
}
