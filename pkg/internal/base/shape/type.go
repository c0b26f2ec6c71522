// Package shape describes what a document may hold, and reads documents by that description.
// One Type, made from a Go struct or from kro's SimpleSchema, validates input, forgives ordinary
// variations, fills in defaults and prints itself as JSON Schema.
package shape

import (
	"regexp"
	"sync/atomic"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
)

// Kind is the sort of value that a Type accepts.
type Kind uint8

// The kinds. An Object has known fields, while a Map has any keys.
const (
	Any Kind = iota
	String
	Integer
	Number
	Boolean
	List
	Map
	Object
)

func (k Kind) isScalar() bool { return k == String || k == Integer || k == Number || k == Boolean }

// Type describes a value.
type Type struct {
	Kind   Kind
	Elem   *Type // of a List or a Map
	Fields []Field
	Open   bool // an Object that keeps fields it does not know

	Description string
	Required    bool
	Default     *document.Node
	// Implied objects are read as {} when absent, so that the defaults of their fields apply.
	Implied bool
	// Deferred values are described here, but validated by whoever reads them later.
	Deferred bool

	Enum                 []string
	Minimum, Maximum     *float64
	MinLength, MaxLength *int
	MinItems, MaxItems   *int
	UniqueItems          bool
	Pattern              *regexp.Regexp
	Format, KeyFormat    string
	// OrText says that an Integer may also be text that is no number, such as 25%.
	OrText bool
	// Single says that a List of one scalar may be written as that scalar alone.
	Single bool
	// Octal says that a leading zero makes an Integer octal, as in a file's mode 0644.
	Octal bool
	// MergeKeys are the fields by which a List's items are matched, and Whole says that two values are never mixed.
	// This package only carries them.
	MergeKeys []string
	Whole     bool
	// Rules are CEL conditions on self. This package only carries them.
	Rules []string
	// Immutable, ListType and ListMapKeys govern updates in a cluster. A render has no earlier value, so only
	// a published definition has a use for them.
	Immutable   bool
	ListType    string
	ListMapKeys []string

	// defaults is what an Object reads as when nothing is written, once that is known.
	defaults *atomic.Pointer[map[string]any]
}

func newObject() *Type { return &Type{Kind: Object, defaults: new(atomic.Pointer[map[string]any])} }

// Field is a named part of an Object.
type Field struct {
	Name string
	*Type
	index []int // in the Go struct, if the Type came from one
}

// Field returns the type of an Object's field, or nil.
func (t *Type) Field(name string) *Type {
	for _, field := range t.Fields {
		if field.Name == name {
			return field.Type
		}
	}
	return nil
}

// Names returns the names of an Object's fields.
func (t *Type) Names() []string {
	names := make([]string, len(t.Fields))
	for i, field := range t.Fields {
		names[i] = field.Name
	}
	return names
}

// String returns the type as SimpleSchema writes it.
func (t *Type) String() string {
	switch t.Kind {
	case List:
		return "[]" + t.Elem.String()
	case Map:
		return "map[string]" + t.Elem.String()
	default:
		return map[Kind]string{
			Any: "any", String: "string", Integer: "integer", Number: "float", Boolean: "boolean", Object: "object",
		}[t.Kind]
	}
}

// hasDefaults reports whether an Object that is left out would be valid, and would have some value.
func (t *Type) hasDefaults() bool {
	some := false
	for _, field := range t.Fields {
		if field.Required && field.Default == nil {
			return false
		}
		if field.Default != nil || field.Implied {
			some = true
		}
	}
	return some
}
