package kro_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/engine/kro"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
)

// withField returns a definition whose spec has one field, v.
func withField(t *testing.T, declared string) *shape.Type {
	t.Helper()
	root := parse(t, appDefinition)[0].With(document.Text(declared, diag.Position{}), "spec", "schema", "spec", "v")
	p, err := kro.Parse(root)
	require.NoError(t, err)
	return p.Info().Params
}

// written returns what a template makes of some text.
func written(t *testing.T, text string) (any, error) {
	t.Helper()
	source := strings.Replace(appDefinition, "kind: ConfigMap,", fmt.Sprintf("kind: ConfigMap, v: %q,", text), 1)
	p, err := kro.Parse(parse(t, source)[0])
	if err != nil {
		return nil, err
	}
	use := useOf(t)
	use.Provider = p
	objects, err := use.Start().Objects()
	if err != nil {
		return nil, err
	}
	return objects[0].Get("v"), nil
}

func TestADefaultHasTheEscapesOfJSON(t *testing.T) {
	for marker, wanted := range map[string]string{
		`default="a\nb\tc"`:  "a\nb\tc",
		`default=a\nb`:       "a\nb",
		`default="\u00e9"`:   "é",
		`default="a\\\\n"`:   `a\n`,
		`default="\\\"a"`:    `"a`,
		`default="say \"a"`:  `say "a`, // kro refuses these two
		`default="\d+ and+"`: `\d+ and+`,
	} {
		spec, err := withField(t, "string | "+marker).Read(nil, "spec")
		require.NoError(t, err)
		assert.Equal(t, wanted, spec.(map[string]any)["v"], marker)
	}
}

func TestOtherMarkersKeepTheirBackslashes(t *testing.T) {
	field := withField(t, `string | description="a\nb \"c\"" pattern="^\d\\.\b"`).Field("v")
	assert.Equal(t, `a\nb "c"`, field.Description)
	assert.Equal(t, `^\d\.\b`, field.Pattern.String())
}

func TestABlueprintsDefaultKeepsItsBackslashes(t *testing.T) {
	params, err := shape.Parse(parse(t, `v: string | default="C:\new"`)[0], nil)
	require.NoError(t, err)
	assert.Equal(t, `C:\new`, params.Field("v").Default.Text)
}

func TestEveryValidationMarkerHolds(t *testing.T) {
	spec := withField(t, `integer | validation="self > 1" validation="self < 5"`)
	for value, fault := range map[string]string{"v: 1": "self > 1", "v: 5": "self < 5"} {
		_, err := provider.Read(spec, parse(t, value)[0], "spec", diag.Position{})
		assert.ErrorContains(t, err, fault)
	}
}

func TestTimesAreWrittenAsKroWritesThem(t *testing.T) {
	for text, wanted := range map[string]any{
		`${duration("90s")}`:                            "1m30s",
		`${duration("1h")}`:                             "1h0m0s",
		`${duration("0.25s")}`:                          "250ms",
		`${string(duration("90s"))}`:                    "90s",
		`${duration("1h") > duration("90s")}`:           true,
		`${optional.of([duration("1h")])}`:              []any{"1h0m0s"},
		`${{"a": duration("60s"), "b": omit()}}`:        map[string]any{"a": "1m0s"},
		`${{"a": duration("60s")}.merge({"b": 1}).a}`:   "1m0s",
		`${json.marshal([duration("60s")])}`:            `["1m0s"]`,
		`${timestamp("2020-01-02T03:04:05.678+01:00")}`: "2020-01-02T02:04:05Z",
	} {
		got, err := written(t, text)
		require.NoError(t, err, text)
		assert.Equal(t, wanted, got, text)
	}
}

func TestAnUnclosedExpressionIsText(t *testing.T) {
	for text, wanted := range map[string]string{
		`${`:                          `${`,
		"echo ${HOME\n":               "echo ${HOME\n",
		`${schema.kind} costs ${`:     `WebApp costs ${`,
		`${ a {b}`:                    `${ a {b}`,
		`grep "${" is ${schema.kind}`: `grep "${" is WebApp`,
	} {
		got, err := written(t, text)
		require.NoError(t, err, text)
		assert.Equal(t, wanted, got, text)
	}
}

func TestWhatKroRefusesIsStillNotClosed(t *testing.T) {
	for _, text := range []string{`${a ${schema.kind}`, `${it's}`, strings.Repeat(`"${`, 500)} {
		_, err := written(t, text)
		assert.ErrorContains(t, err, "a ${ is not closed", text)
	}
}
