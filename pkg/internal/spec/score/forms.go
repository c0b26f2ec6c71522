package score

import (
	"fmt"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
)

// fromResource lifts the spec of a Workload resource to the top level.
func fromResource(root *document.Node, log *diaglog.Log) *document.Node {
	if root.Get("kind") == nil {
		return root
	}
	spec := root.Get("spec")
	root = root.Without("kind").Without("status").Without("spec")
	for _, field := range spec.Without("profile").Entries() {
		switch {
		case field.Key == "platform":
			root = root.With(document.Merge(root.Get("metadata", "platform"), field.Value), "metadata", "platform")
		case root.Get(field.Key) != nil:
			log.Errorf(field.Pos, "%s is both inside and outside spec", field.Key).Hint("keep one of the two")
		default:
			root = withNewField(root, field)
		}
	}
	return withProfile(root, spec.Get("profile"), log)
}

// withProfile makes a Workload resource's spec.profile the option of that name.
func withProfile(root, profile *document.Node, log *diaglog.Log) *document.Node {
	if profile.Absent() || (profile.IsScalar() && profile.Text == "") {
		return root
	}
	other := Document{Node: root}.writtenOptions().Get("profile")
	if other.IsScalar() && other.Text != profile.Text {
		log.Errorf(profile.Pos, "spec.profile differs from the profile %q, which this workload also names", other.Text).
			Hint("keep one of the two; the other is at " + other.Pos.String())
	}
	return root.With(profile, "metadata", "platform", "profile")
}

// withNewField returns a copy of a map with a field that it lacked. Unlike With, it keeps the key's position.
func withNewField(node *document.Node, field document.Field) *document.Node {
	changed := node.With(field.Value, field.Key)
	changed.Fields[len(changed.Fields)-1].Pos = field.Pos
	return changed
}

// fromLists turns the list forms of ports, files and volumes into maps.
func fromLists(root *document.Node, log *diaglog.Log) *document.Node {
	if ports := root.Get("service", "ports"); ports.Is(document.List) {
		root = root.With(keyed(ports, "name", portName, log), "service", "ports")
	}
	for _, field := range root.Get("containers").Entries() {
		container := withMountMap(field.Value, "files", log)
		container = withMountMap(container, "volumes", log)
		if container != field.Value {
			root = root.With(container, "containers", field.Key)
		}
	}
	return root
}

// withMountMap returns the container with its files or its volumes as a map by target.
func withMountMap(container *document.Node, group string, log *diaglog.Log) *document.Node {
	mounts := container.Get(group)
	if mounts.Is(document.List) {
		mounts = keyed(mounts, "target", nil, log)
	}
	for _, mount := range mounts.Entries() {
		if modern := modernMount(mount.Value); modern != mount.Value {
			mounts = mounts.With(modern, mount.Key)
		}
	}
	if mounts == container.Get(group) {
		return container
	}
	return container.With(mounts, group)
}

// keyed turns a list into a map by one field of its items. defaultKey, if any, names an item that lacks the field.
func keyed(
	list *document.Node, keyField string, defaultKey func(item *document.Node) string, log *diaglog.Log,
) *document.Node {
	entries := &document.Node{Kind: document.Map, Pos: list.Pos}
	seen := map[string]*document.Node{}
	for _, item := range list.Items {
		key := item.Lookup(keyField)
		if key == "" && defaultKey != nil {
			key = defaultKey(item)
		}
		switch {
		case key == "":
			entry := log.Errorf(item.Pos, "this item needs the field %q", keyField)
			if typed := hints.Nearest(keyField, item.Keys()); typed != "" {
				entry.Hint(fmt.Sprintf("it has %s: did you mean %q?", typed, keyField))
			}
		case seen[key] != nil:
			log.Errorf(item.Pos, "%s %q appears twice", keyField, key).Hint("the first is at " + seen[key].Pos.String())
		default:
			seen[key] = item
			field := document.Field{Key: key, Pos: item.Pos, Value: item.Without(keyField)}
			entries.Fields = append(entries.Fields, field)
		}
	}
	return entries
}

// portName names a port after its number, as in port-53-udp.
func portName(port *document.Node) string {
	name := "port-" + strings.TrimSpace(port.Lookup("port"))
	if strings.EqualFold(port.Lookup("protocol"), "UDP") {
		name += "-udp"
	}
	return strings.TrimSuffix(name, "-")
}

// modernMount rewrites what older versions of Score allowed: read_only, and content as a list of lines.
func modernMount(mount *document.Node) *document.Node {
	if readOnly := mount.Get("read_only"); readOnly != nil && mount.Get("readOnly") == nil {
		mount = mount.Without("read_only").With(readOnly, "readOnly")
	}
	content := mount.Get("content")
	if !content.Is(document.List) {
		return mount
	}
	lines := make([]string, len(content.Items))
	for i, line := range content.Items {
		if !line.IsScalar() && !line.Absent() {
			return mount
		}
		lines[i] = line.Text
	}
	return mount.With(document.Text(strings.Join(lines, "\n"), content.Pos), "content")
}

// withUnsetImages takes an image that is left empty for one that is set later.
func withUnsetImages(root *document.Node) *document.Node {
	for _, container := range root.Get("containers").Entries() {
		image := container.Value.Get("image")
		if image.Is(document.Null) || (image.IsScalar() && strings.TrimSpace(image.Text) == "") {
			root = root.With(document.Text(".", container.Value.Locate("image")), "containers", container.Key, "image")
		}
	}
	return root
}

// withoutProperties removes the lists of outputs that resources once had. Properties with values are Fawkes's params.
func withoutProperties(root *document.Node) *document.Node {
	for _, resource := range root.Get("resources").Entries() {
		properties := resource.Value.Get("properties")
		if len(properties.Entries()) > 0 && !slices.ContainsFunc(properties.Entries(), hasValue) {
			root = root.Without("resources", resource.Key, "properties")
		}
	}
	return root
}

// hasValue is false for a property that only says of what type an output is, and whether it is required or secret.
func hasValue(property document.Field) bool {
	rest := property.Value.Without("required").Without("secret")
	if slices.Contains([]string{"string", "number", "integer", "boolean"}, rest.Lookup("type")) {
		rest = rest.Without("type")
	}
	return !rest.Absent() && (!rest.Is(document.Map) || len(rest.Fields) > 0)
}
