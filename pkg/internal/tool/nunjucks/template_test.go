package nunjucks_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/tool/nunjucks"
)

func render(source string) (string, error) {
	renderer := nunjucks.Renderer{
		Values:  map[string]string{"name": "My shop_2", "port": "80", "off": "false", "db.size": "5", "a-b": "c"},
		Filters: nunjucks.Filters(),
		Budget:  limit.RenderOutput.For(0),
	}
	var log diaglog.Log
	text := renderer.Render(source, "file", &log)
	return text, log.Err()
}

func TestWhatIsRendered(t *testing.T) {
	for source, want := range map[string]string{
		"a {# ${{ values.none }} #} b":                                                "a  b",
		"a\n {#- note -#}\n b":                                                        "ab",
		`${{ '${{ github.sha }}' }} ${{ "a\"\n" }}`:                                   "${{ github.sha }} a\"\n",
		`{% set id = values.name | lower ~ "!" %}${{ id }}`:                           "my shop_2!",
		"{% raw %}{% raw %}{# a #}{% endraw %}{% endraw %}":                           "{% raw %}{# a #}{% endraw %}",
		`${{ values.name | replace(r/[^a-z]/i, "-") }}`:                               "My-shop_2",
		`${{ values.name | replace(r/(\w+) |(_)/g, "[$1$$]") }}`:                      "[My$]shop[$]2",
		`${{ "a|b|c" | replace("|", ")", 1) }}`:                                       "a)b|c",
		`${{ values.name | title }} ${{ values.name | length }}`:                      "My Shop_2 9",
		`${{ "<\u0001é" | dump }} ${{ {a: 1.50, b: none} | dump }}`:                   `"<u0001é" {"a":1.5,"b":null}`,
		`${{ "" | default("a") }}${{ "" | default("b", true) }}`:                      "b",
		`${{ values.db.size }} ${{ values.a-b }} ${{ values.x.y | d(-1) }}`:           "5 c -1",
		`${{ values.port == 80 and values.port in ["80"] }}`:                          "true",
		`${{ "a" if values.x is defined else values.y or "b" }}`:                      "b",
		`${{ values.off == false }} ${{ values.off | upper }}`:                        "true FALSE",
		"{% if values.off %}a{% elif values.port %}b{% else %}c{% endif %}":           "b",
		"{% if values.x %}{% if 1 %}${{ values.x }}{% else %}a{% endif %}{% endif %}": "",
	} {
		got, err := render(source)
		require.NoError(t, err, source)
		assert.Equal(t, want, got, source)
	}
}

func TestOtherToolsMarkersStay(t *testing.T) {
	for _, source := range []string{
		"${{ github.ref == 'main' && secrets.A || 'b' }}",
		"${{ hashFiles('**/go.sum') }} ${{ steps.values.outputs.x }} ${{ ... }}",
		"${#list[@]} printf('{%d}') {% load static %} {{ .Values.name }}",
	} {
		got, err := render(source)
		require.NoError(t, err, source)
		assert.Equal(t, source, got)
	}
}

func TestWhatIsRefused(t *testing.T) {
	for source, message := range map[string]string{
		"${{ values.nane }}":                        `needs the value "nane"`,
		"${{ values.x | lower | default('a') }}":    `needs the value "x"`,
		"${{ 'a' | lowr }}":                         `the filter "lowr" is not supported`,
		"${{ values.name ~ other }}":                `no variable "other"`,
		"${{ values.port + 1 }}":                    "values.port + 1 is not supported",
		"${{ not values.name == 'a' }}":             "is not supported",
		"${{ values.name":                           "never closed",
		"{% raw %}a":                                "never closed",
		"{% include 'other' %}":                     "include 'other' is not supported",
		"{% if 1 %}":                                "has no endif",
		"{% endif %}":                               "has no if",
		"${{ 'ß' | upper }}":                        "changing the case",
		`${{ "a" | replace(r/(?=a)/, "") }}`:        "r/(?=a)/ is not supported",
		`${{ "a" | replace(r/\z/, "") }}`:           "is not supported",
		`${{ "ab" | replace(r/((a)|b)+/, "$2") }}`:  "is not supported",
		`${{ "baac" | replace(r/a*/g, "-") }}`:      "not supported on this text",
		"${{ " + strings.Repeat("(", 5000) + "1 }}": "passes the limit",
		"{% set a = 'a' %}" + strings.Repeat("{% set a = a ~ a %}", 40): "passes the limit",
	} {
		_, err := render("first line\n" + source)
		require.ErrorContains(t, err, message, source)
		assert.Equal(t, 2, diaglog.Problems(err)[0].Line, source)
	}
}

func FuzzRender(f *testing.F) {
	f.Add(`{%- set a = values.name | replace(r/(a)+/g, "$1") -%}${{ [a, 1][0] if a else {b: 1}.b }}{# c #}`)
	f.Add("{% if a %}{% raw %}${{ a }}{% endraw %}{% else %}{% endif %}")
	f.Fuzz(func(t *testing.T, source string) {
		got, err := render(source)
		if !strings.Contains(source, "{") {
			require.NoError(t, err)
			assert.Equal(t, source, got)
		}
	})
}
