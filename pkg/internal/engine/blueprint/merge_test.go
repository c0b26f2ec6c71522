package blueprint

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/test/yamltest"
)

func TestMerged(t *testing.T) {
	for _, tc := range []struct{ base, over, want string }{
		{"{a: {b: 1, c: 2}}", "{a: {b: null, d: 3}}", "{a: {c: 2, d: 3}}"},
		{"{a: text}", "{a: {b: 1, c: null}}", "{a: {b: 1}}"},
		{
			"[{name: a, x: 1}, {name: b}]", "[{name: c}, {name: a, y: 2}]",
			"[{name: a, x: 1, y: 2}, {name: b}, {name: c}]",
		},
		{"[{port: 1}]", "[{port: 2}]", "[{port: 2}]"},
		{"[{name: a}]", "[]", "[]"},
	} {
		base := yamltest.Data(t, tc.base)
		got, err := merged(base, yamltest.Data(t, tc.over))
		require.NoError(t, err)
		assert.Equal(t, yamltest.Data(t, tc.want), got)
		assert.Equal(t, yamltest.Data(t, tc.base), base, "other results share it")
	}
	_, err := merged(yamltest.Data(t, "[{name: a}, {name: a}]"), yamltest.Data(t, "[{name: a}]"))
	assert.ErrorContains(t, err, `several items are named "a"`)
}
