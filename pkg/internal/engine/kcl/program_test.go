package kcl_test

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/engine/kcl"
)

func ExampleProgram_Output() {
	program, _ := kcl.Parse(diag.Position{File: "main.k"}, `
_team = option("team", default="nobody")
labels = {"example.com/team" = _team.lower()}
`)
	fmt.Println(program.Output(kcl.Input{Options: map[string]any{"team": "Shop"}}))
	// Output: map[labels:map[example.com/team:shop]] <nil>
}

func parse(t *testing.T, source string) *kcl.Program {
	t.Helper()
	program, err := kcl.Parse(diag.Position{File: "blueprint.yaml", Line: 10, Column: 9}, source)
	require.NoError(t, err)
	return program
}

func TestNumbersKeepTheirTypes(t *testing.T) {
	names, err := parse(t, "a = 4 / 2\nb = 4 // 2\nc = 1Ki\nd = 500m\ne = round(2.5)").Output(kcl.Input{})
	require.NoError(t, err)
	assert.Equal(t, map[string]any{"a": 2.0, "b": int64(2), "c": int64(1024), "d": 0.5, "e": int64(3)}, names)
}

func TestValueIsThatOfTheLastExpression(t *testing.T) {
	input := kcl.Input{Variables: map[string]any{"pods": []any{map[string]any{"b": 2, "a": 1}}}}
	for source, wanted := range map[string]any{
		"pod = pods[0]\npod.a + pod.b": int64(3),
		"[key for key in pods[0]]":     []any{"a", "b"},
		"len(pods)":                    int64(1),
		"pods[0].missing":              nil,
	} {
		result, err := parse(t, source).Value(input)
		require.NoError(t, err)
		assert.Equal(t, wanted, result, source)
	}
	for source, wanted := range map[string]string{
		"":                    "10:9: error: the program is empty",
		"1\na = 1":            "11:9: error: the last statement must be an expression",
		"pods = 1\npods":      "10:9: error: pods is predefined",
		"1\n1 if True else x": "11:24: error: x is not defined",
	} {
		_, err := parse(t, source).Value(input)
		assert.ErrorContains(t, err, "blueprint.yaml:"+wanted)
	}
}

func TestPositionIsThatOfTheLastAssignment(t *testing.T) {
	program := parse(t, "_a = 1\nif True:\n  _a = 2")
	assert.Equal(t, "blueprint.yaml:12:11", program.Position("_a").String())
	assert.Equal(t, "blueprint.yaml:10:9", program.Position("other").String())
}

func TestConcurrentRunsLeaveTheirInputAlone(t *testing.T) {
	program := parse(t, `a = {x: option("o"), x: {items += [2]}}`)
	options := map[string]any{"o": map[string]any{"items": []any{1}}}
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			names, err := program.Output(kcl.Input{Options: options})
			assert.NoError(t, err)
			assert.Equal(t, "map[a:map[x:map[items:[1 2]]]]", fmt.Sprint(names))
		})
	}
	runs.Wait()
	assert.Equal(t, map[string]any{"o": map[string]any{"items": []any{1}}}, options)
}

func TestSmallRunsAddUpOnTheSharedMeter(t *testing.T) {
	program := parse(t, "a = len(range(100))")
	input := kcl.Input{Budget: limit.Allowance{Least: 1000, Most: 1000}.For(0)}
	_, err := program.Output(input)
	require.NoError(t, err)
	for range 10 {
		_, err = program.Output(input)
	}
	assert.ErrorContains(t, err, "more than 1000 steps together")
}

func TestHostileProgramsEndInLittleMemory(t *testing.T) {
	doubledTypes := "a0 = [1, [1]]\n"
	for i := range 60 {
		doubledTypes += fmt.Sprintf("a%d = {x = a%d, y = [a%d]}\n", i+1, i, i)
	}
	sources := []string{
		doubledTypes,
		"a = " + strings.Repeat("[", 10_000),
		"a = " + strings.Repeat("f(", 10_000),
		"a = " + strings.Repeat("b[", 10_000),
		"a: " + strings.Repeat("[", 10_000),
		"a = 1" + strings.Repeat(" + 1", 10_000),
		"a = " + strings.Repeat("1 if 1 else ", 10_000) + "1",
		"a = {" + strings.Repeat("b.", 10_000) + "c = 1}",
		"if 0: 1\n" + strings.Repeat("elif 0: 1\n", 10_000),
	}
	for _, each := range examples(t) {
		if each.file == "limits.txt" {
			sources = append(sources, each.source)
		}
	}
	for _, source := range sources {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := output(source, kcl.Input{})
		runtime.ReadMemStats(&after)
		assert.ErrorContains(t, err, "more than", "%.60s", source)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(100<<20), "%.60s", source)
	}
}
