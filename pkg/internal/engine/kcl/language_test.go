package kcl_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/engine/kcl"
)

// example is a program of testdata. The line after it is "=> " and its output as JSON, or "!! " and the line and a
// part of its error. An empty line ends it.
type example struct{ file, source, output, failure string }

func examples(t testing.TB) []example {
	t.Helper()
	files, err := filepath.Glob("testdata/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	var all []example
	for _, file := range files {
		content, err := os.ReadFile(file)
		require.NoError(t, err)
		for text := range strings.SplitSeq(strings.TrimSpace(string(content)), "\n\n") {
			each := example{file: filepath.Base(file)}
			text, each.output, _ = strings.Cut(text, "\n=> ")
			each.source, each.failure, _ = strings.Cut(text, "\n!! ")
			require.NotEmpty(t, each.output+each.failure, text)
			all = append(all, each)
		}
	}
	return all
}

func output(source string, input kcl.Input) (any, error) {
	program, err := kcl.Parse(diag.Position{File: "main.k"}, source)
	if err != nil {
		return nil, err
	}
	return program.Output(input)
}

func TestExamples(t *testing.T) {
	for _, each := range examples(t) {
		t.Run(each.file, func(t *testing.T) {
			result, err := output(each.source, kcl.Input{})
			if each.failure != "" {
				line, message, _ := strings.Cut(each.failure, ": ")
				require.ErrorContains(t, err, message, each.source)
				assert.ErrorContains(t, err, "main.k:"+line+":", each.source)
				return
			}
			require.NoError(t, err, each.source)
			encoded, err := json.Marshal(result)
			require.NoError(t, err)
			assert.JSONEq(t, each.output, string(encoded), each.source)
		})
	}
}

// FuzzProgram holds that no source makes the evaluator panic, that each error has a line, and that a run repeats.
func FuzzProgram(f *testing.F) {
	for _, each := range examples(f) {
		if each.file != "limits.txt" {
			f.Add(each.source)
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		input := kcl.Input{Options: map[string]any{"a": map[string]any{"b": []any{1, "c", nil, 0.5}}}}
		first, err := output(source, input)
		if err != nil {
			var problems diag.List
			require.ErrorAs(t, err, &problems)
			require.Positive(t, problems[0].Line)
			require.LessOrEqual(t, problems[0].Line, strings.Count(source, "\n")+1)
			return
		}
		second, err := output(source, input)
		require.NoError(t, err)
		require.Equal(t, first, second)
		_, err = json.Marshal(first)
		require.NoError(t, err)
	})
}

func TestTheGuidesExampleRuns(t *testing.T) {
	page, err := os.ReadFile("../../../../docs/platform/kcl.md")
	require.NoError(t, err)
	_, source, _ := strings.Cut(string(page), "```kcl title=\"main.k\"\n")
	source, _, _ = strings.Cut(source, "```")
	result, err := output(source, kcl.Input{})
	require.NoError(t, err)
	encoded, err := json.Marshal(result)
	require.NoError(t, err)
	assert.JSONEq(t, `{"resources": [
		{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "platform-test"}},
		{"apiVersion": "v1", "kind": "Namespace",
			"metadata": {"name": "platform-prod", "labels": {"example.com/critical": "true"}}}
	]}`, string(encoded))
}
