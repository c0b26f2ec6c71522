package blueprint_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/engine/blueprint"
	"github.com/score-krm/score-krm/pkg/internal/engine/expr"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
)

const (
	resource = "provides: {resource: thing}\n"
	addon    = "provides: {addon: workload}\n"
)

// write returns a Blueprint document. The first line of spec is line 5 of the file thing.yaml.
func write(t *testing.T, spec string) *document.Node {
	t.Helper()
	const head = "apiVersion: score-krm.dev/v1alpha1\nkind: Blueprint\nmetadata: {name: thing}\nspec:\n  "
	roots, err := document.Parse("thing.yaml", []byte(head+strings.ReplaceAll(spec, "\n", "\n  ")))
	require.NoError(t, err)
	return roots[0]
}

func compile(t *testing.T, spec string) *blueprint.Blueprint {
	t.Helper()
	b, err := blueprint.Parse(write(t, spec), expr.Custom)
	require.NoError(t, err)
	return b
}

// assertFault checks that a blueprint has this one fault, or none if it is empty.
func assertFault(t *testing.T, spec, fault string) {
	t.Helper()
	b, err := blueprint.Parse(write(t, spec), expr.Custom)
	assert.Equal(t, fault != "", b.Info().Broken, spec)
	if fault == "" {
		assert.NoError(t, err, spec)
		return
	}
	assert.ErrorContains(t, err, fault, spec)
	assert.Len(t, diaglog.Problems(err), 1, spec)
}

func TestInfo(t *testing.T) {
	info := compile(t, resource+`
outputs: {port: 1, host: a, "*": b}
status: {phase: up}
resources:
- {id: made, template: {apiVersion: batch/v1, kind: Job}}
- {id: read, externalRef: {apiVersion: v1, kind: ConfigMap}}`).Info()
	assert.Equal(t, "thing", info.Name)
	assert.Equal(t, []string{"host", "port"}, info.Outputs)
	assert.Equal(t, []kinds.Type{{Group: "batch", Kind: "Job"}}, info.Makes)
	assert.True(t, info.Custom)
	assert.True(t, info.ReadsObjects)
	assert.NotEmpty(t, info.StatusFields)
}

func TestInfoSaysWhetherOtherWorkloadsDependOnIt(t *testing.T) {
	for _, c := range []struct {
		contributes           string
		links, callsWorkloads bool
	}{
		{"{variables: {A: b}}", false, false},
		{"{route: {host: a, path: /}}", true, false},
		{"{calls: [{pods: {a: b}}]}", true, false},
		{"{calls: [{workload: api}]}", true, true},
		{"{calls: ['${params}']}", true, true},
		{"${params}", true, true},
	} {
		info := compile(t, resource+"contributes: "+c.contributes).Info()
		assert.Equal(t, c.links, info.Links, c.contributes)
		assert.Equal(t, c.callsWorkloads, info.CallsWorkloads, c.contributes)
	}
}
