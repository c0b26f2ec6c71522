package function

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAListMayLackItemsInAnySpelling(t *testing.T) {
	for _, items := range []string{"", "items:", "items: null", "items: ~", "items: []", "items: []\n---"} {
		list, err := parseList([]byte("kind: ResourceList\n" + items + "\n"))
		require.NoError(t, err, items)
		assert.Empty(t, list.Items)
	}
}

func TestTheResultsOfEarlierFunctionsAreKept(t *testing.T) {
	for _, results := range []string{"[{message: a}]", "{items: [{message: a}]}"} {
		list, err := parseList([]byte("kind: ResourceList\nresults: " + results))
		require.NoError(t, err)
		assert.Equal(t, []any{map[string]any{"message": "a"}}, list.earlierResults())
	}
}

func TestWhatIsNoListIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		" ":                                   "it is empty",
		"kind: List":                          `its kind is "List"`,
		"kind: ResourceList\n---\nkind: List": "more than one document",
		"kind: ResourceList\nitems: [text]":   "must be a map",
	} {
		_, err := parseList([]byte(text))
		assert.ErrorContains(t, err, want)
	}
}
