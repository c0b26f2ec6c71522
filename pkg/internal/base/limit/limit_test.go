package limit_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/score-krm/score-krm/pkg/internal/base/limit"
)

// Users size their repositories by the table in the docs, so a limit cannot change without it.
func TestTheDocsGiveTheLimits(t *testing.T) {
	page, err := os.ReadFile("../../../../docs/limitations.md")
	require.NoError(t, err)
	english := message.NewPrinter(language.English) // writes 1,000
	for _, row := range []string{
		english.Sprintf("| A file | %d MiB, and %d keys and values", limit.FileBytes>>20, limit.Values),
		english.Sprintf("| All files of a render | %d MiB |", limit.TotalBytes>>20),
		english.Sprintf("refer to each other | %d |", limit.Nesting),
		english.Sprintf("| Workloads | %d |", limit.Workloads),
		english.Sprintf("in your own blueprint | %d items |", limit.ForEach),
		english.Sprintf("one use of your own blueprint in one stage | %d |", limit.Cost),
		english.Sprintf("one workload's placeholders | %d MiB |", limit.TextBytes>>20),
	} {
		assert.Contains(t, string(page), row)
	}
	for _, a := range []limit.Allowance{limit.RenderValues, limit.RenderCost, limit.RenderOutput} {
		assert.Contains(t, string(page), english.Sprintf("| %d | %d | %d |", a.Least, a.PerByte, a.Most))
	}
}
