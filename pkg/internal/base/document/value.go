package document

import (
	"maps"
	"slices"
	"strconv"

	"github.com/score-krm/score-krm/pkg/diag"
)

// Value returns the node as plain data: maps, lists, strings, int64, float64, bool and nil.
func (n *Node) Value() any {
	switch {
	case n.Absent():
		return nil
	case n.Kind == String:
		return n.Text
	case n.Kind == List:
		items := make([]any, len(n.Items))
		for i, item := range n.Items {
			items[i] = item.Value()
		}
		return items
	case n.Kind == Map:
		fields := make(map[string]any, len(n.Fields))
		for _, field := range n.Fields {
			fields[field.Key] = field.Value.Value()
		}
		return fields
	default:
		return n.Scalar
	}
}

// FromValue is the reverse of Value, with every node at one position. Other types become Opaque.
func FromValue(value any, at diag.Position) *Node {
	switch v := value.(type) {
	case nil:
		return &Node{Kind: Null, Pos: at}
	case string:
		return Text(v, at)
	case bool:
		return &Node{Kind: Bool, Pos: at, Text: strconv.FormatBool(v), Scalar: v}
	case int64:
		return &Node{Kind: Int, Pos: at, Text: strconv.FormatInt(v, 10), Scalar: v}
	case float64:
		return &Node{Kind: Float, Pos: at, Text: strconv.FormatFloat(v, 'f', -1, 64), Scalar: v}
	case []any:
		node := &Node{Kind: List, Pos: at}
		for _, item := range v {
			node.Items = append(node.Items, FromValue(item, at))
		}
		return node
	case map[string]any:
		node := &Node{Kind: Map, Pos: at, Fields: make([]Field, 0, len(v))}
		for _, key := range slices.Sorted(maps.Keys(v)) {
			node.Fields = append(node.Fields, Field{Key: key, Pos: at, Value: FromValue(v[key], at)})
		}
		return node
	default:
		return &Node{Kind: Opaque, Pos: at, Scalar: v}
	}
}

// Size returns the bytes of all text in the tree, and perValue more for each value.
func (n *Node) Size(perValue int) int {
	if n == nil {
		return 0
	}
	size := len(n.Text) + perValue
	for _, item := range n.Items {
		size += item.Size(perValue)
	}
	for _, field := range n.Fields {
		size += len(field.Key) + field.Value.Size(perValue)
	}
	return size
}

// Texts lists every key and scalar of the tree, in the order they were written.
func (n *Node) Texts() []string { return n.appendTexts(nil) }

func (n *Node) appendTexts(texts []string) []string {
	if n.IsScalar() {
		return append(texts, n.Text)
	}
	for _, field := range n.Entries() {
		texts = append(texts, field.Key)
		texts = field.Value.appendTexts(texts)
	}
	for _, item := range n.Elements() {
		texts = item.appendTexts(texts)
	}
	return texts
}
