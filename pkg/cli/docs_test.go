package cli_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/test/testkit"
)

func TestTheDocsCommandsAndLinksWork(t *testing.T) {
	pages := []string{testkit.Path("README.md"), testkit.Path("CONTRIBUTING.md")}
	for _, pattern := range []string{"*.md", "*/*.md"} {
		found, err := filepath.Glob(testkit.Path("docs", pattern))
		require.NoError(t, err)
		pages = append(pages, found...)
	}
	for _, page := range pages {
		name, err := filepath.Rel(testkit.Path(), page)
		require.NoError(t, err)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text := testkit.Read(t, page)
			hasCommands := regexp.MustCompile("(?m)^```console").MatchString(text)
			assert.Equal(t, hasCommands, testkit.RunPage(t, page) > 0)
			for _, link := range regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`).FindAllStringSubmatch(text, -1) {
				assertLeadsSomewhere(t, page, link[1], link[2])
			}
		})
	}
}

func assertLeadsSomewhere(t *testing.T, page, file, anchor string) {
	t.Helper()
	target := page
	if file != "" {
		target = filepath.Join(filepath.Dir(page), file)
	}
	if _, err := os.Stat(target); !assert.NoError(t, err, "the link to %s is dead", file) || anchor == "" {
		return
	}
	var anchors []string
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(testkit.Read(t, target), -1) {
		words := regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	assert.Contains(t, anchors, anchor, "the link to %s#%s is dead", file, anchor)
}

func TestTheReadmeShowsTheShopAsItIs(t *testing.T) {
	example := testkit.Read(t, testkit.Path("overlays-examples", "shop", "base", "api.score.yaml"))
	assert.Contains(t, testkit.Read(t, testkit.Path("README.md")), example)
}
