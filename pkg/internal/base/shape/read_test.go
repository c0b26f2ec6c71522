package shape_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/base/value"
	"github.com/score-krm/score-krm/pkg/internal/test/yamltest"
)

func TestReadForgivesAndFillsIn(t *testing.T) {
	for _, test := range []struct {
		declaration, written string
		want                 any
	}{
		{"string", "1.10", "1.10"},
		{"string | enum=TCP,UDP", "' udp'", "UDP"},
		{"string | format=quantity", "' 5K '", "5k"},
		{"string | format=hostname", "Shop.Example.com", "shop.example.com"},
		{"string | maxLength=2", "éé", "éé"},
		{"integer | minimum=80 maximum=80", "'80'", int64(80)},
		{"integer", "0644", int64(644)},
		{"integer", "0x1F", int64(31)},
		{"integer", "2.0", int64(2)},
		{"float", "2", 2.0},
		{"boolean", "Off", false},
		{"integer | default=3", "null", int64(3)},
		{`[]string | default=["a b"]`, "null", []any{"a b"}},
		{"map[string]integer", "{a: '1'}", map[string]any{"a": int64(1)}},
		{"object", "{any: [x]}", map[string]any{"any": []any{"x"}}},
	} {
		got, err := field(t, test.declaration).Read(yamltest.Parse(t, "f", "v: "+test.written), "params")
		assert.NoError(t, err, test.declaration)
		assert.Equal(t, map[string]any{"v": test.want}, got, test.declaration)
	}
}

func TestReadRefuses(t *testing.T) {
	for _, test := range []struct{ declaration, written, want string }{
		{"integer", "1.5", `f:1:4: error: params.v must be a whole number, not "1.5"`},
		{"float", "NaN", "must be a number"},
		{"boolean", "maybe", "must be true or false"},
		{"integer | minimum=1", "0", "must be at least 1"},
		{"integer | maximum=9", "10", "must be at most 9"},
		{"integer | enum=1,2", "3", "must be one of 1, 2"},
		{"string | enum=small,large", "smal", `did you mean "small"?`},
		{"string | minLength=2", "a", "needs at least 2 characters, and has 1"},
		{"string | pattern=^a+$", "b", "must be text that matches ^a+$"},
		{"string | format=label", "'{{ name }}'", "a template was not filled in"},
		{"string | format=url", "https://me:hunter2@host", `not "https://…@host"`},
		{"string | required=true", "null", `params needs the field "v"`},
		{"string", "[a]", "params.v must be text, not a list"},
		{"[]integer", "[1, a]", "params.v[1] must be a whole number"},
		{"[]string | format=label", "[A_]", "params.v[0] must be at most 63 lower-case"},
		{"[]string | uniqueItems=true", "[a, a]", "params.v lists this item twice"},
		{"[]string | maxItems=1", "[a, b]", "has 2 entries, and may have at most 1"},
		{"map[string]string | keys=identifier", "{a-b: c}", "a key of params.v must be letters"},
	} {
		_, err := field(t, test.declaration).Read(yamltest.Parse(t, "f", "v: "+test.written), "params")
		yamltest.AssertOneProblem(t, test.want, err)
	}
}

func TestCheckLeavesPlaceholdersAndMissingFieldsForLater(t *testing.T) {
	required := field(t, "integer | required=true")
	assert.NoError(t, required.Check(yamltest.Parse(t, "f", "{}"), ""))
	assert.NoError(t, required.Check(yamltest.Parse(t, "f", "v: ${later}"), ""))
	yamltest.AssertOneProblem(t, "v must be a whole number", required.Check(yamltest.Parse(t, "f", "v: many"), ""))
}

func TestASecretIsTextThatCannotBeChecked(t *testing.T) {
	secret := map[string]any{"v": value.Text{value.StoreSecret{Key: "k"}}}
	node := document.FromValue(secret, diag.Position{})
	got, err := field(t, "string").Read(node, "")
	assert.NoError(t, err)
	assert.Equal(t, secret, got)
	_, err = field(t, "string | format=url").Read(node, "")
	yamltest.AssertOneProblem(t, "v must be text, not a secret", err)
}

func TestFormats(t *testing.T) {
	for format, test := range map[string]struct{ valid, invalid []string }{
		"name":     {[]string{"a1", "a-b"}, []string{"a", "a-", "Ab"}},
		"workload": {[]string{"a", "ns/a"}, []string{"a/b/c"}},
		"hostname": {[]string{"*.a.example"}, []string{"10.0.0.1", strings.Repeat("a", 64) + ".b"}},
		"quantity": {[]string{"500m", "1Ei", "1e99"}, []string{"-1", "Gi", "1e100", "1E100", "1GB"}},
		"cidr":     {[]string{"10.0.0.0/16"}, []string{"10.0.0.1/16", "10.0.0.0"}},
		"image":    {[]string{"host:5000/a/b:1.2"}, []string{"a b", "App"}},
		"mode":     {[]string{"0644", "644", "0o644"}, []string{"0999"}},
	} {
		for _, text := range test.valid {
			assert.True(t, shape.Conforms(text, format), text)
		}
		for _, text := range test.invalid {
			assert.False(t, shape.Conforms(text, format), text)
		}
	}
	assert.True(t, shape.QuantityLess("1G", "1Gi"))
	assert.False(t, shape.QuantityLess("1", "1000m"))
	assert.False(t, shape.QuantityLess("much", "1"))
}
