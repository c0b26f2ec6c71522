//go:build e2e

package e2e

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/engine/kcl"
)

// kclCase is one of KCL's own test programs. Stdout is nil for one that must fail.
type kclCase struct {
	Name, Source string
	Stdout       *string
}

func TestKCLMatchesOrRefusesItsOwnTestPrograms(t *testing.T) {
	lines, err := fs.ReadFile(corpus(t), "kcl/grammar-cases.jsonl")
	require.NoError(t, err)
	beyondTheSubset := regexp.MustCompile(`(?m)^\s*(schema|rule|import|mixin|protocol)\s`)
	var all, mustFail, plain, matched, beyond int
	for line := range strings.Lines(string(lines)) {
		var each kclCase
		require.NoError(t, json.Unmarshal([]byte(line), &each))
		all++
		var output any
		program, err := kcl.Parse(diag.Position{File: each.Name}, each.Source)
		if err == nil {
			output, err = program.Output(kcl.Input{})
		}
		if each.Stdout == nil {
			mustFail++
			assert.Error(t, err, "%s must fail:\n%s", each.Name, each.Source)
			continue
		}
		isPlain := !beyondTheSubset.MatchString(each.Source)
		if isPlain {
			plain++
		}
		switch {
		case err != nil && isPlain:
			t.Logf("refused: %v", err)
		case err != nil:
			beyond++
		case !each.prints(output):
			t.Errorf("%s differs:\n%s\nKCL prints:\n%s\nwe give: %#v", each.Name, each.Source, *each.Stdout, output)
		case isPlain:
			matched++
		}
	}
	t.Logf("%d programs, of which %d must fail; %d of %d plain ones match", all, mustFail, matched, plain)
	t.Logf("%d of the %d others are refused", beyond, all-mustFail-plain)
	assert.Equal(t, []int{1349, 328, 385}, []int{all, mustFail, plain})
	assert.GreaterOrEqual(t, matched, 340)
}

// prints reports whether KCL's YAML holds the same values, of the same types. What print() wrote comes before it.
func (c kclCase) prints(output any) bool {
	for text := *c.Stdout; ; {
		if reflect.DeepEqual(decodeKCLOutput(text), output) {
			return true
		}
		if text == "" || !strings.Contains(c.Source, "print(") {
			return false
		}
		_, text, _ = strings.Cut(text, "\n")
	}
}

// decodeKCLOutput returns a list for several documents, and an error for what is not YAML.
func decodeKCLOutput(text string) any {
	var documents []any
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document any
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		documents = append(documents, withInt64(document))
	}
	switch len(documents) {
	case 0:
		return map[string]any{}
	case 1:
		return documents[0]
	}
	return documents
}

func withInt64(value any) any {
	switch value := value.(type) {
	case int:
		return int64(value)
	case []any:
		for i, item := range value {
			value[i] = withInt64(item)
		}
	case map[string]any:
		for key, item := range value {
			value[key] = withInt64(item)
		}
	}
	return value
}
