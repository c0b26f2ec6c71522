package kinds

import (
	"fmt"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// Path leads to a field, as in spec.storage.size. A dot inside a key is written \.
// Where the path passes through a list, it leads into every item. The empty path leads nowhere.
type Path string

// Keys returns the steps of the path.
func (p Path) Keys() []string {
	var keys []string
	for p != "" {
		var key string
		key, p = p.cut()
		keys = append(keys, key)
	}
	return keys
}

// pathOf is the reverse of Keys.
func pathOf(keys ...string) Path {
	escaped := make([]string, len(keys))
	for i, key := range keys {
		escaped[i] = strings.ReplaceAll(key, ".", `\.`)
	}
	return Path(strings.Join(escaped, "."))
}

// cut splits the path after its first key.
func (p Path) cut() (key string, rest Path) {
	key, after, found := strings.Cut(string(p), ".")
	if start, escaped := strings.CutSuffix(key, `\`); escaped && found {
		end, rest := Path(after).cut()
		return start + "." + end, rest
	}
	return key, Path(after)
}

// visit calls found with each map that has the path's last key, and with that key's value.
func (p Path) visit(data any, found func(holder manifest.Object, item any)) {
	switch container := data.(type) {
	case []any:
		for _, item := range container {
			p.visit(item, found)
		}
	case map[string]any:
		key, rest := p.cut()
		item := container[key]
		if rest != "" {
			rest.visit(item, found)
		} else if item != nil && key != "" {
			found(container, item)
		}
	}
}

// All returns every value that the path leads to.
func (p Path) All(o manifest.Object) []any {
	var items []any
	p.visit(map[string]any(o), func(_ manifest.Object, item any) { items = append(items, item) })
	return items
}

// Get returns the first value that the path leads to, or nil.
func (p Path) Get(o manifest.Object) any {
	var first any
	p.visit(map[string]any(o), func(_ manifest.Object, item any) {
		if first == nil {
			first = item
		}
	})
	return first
}

// isOn reports whether the field is set, and not to false.
func (p Path) isOn(o manifest.Object) bool {
	item := p.Get(o)
	return item != nil && item != false
}

// Map returns the map that the path leads to, or nil.
func (p Path) Map(o manifest.Object) manifest.Object {
	fields, _ := p.Get(o).(map[string]any)
	return fields
}

// Text returns the text or the number that the path leads to, or "".
func (p Path) Text(o manifest.Object) string {
	if item := p.Get(o); item != nil {
		return fmt.Sprint(item)
	}
	return ""
}

// texts returns all the text that the path leads to, whether it stands alone or in a list.
func (p Path) texts(o manifest.Object) []string {
	var texts []string
	for _, item := range p.All(o) {
		items, isList := item.([]any)
		if !isList {
			items = []any{item}
		}
		for _, text := range items {
			texts = append(texts, fmt.Sprint(text))
		}
	}
	return texts
}
