package cli_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/test/testkit"
)

const (
	module   = "github.com/score-krm/score-krm/"
	internal = module + "pkg/internal/"
)

// groups are the layers, from the top down.
var groups = []string{"tool", "host", "render", "engine", "spec", "kube", "base"}

// stages are in the order in which they run.
var stages = []string{"load", "bind", "resolve", "link", "compose", "emit"}

var knownToKCL = []string{module + "pkg/diag", internal + "base/limit"}

// productImports returns what each of our packages in the product imports.
func productImports(t *testing.T) map[string][]string {
	t.Helper()
	const list = `go list -deps -f '{{.ImportPath}} {{join .Imports " "}}' ./fn/score-krm ./pkg/krm ./pkg/render`
	imports := map[string][]string{}
	for line := range strings.Lines(testkit.Run(t, testkit.Path(), list)) {
		names := strings.Fields(line)
		assert.NotContains(t, names[0], "client-go")
		if strings.HasPrefix(names[0], module) {
			imports[names[0]] = names[1:]
		}
	}
	require.NotEmpty(t, imports)
	return imports
}

// placeOf returns the group and the name of an internal package. Both are empty for any other.
func placeOf(importPath string) (group, name string) {
	if rest, isInternal := strings.CutPrefix(importPath, internal); isInternal {
		group, name, _ = strings.Cut(rest, "/")
	}
	return group, name
}

func TestTheRulesOfTheArchitectureHold(t *testing.T) {
	architecture := testkit.Read(t, testkit.Path("docs", "architecture.md"))
	for importer, imports := range productImports(t) {
		group, name := placeOf(importer)
		if group == "" {
			continue
		}
		assert.Contains(t, groups, group, "the product imports %s", importer)
		assert.Contains(t, architecture, "`"+group+"/"+name+"`", "the docs do not mention it")
		for _, imported := range imports {
			assert.Empty(t, brokenRule(group, name, imported), "%s imports %s", importer, imported)
		}
		if mustBePure(group, name) && slices.Contains(imports, "time") {
			assertOnlyParsesTime(t, testkit.Path("pkg", "internal", group, name))
		}
	}
}

func mustBePure(group, name string) bool {
	return name == "function" || group != "tool" && group != "host"
}

// assertOnlyParsesTime fails if a package takes anything from time that could read the clock or the local zone.
func assertOnlyParsesTime(t *testing.T, dir string) {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(dir, "*.go"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		for _, used := range regexp.MustCompile(`\btime\.[A-Z]\w*`).FindAllString(testkit.Read(t, file), -1) {
			assert.Contains(t, []string{"time.Parse", "time.ParseDuration", "time.DateOnly"}, used, file)
		}
	}
}

// brokenRule returns the rule that forbids an import, or "".
func brokenRule(group, name, imported string) string {
	impure := []string{"os", "os/exec", "net/http", "math/rand", "math/rand/v2", "crypto/rand"}
	otherGroup, other := placeOf(imported)
	isStage := otherGroup == "render" && slices.Contains(stages, other)
	isFormat := otherGroup == "engine" && (other == "blueprint" || other == "kro" || other == "expr")
	switch {
	case otherGroup != "" && slices.Index(groups, otherGroup) < slices.Index(groups, group):
		return "a group only imports those below it"
	case slices.Contains(impure, imported) && mustBePure(group, name):
		return "the process, the disk and chance stop at host"
	case strings.HasPrefix(imported, "cel.dev/") && name != "expr":
		return "only expr imports CEL"
	case name == "kcl" && strings.HasPrefix(imported, module) && !slices.Contains(knownToKCL, imported):
		return "the KCL evaluator knows only positions and the budget"
	case isFormat && group == "render":
		return "the stages know providers, and no format"
	case isStage && slices.Contains([]string{"model", "verify", "describe", "status", "diff", "overlay"}, name):
		return "what reads a build knows nothing of the stages"
	case isStage && slices.Contains(stages, name) && slices.Index(stages, other) > slices.Index(stages, name):
		return "a stage knows nothing of later ones"
	}
	return ""
}
