package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/score-krm/score-krm/pkg/internal/base/pattern"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/base/value"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// source describes one of the two kinds of object that a pod reads keys from.
type source struct {
	kind, resourceType string
	// These are the fields that name it: in valueFrom, in envFrom and in a volume.
	keyField, allField, volumeField, volumeNameField string
}

var sources = []source{
	{"ConfigMap", "config-map", "configMapKeyRef", "configMapRef", "configMap", "name"},
	{"Secret", "kubernetes-secret", "secretKeyRef", "secretRef", "secret", "secretName"},
}

// variables converts env and envFrom of one container.
type variables struct {
	*workload
	container manifest.Object
	envFrom   []manifest.Object
	// texts has each variable so far, as Score text.
	texts map[string]string
	// kept has the items that no placeholder can say, by name. They go under kubernetes.
	kept map[string]manifest.Object
}

func (w *workload) convertVariables(container manifest.Object) {
	v := &variables{
		workload:  w,
		container: container,
		envFrom:   container.Maps("envFrom"),
		texts:     map[string]string{},
		kept:      map[string]manifest.Object{},
	}
	v.convertEnvFrom()
	for _, item := range takeMaps(container, "env") {
		v.convertItem(item)
	}
	w.inContainer(container, v.texts, "variables")
	var kept []manifest.Object
	for _, name := range manifest.Keys(v.kept) {
		kept = append(kept, v.kept[name])
	}
	put(container, kept, "env")
}

// convertEnvFrom takes a single source. Of several the last one wins, and only Kubernetes' own list has an order.
func (v *variables) convertEnvFrom() {
	for _, from := range v.envFrom {
		v.declareCallsIn(v.named("ConfigMap", from.Text("configMapRef", "name")))
	}
	if len(v.envFrom) != 1 {
		return
	}
	from := v.envFrom[0]
	if absorbed := v.absorbed(from.Text("configMapRef", "name")); absorbed != nil {
		data := absorbed.TextsByKey("data")
		for _, key := range manifest.Keys(data) {
			name := from.Text("prefix") + key
			v.texts[name] = v.literal(name, data[key])
		}
		v.envFrom = nil
		delete(v.container, "envFrom")
		return
	}
	for _, s := range sources {
		name := from.Text(s.allField, "name")
		if name == "" {
			continue
		}
		params := manifest.Object{"asVariables": true}
		put(params, from["prefix"], "prefix")
		put(params, from.Get(s.allField, "optional"), "optional")
		if len(v.containers()) > 1 {
			params["containers"] = []any{v.container["name"]}
		}
		v.existingObject(s.resourceType, name, params)
		delete(v.container, "envFrom")
	}
}

func (v *variables) convertItem(item manifest.Object) {
	name := item.Text("name")
	text := ""
	if from := item.Map("valueFrom"); len(from) > 0 {
		var found bool
		text, found = v.placeholder(name, from)
		if !found {
			v.kept[name] = item
			delete(v.texts, name)
			return
		}
	} else {
		text = v.expand(name, item.Text("value"))
	}
	v.texts[name] = text
	delete(v.kept, name)
}

// expand turns a value into Score text. A Score variable reaches the container as it is,
// so each $(NAME) is replaced by what Kubernetes would have put there.
func (v *variables) expand(name, written string) string {
	var text strings.Builder
	for _, piece := range splitReferences(written) {
		if piece.variable == "" {
			text.WriteString(v.literal(name, piece.text))
		} else {
			text.WriteString(v.reference(name, piece))
		}
	}
	isPlain := text.String() == written
	if isPlain && looksSecret(name, written) {
		v.plainSecrets = append(v.plainSecrets, name)
	}
	return text.String()
}

var (
	// serviceLink matches the variables that the kubelet makes for each Service.
	serviceLink = pattern.Lazy(`^[A-Z0-9_]+_(SERVICE_HOST|PORT)(_[A-Z0-9_]+)?$`)
	secretName  = pattern.Lazy(`(?i)(PASSWORD|PASSWD|SECRET|TOKEN|API_?KEY)$`)
	urlPassword = pattern.Lazy(`://[^/@:\s]*:[^/@\s]+@`)
)

