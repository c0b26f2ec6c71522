package provisioner_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/engine/provisioner"
)

func read(text string) []*provisioner.Provisioner {
	documents, err := document.Parse("a.provisioners.yaml", []byte(text))
	noBuiltIn := func(string) bool { return false }
	return provisioner.Read(diag.Position{File: "a.provisioners.yaml", Line: 1}, documents, err, noBuiltIn)
}

// output runs an action in the template outputs, and returns what it printed.
func output(t *testing.T, action string) (any, error) {
	t.Helper()
	all := read(`- {uri: "template://a", type: thing, outputs: ` + strconv.Quote("it: '"+action+"'") + "}")
	require.Len(t, all, 1)
	return provider.Use{
		Provider:     all[0],
		Surroundings: &provider.Surroundings{},
		Workload:     map[string]any{"name": "web"},
		Resource:     map[string]any{"type": "thing", "class": "default", "key": "it"},
		Params:       map[string]any{"count": int64(2)},
	}.Start().Output("it")
}

func TestFunctionsGiveTheSameEveryTime(t *testing.T) {
	for action, wanted := range map[string]string{
		`{{ dict "c" 1 "a" 2 "b" 3 | keys | join "" }}`:                    "abc",
		`{{ dict "c" 1 "a" 2 "b" 3 | values | join "" }}`:                  "231",
		`{{ repeat .Params.count "ab" }}`:                                  "abab",
		`{{ if false }}{{ now }}{{ end }}{{ printf "%03d" 7 }}`:            "007",
		`{{ define "a" }}<{{ . }}>{{ end }}{{ template "a" .Id }}`:         "<web.it>",
		`{{ range $i, $n := until 3 }}{{ $n }}{{ else }}none{{ end }}`:     "012",
		`{{ $x := 1 }}{{ with .Params.none }}a{{ else }}{{ $x }}{{ end }}`: "1",
		// Users' objects are named after these, so they can never change.
		`{{ .Guid }}`: "afff8b0f-a9f9-44dd-8116-11ce5f614d14",
		`{{ randAlpha 6 }} {{ randAlphaNum 6 }} {{ randNumeric 6 }}`: "tukehk afrjbi 456813",
	} {
		printed, err := output(t, action)
		assert.NoError(t, err, action)
		assert.Equal(t, wanted, printed, action)
	}
}

func TestWhatIsImpureOrSecretIsRefused(t *testing.T) {
	for action, message := range map[string]string{
		`{{ now }}`:                       "would differ",
		`{{ env "HOME" }}`:                "would differ",
		`{{ getHostByName "a" }}`:         "would differ",
		`{{ uuidv4 }}`:                    "would differ",
		`{{ randInt 1 9 }}`:               "would differ",
		`{{ shuffle "abc" }}`:             "would differ",
		`{{ genPrivateKey "rsa" }}`:       "would be in Git",
		`{{ htpasswd "a" "b" }}`:          "would be in Git",
		`{{ randBytes 4 }}`:               "would be in Git",
		`{{ randNumeric 40 }}`:            "would be in Git",
		`{{ encodeSecretRef "name" "" }}`: "no name or no key",
	} {
		_, err := output(t, action)
		assert.ErrorContains(t, err, message, action)
	}
}

func TestNoTemplateExhaustsTheMachine(t *testing.T) {
	for _, action := range []string{
		`{{ range 2000000000 }}{{ end }}`,
		`{{ range until 2000 }}{{ range until 2000 }}{{ end }}{{ end }}`,
		`{{ define "a" }}{{ template "a" }}{{ template "a" }}{{ end }}{{ template "a" }}`,
		`{{ until 2000000000 }}`,
		`{{ seq 1 2000000000 }}`,
		`{{ untilStep 0 9223372036854775807 1 }}`,
		`{{ repeat 2000000000 "ab" }}`,
		`{{ indent 2000000000 "a" }}`,
		`{{ printf "%999999d" 1 }}`,
		`{{ $s := repeat 100000 "a" }}{{ replace "a" $s $s }}`,
		`{{ $s := repeat 100000 "a" }}{{ regexReplaceAll "a" $s $s }}`,
		`{{ until 50000 | uniq }}`,
		`{{ $s := "a" }}{{ range 64 }}{{ $s = print $s $s }}{{ end }}`,
		`{{ $l := list 1 }}{{ range 64 }}{{ $l = list $l $l }}{{ end }}{{ $l }}`,
		`{{ $d := dict }}{{ $_ := set $d "self" $d }}{{ $d }}`,
		`{{ $d := dict "a" (dict) }}{{ mergeOverwrite $d.a $d }}`,
	} {
		_, err := output(t, action)
		require.Error(t, err, action)
		assert.Regexp(t, "passes the (cost|size) limit|maximum template depth", err.Error(), action)
	}
}

func TestAFileThatCannotBeReadTakesEveryResourceThatReachesIt(t *testing.T) {
	for text, message := range map[string]string{
		"- uri: [":                       "a.provisioners.yaml:1",
		"uri: template://a\ntype: thing": "holds a list",
		"[]\n---\n- {}":                  "would be ignored",
		"- {uri: 'template://a'}":        "type",
	} {
		all := read(text)
		require.Len(t, all, 1, text)
		assert.True(t, all[0].Matches("thing", "default", "web.it"), text)
		assert.ErrorContains(t, all[0].Fault(), message, text)
	}
}
