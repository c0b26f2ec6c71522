package document_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/test/yamltest"
)

func TestLookupAndLocate(t *testing.T) {
	root := yamltest.Parse(t, "f", "a:\n  name: web\n  ports:\n  - 80\n")
	for _, test := range []struct{ path, text, at string }{
		{"a.name", "web", "f:2:9"},
		{"a.ports", "", "f:3:3"},
		{"a.ports.0", "80", "f:4:5"},
		{"a.ports.1", "", "f:3:3"},
		{"a.ports.-1", "", "f:3:3"},
		{"a.missing.deeper", "", "f:1:1"},
	} {
		path := strings.Split(test.path, ".")
		assert.Equal(t, test.text, root.Lookup(path...), test.path)
		assert.Equal(t, test.at, root.Locate(path...).String(), test.path)
	}
}

func TestEditsLeaveTheOriginalAlone(t *testing.T) {
	const written = "{a: {b: x, c: drop}, list: [x, drop, 1], same: [1]}"
	root := yamltest.Parse(t, "f", written)
	added := document.Text("new", diag.Position{})
	upper := root.MapStrings(func(text *document.Node) *document.Node {
		if text.Text == "drop" {
			return nil
		}
		return document.Text(strings.ToUpper(text.Text), text.Pos)
	})
	for want, got := range map[string]*document.Node{
		"{b: new, c: drop}":                    root.With(added, "a", "b").Get("a"),
		"{b: x, c: drop, d: {e: new}}":         root.With(added, "a", "d", "e").Get("a"),
		"{c: drop}":                            root.Without("a", "b").Get("a"),
		"{a: {b: X}, list: [X, 1], same: [1]}": upper,
	} {
		assert.Equal(t, yamltest.Data(t, want), got.Value())
	}
	assert.Equal(t, yamltest.Parse(t, "f", written), root)
	assert.Same(t, root.Get("same"), upper.Get("same"))
	assert.Same(t, root, root.Without("missing"))
}

func TestPlacedLike(t *testing.T) {
	placed := yamltest.Parse(t, "host", "{a: {b: 1, extra: 2}}").PlacedLike(yamltest.Parse(t, "f", "a:\n  b: 9\n"))
	assert.Equal(t, yamltest.Data(t, "{a: {b: 1, extra: 2}}"), placed.Value())
	assert.Equal(t, "f:2:6", placed.Locate("a", "b").String())
	assert.Equal(t, "f:2:3", placed.Locate("a", "extra").String())
}

func TestFromValueIsTheReverseOfValue(t *testing.T) {
	type secret struct{ name string }
	values := map[string]any{
		"nothing":       nil,
		"text":          "a",
		"true or false": true,
		"a number":      1.5,
		"a list":        []any{int64(1)},
		"a map":         map[string]any{"a": "b"},
		"a secret":      secret{"db"},
	}
	root := document.FromValue(values, diag.Position{File: "f"})
	assert.Equal(t, values, root.Value())
	assert.IsIncreasing(t, root.Keys())
	for description := range values {
		assert.Equal(t, description, root.Get(description).Describe())
	}
}

func TestTextsHasEveryKeyAndScalarInOrder(t *testing.T) {
	root := yamltest.Parse(t, "f", "{b: [x, 1, {c: true}], a: null}")
	assert.Equal(t, []string{"b", "x", "1", "c", "true", "a"}, root.Texts())
	assert.Empty(t, root.Get("missing").Texts())
}
