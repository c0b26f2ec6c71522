package git

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/test/testkit"
)

func TestAllThatGitCallsLocalIsDroppedButItsSettings(t *testing.T) {
	testkit.SkipWithout(t, "git")
	local, err := Repository{Dir: t.TempDir()}.Run(t.Context(), "rev-parse", "--local-env-vars")
	require.NoError(t, err)
	for name := range strings.FieldsSeq(local) {
		t.Setenv(name, "set")
		if name == "GIT_CONFIG_PARAMETERS" || name == "GIT_CONFIG_COUNT" {
			assert.Contains(t, inheritedVariables(), name+"=set")
		} else {
			assert.NotContains(t, inheritedVariables(), name+"=set")
		}
	}
}

func TestTheRepositoryIsHiddenOnlyUntilItIsRestored(t *testing.T) {
	t.Setenv("GIT_DIR", "mine")
	restore := HideRepository()
	assert.Empty(t, os.Getenv("GIT_DIR"))
	restore()
	assert.Equal(t, "mine", os.Getenv("GIT_DIR"))
}
