package shape

import (
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
)

// Parse reads kro's SimpleSchema. fields may use the custom types that types declares.
func Parse(fields, types *document.Node) (*Type, error) {
	return parseSchema(fields, types, ownDialect)
}

// ParseKro is Parse for kro's own definitions. There the default of a string may have JSON's escapes,
// such as \n, and a second validation marker adds to the first instead of replacing it.
func ParseKro(fields, types *document.Node) (*Type, error) {
	return parseSchema(fields, types, kroDialect)
}

func parseSchema(fields, types *document.Node, d dialect) (*Type, error) {
	p := schemaParser{dialect: d, types: types, parsed: map[string]*Type{}}
	if !fields.Absent() && !fields.Is(document.Map) {
		p.log.Errorf(fields.Pos, "a schema is a map from names to types, not %s", fields.Describe())
	}
	t := p.object(fields)
	return t, p.log.Err()
}

type schemaParser struct {
	dialect dialect
	types   *document.Node
	log     diaglog.Log
	// parsed holds the custom types that have been read, by name.
	parsed map[string]*Type
	// within names the custom types that are being read, to find a cycle.
	within []string
}

func (p *schemaParser) object(fields *document.Node) *Type {
	t := newObject()
	for _, field := range fields.Entries() {
		t.Fields = append(t.Fields, Field{Name: field.Key, Type: p.field(field.Value)})
	}
	t.Implied = t.hasDefaults()
	return t
}

func (p *schemaParser) field(node *document.Node) *Type {
	if node.Is(document.Map) {
		return p.object(node)
	}
	if !node.Is(document.String) {
		p.log.Errorf(node.Pos, "a type is expected, not %s", node.Describe()).
			Hint(`write it as text, as in "[]string | default=[]"`)
		return &Type{}
	}
	name, markers, _ := strings.Cut(node.Text, "|")
	t := *p.named(strings.TrimSpace(name), node.Pos, 0) // a copy, since markers change it
	if err := t.applyMarkers(markers, node.Pos, p.dialect); err != nil {
		p.log.Fail(node.Pos, err)
	} else if t.Default != nil {
		_, err := t.Read(t.Default, "the default")
		p.log.Collect(err)
	}
	return &t
}

func (p *schemaParser) named(name string, at diag.Position, depth int) *Type {
	if depth > limit.Nesting {
		p.log.Errorf(at, "the type passes the nesting limit of %d levels", limit.Nesting)
		return &Type{}
	}
	if elem, ok := strings.CutPrefix(name, "[]"); ok {
		return &Type{Kind: List, Elem: p.named(elem, at, depth+1)}
	}
	if elem, ok := strings.CutPrefix(name, "map[string]"); ok {
		return &Type{Kind: Map, Elem: p.named(elem, at, depth+1)}
	}
	switch name {
	case "string":
		return &Type{Kind: String}
	case "integer":
		return &Type{Kind: Integer}
	case "float", "number":
		return &Type{Kind: Number}
	case "boolean":
		return &Type{Kind: Boolean}
	case "object":
		return &Type{Kind: Object, Open: true}
	}
	return p.custom(name, at)
}

func (p *schemaParser) custom(name string, at diag.Position) *Type {
	if t := p.parsed[name]; t != nil {
		return t
	}
	declared := p.types.Get(name)
	if declared == nil {
		builtIn := []string{"string", "integer", "float", "boolean", "object", "[]string", "map[string]string"}
		p.log.Errorf(at, "unknown type %q", name).Hint(hints.Suggest(name, append(p.types.Keys(), builtIn...)))
		return &Type{}
	}
	if slices.Contains(p.within, name) {
		p.log.Errorf(at, "types refer to each other in a cycle: %s", hints.Cycle(p.within, name))
		return &Type{}
	}
	p.within = append(p.within, name)
	p.parsed[name] = p.field(declared)
	p.within = p.within[:len(p.within)-1]
	return p.parsed[name]
}
