// Package expr evaluates templates: YAML with CEL inside ${…}, as kro writes it.
// A template makes values, never text that is parsed again.
package expr

import (
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
)

// Trust says whether a template is a built-in. The time and memory of any other are limited.
type Trust bool

// The two levels of trust.
const (
	BuiltIn Trust = true
	Custom  Trust = false
)

// Template is a compiled tree. A nil Template evaluates to Omitted. It is safe for concurrent use.
type Template struct {
	at diag.Position
	// dynamic says that there is an expression somewhere in the tree. Without one, constant is its value.
	dynamic  bool
	constant any

	// A dynamic template has one of these.
	pieces []piece     // text
	items  []*Template // a list
	fields []field     // a map
	fault  error       // text that could not be split into pieces
}

type field struct{ key, value *Template }

// Compile finds the expressions in a tree. Each is parsed when it is first needed, and only once.
func Compile(node *document.Node, trust Trust) *Template { return dialect{trust: trust}.compile(node) }

func (d dialect) compile(node *document.Node) *Template {
	if node == nil {
		return nil
	}
	t := &Template{at: node.Pos}
	switch {
	case node.Is(document.String) && strings.Contains(node.Text, "${"):
		t.pieces, t.fault = d.split(node.Text, node.Pos)
		t.dynamic = t.fault != nil || slices.ContainsFunc(t.pieces, func(p piece) bool { return p.code != nil })
	case node.Is(document.List):
		for _, item := range node.Items {
			compiled := d.compile(item)
			t.items = append(t.items, compiled)
			t.dynamic = t.dynamic || compiled.dynamic
		}
	case node.Is(document.Map):
		for _, entry := range node.Fields {
			f := field{
				key:   d.compile(document.Text(entry.Key, entry.Pos)),
				value: d.compile(entry.Value),
			}
			t.fields = append(t.fields, f)
			t.dynamic = t.dynamic || f.key.dynamic || f.value.dynamic
		}
	}
	if !t.dynamic {
		return &Template{at: node.Pos, constant: node.Value()}
	}
	return t
}

// Pos is where the template was written.
func (t *Template) Pos() diag.Position { return t.at }
