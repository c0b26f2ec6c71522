package importer

import (
	"encoding/base64"
	"fmt"
	"maps"
	"path"
	"regexp"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
)

// The meaning of an object is a form in which two ways to say the same thing are equal: it has no defaults,
// lists whose order does not matter are maps, and references are replaced by what they lead to.

// configMaps finds a ConfigMap of the pod's namespace. It returns nil for one that is not known.
type configMaps func(name string) manifest.Object

// controllerMeaning has the pod template under the key pod, whichever kind the controller is.
// links are the service links that count as known.
func controllerMeaning(controller manifest.Object, find configMaps, links map[string]string) manifest.Object {
	meaning := withoutDefaults(controller)
	template := takeMap(meaning, kinds.BuiltIn().Of(controller.ID()).Pods.Template.Keys()...)
	pod := template.Map("spec")
	volumes := byKey(takeMaps(pod, "volumes"), "name")
	mounted := map[string]bool{}
	for _, container := range template.Containers() {
		for _, mount := range container.Maps("volumeMounts") {
			mounted[mount.Text("name")] = true
		}
		resolveVariables(container, controller.ID().Namespace, find, links)
		resolveMounts(container, volumes, find)
		for _, kind := range options.ProbeKinds {
			completeProbe(container.Map(kind+"Probe"), container)
		}
		put(container, byKey(takeMaps(container, "ports"), "containerPort", "protocol"), "ports")
	}
	maps.DeleteFunc(volumes, func(name string, _ any) bool { return mounted[name] })
	put(pod, volumes, "volumes")
	put(pod, byKey(takeMaps(pod, "containers"), "name"), "containers")
	const spread = "topologySpreadConstraints"
	put(pod, byKey(takeMaps(pod, spread), "topologyKey", "whenUnsatisfiable"), spread)
	put(meaning, template, "pod")
	return meaning
}

func serviceMeaning(service manifest.Object, containers []manifest.Object) manifest.Object {
	meaning := withoutDefaults(service)
	ports := takeMaps(meaning, "spec", "ports")
	for _, port := range ports {
		port["targetPort"] = targetPort(port, containers)
		defaults{"name": ""}.dropFrom(port)
	}
	put(meaning, byKey(ports, "port", "protocol"), "spec", "ports")
	return meaning
}

// byKey turns a list into a map, by the values of some fields.
func byKey(items []manifest.Object, fields ...string) manifest.Object {
	keyed := manifest.Object{}
	for _, item := range items {
		var parts []string
		for _, field := range fields {
			if item[field] != nil {
				parts = append(parts, fmt.Sprint(item[field]))
			}
		}
		key := strings.Join(parts, "/")
		for keyed[key] != nil {
			key += "+"
		}
		keyed[key] = map[string]any(item)
	}
	return keyed
}

// resolveVariables replaces env, and the references in the command, by the text that the process gets.
// What only the cluster knows is described in angle brackets.
func resolveVariables(container manifest.Object, namespace string, find configMaps, links map[string]string) {
	values := map[string]string{}
	maps.Copy(values, links)
	envFrom := container.Maps("envFrom")
	if len(envFrom) == 1 {
		if configMap := find(envFrom[0].Text("configMapRef", "name")); configMap != nil {
			for key, text := range configMap.TextsByKey("data") {
				values[envFrom[0].Text("prefix")+key] = text
			}
			delete(container, "envFrom")
		}
	}
	// A key that envFrom gives too can be read in two ways. inherited writes <Secret db PASSWORD> as $(PASSWORD).
	inherited := func(text string) string {
		for _, from := range envFrom {
			for _, s := range sources {
				start := fmt.Sprintf("<%s %s ", s.kind, from.Text(s.allField, "name"))
				text = regexp.MustCompile(regexp.QuoteMeta(start)+`([^ >]+)>`).
					ReplaceAllString(text, "$$("+from.Text("prefix")+"${1})")
			}
		}
		return text
	}
	for _, item := range takeMaps(container, "env") {
		text := expandReferences(item.Text("value"), values)
		if from := item.Map("valueFrom"); len(from) > 0 {
			text = describeValue(from, namespace, find)
		}
		values[item.Text("name")] = inherited(text)
	}
	maps.DeleteFunc(values, func(name, _ string) bool {
		return strings.HasPrefix(name, model.HelperPrefix) || strings.HasPrefix(name, model.ValuePrefix)
	})
	put(container, values, "env")
	for _, field := range []string{"command", "args"} {
		words := container.Texts(field)
		for i, word := range words {
			words[i] = expandReferences(word, values)
		}
		put(container, manifest.TextList(words), field)
	}
}

func expandReferences(text string, values map[string]string) string {
	var result strings.Builder
	for _, piece := range splitReferences(text) {
		if known, found := values[piece.variable]; found {
			result.WriteString(known)
		} else {
			result.WriteString(piece.text)
		}
	}
	return result.String()
}

func describeValue(from manifest.Object, namespace string, find configMaps) string {
	if from.Text("fieldRef", "fieldPath") == "metadata.namespace" && namespace != "" {
		return namespace
	}
	reference := from.Map("configMapKeyRef")
	if text, found := find(reference.Text("name")).Get("data", reference.Text("key")).(string); found {
		return text
	}
	for _, s := range sources {
		if reference := from.Map(s.keyField); reference != nil && hasOnly(reference, "name", "key") {
			return fmt.Sprintf("<%s %s %s>", s.kind, reference.Text("name"), reference.Text("key"))
		}
	}
	return "<" + manifest.JSON(map[string]any(from)) + ">"
}

// resolveMounts replaces volumeMounts by what lies at each path: a file of a known ConfigMap, or else a volume.
func resolveMounts(container, volumes manifest.Object, find configMaps) {
	for _, mount := range takeMaps(container, "volumeMounts") {
		volume := copyOf(volumes.Map(mount.Text("name")))
		if configMap := find(volume.Text("configMap", "name")); configMap != nil {
			for _, file := range filesOf(mount, volume.Map("configMap"), configMap) {
				content := configMap.Text("binaryData", file.key)
				if text, isText := configMap.Get("data", file.key).(string); isText {
					content = base64.StdEncoding.EncodeToString([]byte(text))
				}
				container.Set(map[string]any{"content": content, "mode": file.mode}, "mounts", file.path)
			}
			continue
		}
		if volume.Get("persistentVolumeClaim") != nil { // the claim matters, and not the volume's name
			delete(volume, "name")
			delete(mount, "name")
		}
		for _, s := range sources {
			put(volume, byKey(takeMaps(volume.Map(s.volumeField), "items"), "path"), s.volumeField, "items")
		}
		defaults{"medium": ""}.dropFrom(volume.Map("emptyDir"))
		put(mount, volume, "volume")
		at := path.Clean(mount.Text("mountPath"))
		mount["mountPath"] = at
		if subPath := mount.Text("subPath"); subPath != "" {
			mount["subPath"] = path.Clean(subPath)
		}
		put(container, mount, "mounts", at)
	}
}
