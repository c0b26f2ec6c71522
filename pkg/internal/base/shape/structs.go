package shape

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
)

// Struct reads documents into the Go struct T, whose tags describe them:
//
//	json:"name"       the field's name
//	open:"true"       an object that keeps the fields it does not know
//	single:"true"     a list whose one item may be written alone
//	shape:"markers"   SimpleSchema markers, such as required=true minimum=1
//	doc:"sentence"    the description in schemas and in the reference
//
// A *document.Node or Later field receives its part of the document unread.
type Struct[T any] struct {
	// Type describes T. It is built on first use, so that start-up stays quick.
	Type func() *Type
}

// For returns the reader of T.
func For[T any]() Struct[T] {
	return Struct[T]{Type: sync.OnceValue(func() *Type { return typeOf(reflect.TypeFor[T]()) })}
}

// Decode reads node. Fields with a fault are left at their zero value.
func (s Struct[T]) Decode(node *document.Node, name string) (T, error) {
	data, err := s.Type().Read(node, name)
	return s.From(data), err
}

// From fills a T with what Type().Read returned.
func (s Struct[T]) From(data any) T {
	var result T
	fill(reflect.ValueOf(&result).Elem(), s.Type(), data)
	return result
}

// Later is a part of a document that has the shape of T, but is read at a later stage.
type Later[T any] struct{ *document.Node }

func (Later[T]) eventualType() reflect.Type { return reflect.TypeFor[T]() }

type later interface{ eventualType() reflect.Type }

// structTypes has the Type of each Go struct that has been read. The options alone are part of four formats.
var structTypes sync.Map

func typeOf(goType reflect.Type) *Type {
	if goType == reflect.TypeFor[*document.Node]() {
		return &Type{Deferred: true}
	}
	switch goType.Kind() {
	case reflect.String:
		return &Type{Kind: String}
	case reflect.Int, reflect.Int32, reflect.Int64:
		return &Type{Kind: Integer}
	case reflect.Float64:
		return &Type{Kind: Number}
	case reflect.Bool:
		return &Type{Kind: Boolean}
	case reflect.Slice:
		return &Type{Kind: List, Elem: typeOf(goType.Elem())}
	case reflect.Map:
		return &Type{Kind: Map, Elem: typeOf(goType.Elem())}
	case reflect.Pointer:
		t := typeOf(goType.Elem())
		t.Implied = false // a pointer stays nil when its field is left out
		return t
	case reflect.Struct:
		known, isKnown := structTypes.Load(goType)
		if !isKnown {
			known, _ = structTypes.LoadOrStore(goType, structType(goType))
		}
		return new(*known.(*Type)) // a copy, since a field's own markers are set on it
	default:
		return &Type{}
	}
}

func structType(goType reflect.Type) *Type {
	if deferred, ok := reflect.TypeAssert[later](reflect.Zero(goType)); ok {
		t := typeOf(deferred.eventualType())
		t.Deferred = true
		t.Implied = false
		return t
	}
	t := newObject()
	for _, goField := range reflect.VisibleFields(goType) {
		name, _, _ := strings.Cut(goField.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		field := Field{Name: name, Type: typeOf(goField.Type), index: goField.Index}
		field.Description = goField.Tag.Get("doc")
		field.Open = goField.Tag.Get("open") != ""
		field.Single = goField.Tag.Get("single") != ""
		if err := field.applyMarkers(goField.Tag.Get("shape"), diag.Position{}, ownDialect); err != nil {
			panic(fmt.Sprintf("tag of %s.%s: %v", goType, goField.Name, err))
		}
		t.Fields = append(t.Fields, field)
	}
	t.Implied = !slices.ContainsFunc(t.Fields, func(field Field) bool { return field.Required })
	return t
}