func looksSecret(name, text string) bool {
	_, isSwitch := shape.ParseBool(text)
	hasSecretName := text != "" && !isSwitch && secretName().MatchString(name)
	return hasSecretName || urlPassword().MatchString(text)
}

// reference returns the Score text for one $(NAME) in the variable user.
func (v *variables) reference(user string, piece piece) string {
	if text, found := v.texts[piece.variable]; found {
		return text
	}
	reason := fmt.Sprintf("its variable %s uses %s, which no placeholder can read", user, piece.text)
	if v.kept[piece.variable] != nil {
		v.fail(reason)
		return ""
	}
	text, unknown := v.fromEnvFrom(piece.variable)
	switch {
	case unknown != "":
		v.fail(reason + "; import it together with " + unknown + ", whose keys are needed")
		return ""
	case text != "":
		return text
	case !serviceLink().MatchString(piece.variable):
		return escapeDollars(piece.text) // Kubernetes leaves alone what it does not know
	}
	text, found := v.fromLink(piece.variable)
	if !found {
		v.fail(reason)
	}
	return text
}

// fromEnvFrom returns a placeholder for a variable that envFrom gives, or "" if it gives none.
// unknown names a source that may give it, but is not among the inputs.
func (v *variables) fromEnvFrom(variable string) (text, unknown string) {
	for _, from := range slices.Backward(v.envFrom) {
		key, hasPrefix := strings.CutPrefix(variable, from.Text("prefix"))
		for _, s := range sources {
			name := from.Text(s.allField, "name")
			if name == "" || !hasPrefix || len(validation.IsConfigMapKey(key)) > 0 {
				continue
			}
			keys, isKnown := v.secretKeys[manifest.ID{Kind: s.kind, Namespace: v.namespace(), Name: name}]
			if o := v.named(s.kind, name); o != nil {
				keys = manifest.Keys(o.Map("data"))
				isKnown = true
			}
			if !isKnown {
				return "", s.kind + " " + name
			}
			if slices.Contains(keys, key) {
				return v.keyPlaceholder(s, name, key), ""
			}
		}
	}
	return "", ""
}

// placeholder returns the Score text for a valueFrom, if there is one.
func (v *variables) placeholder(name string, from manifest.Object) (text string, found bool) {
	if field := from.Text("fieldRef", "fieldPath"); field != "" {
		return "${pod." + field + "}", true
	}
	if selector := from.Map("resourceFieldRef"); selector != nil {
		_, err := value.ParsePodField(selector.Text("resource"))
		return "${pod." + selector.Text("resource") + "}", err == nil && hasOnly(selector, "resource")
	}
	reference := from.Map("configMapKeyRef")
	if absorbed := v.absorbed(reference.Text("name")); absorbed != nil {
		return v.literal(name, absorbed.Text("data", reference.Text("key"))), true
	}
	if configMap := v.named("ConfigMap", reference.Text("name")); configMap != nil {
		v.declareCalls(name, configMap.Text("data", reference.Text("key")))
	}
	for _, s := range sources {
		if reference := from.Map(s.keyField); reference != nil && hasOnly(reference, "name", "key") {
			return v.keyPlaceholder(s, reference.Text("name"), reference.Text("key")), true
		}
	}
	return "", false
}

func (v *variables) keyPlaceholder(s source, name, key string) string {
	return "${resources." + v.resourceKey(s, name) + "." + strings.ReplaceAll(key, ".", `\.`) + "}"
}

// resourceKey finds or adds the resource for an object. One that is there for a volume has the same outputs.
func (v *variables) resourceKey(s source, name string) string {
	resources := v.file.Map("resources")
	for _, key := range manifest.Keys(resources) {
		named := cmp.Or(resources.Text(key, "params", "name"), key)
		if resources.Text(key, "type") == s.resourceType && named == name {
			return key
		}
	}
	return v.existingObject(s.resourceType, name, nil)
}

// escapeDollars returns the Score text that stands for exactly this text.
func escapeDollars(text string) string { return strings.ReplaceAll(text, "$", "$$") }
