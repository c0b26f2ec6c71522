package expr_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/engine/expr"
)

func TestErrors(t *testing.T) {
	tests := []struct{ text, message, hint string }{
		{`${name`, `a ${ is not closed`, `write ${"${"}`},
		{`${HOME:-/root}`, `${HOME:-/root}: not valid CEL`, `write ${"${LIKE_THIS}"}`},
		{`${other}`, `${other}: "other" is not known here`, ``},
		{`${params.replica}`, `${params.replica}: params has no field "replica"`, `did you mean "replicas"?`},
		{`${1   +  params.replica}`, `${1 + params.replica}: params has no field "replica"`, `"replicas"`},
		{`${safename(name, 63)}`, `there is no function "safename"`, `did you mean "safeName"?`},
		{`${pear(name)}`, `there is no function "pear"`, `did you mean "peer"?`},
		{`${false && launch()}`, `there is no function "launch"`, `docs/platform/blueprints.md`},
		{`${name + 1}`, `no such overload`, `the values do not have the types`},
		{`a${omit()}`, `${omit()}: it has no value, so it cannot be a part of text`, ``},
		{`a${params.empty}`, `it has no value`, ``},
		{`a${[password]}`, `a map or list that holds a secret cannot become text`, ``},
	}
	for _, test := range tests {
		t.Run(test.text, func(t *testing.T) {
			_, err := compileYAML(t, "first: 1\nsecond:\n- "+test.text).Eval(newScope())
			var fault *expr.Error
			require.ErrorAs(t, err, &fault)
			assert.Equal(t, diag.Position{File: "test.yaml", Line: 3, Column: 3}, fault.At)
			assert.ErrorContains(t, err, test.message)
			assert.Contains(t, hints.Of(err), test.hint)
		})
	}
}

func TestBadKeys(t *testing.T) {
	for _, text := range []string{"web: 1\n${name}: 2", "a: 1\n${params.replicas}: 2", "a: 1\n${password}: 2"} {
		_, err := compileYAML(t, text).Eval(newScope())
		var fault *expr.Error
		require.ErrorAs(t, err, &fault, text)
		assert.ErrorContains(t, err, "a key must be text that no other key of its map has")
		assert.Equal(t, 2, fault.At.Line)
	}
}

func TestAnErrorInALetPointsAtTheLet(t *testing.T) {
	for _, reader := range []string{`${broken}`, `${broken + 1}`} {
		s := newScope()
		s.variables["broken"] = compileYAML(t, "\n\n${params.size.max}")
		_, err := compileYAML(t, reader).Eval(s)

		var fault *expr.Error
		require.ErrorAs(t, err, &fault)
		assert.Equal(t, 3, fault.At.Line)
		assert.Equal(t, "params.size.max", fault.Source)
		var missing *expr.MissingField
		require.ErrorAs(t, err, &missing)
		assert.Equal(t, []string{"params", "size"}, missing.Path)
	}
}

func TestFailIsARefusal(t *testing.T) {
	tests := map[string]expr.Refusal{
		`${fail("too many")}`:                 {Message: "too many"},
		`${[fail("too many", "use fewer")]}`:  {Message: "too many", Hint: "use fewer"},
		`${params.tls ? refusing : "served"}`: {Message: "in a let"},
	}
	for source, want := range tests {
		s := newScope()
		s.variables["refusing"] = compileText(`${fail("in a let")}`, expr.Custom)
		_, err := compileText(source, expr.Custom).Eval(s)
		var refusal *expr.Refusal
		require.ErrorAs(t, err, &refusal, source)
		assert.Equal(t, want, *refusal)
	}
}
