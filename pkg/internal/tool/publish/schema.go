package publish

import (
	"cmp"
	"slices"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

const (
	preserveUnknown = "x-kubernetes-preserve-unknown-fields"
	listType        = "x-kubernetes-list-type"
)

// field is a place in an instance's spec, for messages.
type field struct {
	name string
	// node declares it. It is nil inside a custom type, and at is then where that type is used.
	node *document.Node
	at   diag.Position
	// inUnkeyedList says that a server cannot tell which earlier value this one replaces.
	inUnkeyedList bool
}

func (f field) child(name string) field {
	f.name += "." + name
	f.node = f.node.Get(name)
	if f.node != nil {
		f.at = f.node.Pos
	}
	return f
}

// schemaOf writes a type as OpenAPI, with all that its markers say. The server then does what a render does with
// an instance: it fills in the defaults, and checks the rules.
func (p *publisher) schemaOf(t *shape.Type, f field) map[string]any {
	if p.output.Exhausted() {
		return nil
	}
	schema := p.constraintsOf(t, f)
	// The types that it holds are charged when their turn comes.
	p.output.Spend(limit.BytesPerObject + len(f.name) + len(manifest.JSON(schema)))
	switch t.Kind {
	case shape.List:
		item := f
		item.inUnkeyedList = f.inUnkeyedList || t.ListType != "map"
		schema["items"] = p.schemaOf(t.Elem, item)
		p.addListType(schema, t, f)
	case shape.Map:
		schema["additionalProperties"] = p.schemaOf(t.Elem, f)
	case shape.Object:
		p.addFields(schema, t, f)
	default:
	}
	return schema
}

// constraintsOf describes a type without the types that it holds.
func (p *publisher) constraintsOf(t *shape.Type, f field) map[string]any {
	alone := *t
	alone.Fields = nil
	alone.Elem = &shape.Type{}
	schema := alone.OpenAPI()
	if t.Default != nil {
		schema["default"] = p.typed(t, t.Default)
	}
	if t.Enum != nil {
		options := make([]any, len(t.Enum))
		for i, option := range t.Enum {
			options[i] = p.typed(&shape.Type{Kind: t.Kind, Elem: alone.Elem}, document.Text(option, f.at))
		}
		schema["enum"] = options
	}
	if t.Pattern != nil {
		schema["pattern"] = t.Pattern.String()
	}
	if t.MaxItems != nil && t.Kind == shape.Map {
		schema["maxProperties"] = int64(*t.MaxItems)
	} else if t.MaxItems != nil {
		schema["maxItems"] = int64(*t.MaxItems)
	}

	var rules []any
	for _, rule := range t.Rules {
		rules = append(rules, map[string]any{"rule": rule, "message": "validation failed"})
	}
	if t.Immutable {
		rules = append(rules, map[string]any{"rule": "self == oldSelf", "message": "field is immutable"})
	}
	if t.Immutable && f.inUnkeyedList {
		p.log.Errorf(f.at, "%s cannot be immutable, since it is in a list whose items have no key", f.name).
			Hint("give that list listType=map and a listMapKey")
	}
	if rules != nil {
		schema["x-kubernetes-validations"] = rules
	}
	return schema
}

// typed gives a marker's text the type of its field.
func (p *publisher) typed(t *shape.Type, node *document.Node) any {
	data, err := t.Read(node, "the marker's value")
	p.log.Collect(err)
	return data
}

func (p *publisher) addFields(schema map[string]any, t *shape.Type, f field) {
	properties := map[string]any{}
	var required []string
	hasDefaults := false
	for _, member := range t.Fields {
		property := p.schemaOf(member.Type, f.child(member.Name))
		properties[member.Name] = property
		hasDefaults = hasDefaults || property["default"] != nil
		if member.Required {
			required = append(required, member.Name)
		}
	}
	if len(properties) > 0 {
		schema["properties"] = properties
	}
	if required != nil {
		slices.Sort(required)
		schema["required"] = manifest.TextList(required)
	}
	// A server only fills in the fields of an object that is there.
	if hasDefaults && required == nil && t.Default == nil {
		schema["default"] = map[string]any{}
	}
}

func (p *publisher) addListType(schema map[string]any, t *shape.Type, f field) {
	merging := t.ListType
	if t.UniqueItems {
		merging = cmp.Or(merging, "set")
	}
	switch {
	case !slices.Contains([]string{"", "atomic", "set", "map"}, merging):
		p.log.Errorf(f.at, "the listType of %s must be atomic, set or map, not %q", f.name, merging)
	case t.UniqueItems && merging != "set":
		p.log.Errorf(f.at, "%s has uniqueItems, so its listType must be set, not %s", f.name, merging)
	case (merging == "map") != (t.ListMapKeys != nil):
		p.log.Errorf(f.at, "%s needs both listType=map and listMapKey, or neither", f.name)
	case merging == "map":
		p.checkKeys(t, f)
		schema["x-kubernetes-list-map-keys"] = manifest.TextList(t.ListMapKeys)
	case merging == "set" && (t.Elem.Kind == shape.Object || t.Elem.Kind == shape.Map):
		manifest.Object(schema).Set("atomic", "items", "x-kubernetes-map-type") // a set compares its items whole
	}
	if merging != "" {
		schema[listType] = merging
	}
}

func (p *publisher) checkKeys(list *shape.Type, f field) {
	scalars := []shape.Kind{shape.String, shape.Integer, shape.Number, shape.Boolean}
	for _, name := range list.ListMapKeys {
		key := list.Elem.Field(name)
		if key == nil || !slices.Contains(scalars, key.Kind) || (!key.Required && key.Default == nil) {
			const message = "the listMapKey %q of %s must be a scalar field of its items, required or with a default"
			p.log.Errorf(f.at, message, name, f.name)
		}
	}
}
