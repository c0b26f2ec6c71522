package git

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/host/workspace"
)

// repositoryVariables tie git to one repository, wherever it runs. Git sets them for its hooks and aliases, so a
// "git init" or "git fetch" that inherits them changes the user's own repository.
//
// They are what "git rev-parse --local-env-vars" lists, and what a server's hooks get. As Git does for a submodule,
// we keep GIT_CONFIG_PARAMETERS and GIT_CONFIG_COUNT, through which CI systems pass credentials.
var repositoryVariables = []string{
	"GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_COMMON_DIR", "GIT_CONFIG", "GIT_DIR", "GIT_GRAFT_FILE",
	"GIT_IMPLICIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_INTERNAL_SUPER_PREFIX", "GIT_NAMESPACE",
	"GIT_NO_REPLACE_OBJECTS", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX", "GIT_QUARANTINE_PATH", "GIT_REPLACE_REF_BASE",
	"GIT_SHALLOW_FILE", "GIT_WORK_TREE",
}

// inheritedVariables are those of this process, without repositoryVariables.
func inheritedVariables() []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(repositoryVariables, strings.ToUpper(name)) // Windows ignores the case
	})
}

// HideRepository takes those variables out of this process until restore is called.
// It is for a library that runs git by itself, as kustomize does for a remote base.
func HideRepository() (restore func()) {
	hidden := map[string]string{}
	for _, name := range repositoryVariables {
		if value, isSet := os.LookupEnv(name); isSet {
			hidden[name] = value
			_ = os.Unsetenv(name)
		}
	}
	return func() {
		for name, value := range hidden {
			_ = os.Setenv(name, value)
		}
	}
}

// namedByGitDir returns the repository of a working tree that has no .git, and is known only by $GIT_DIR.
func namedByGitDir() (r Repository, found bool) {
	if os.Getenv("GIT_DIR") == "" {
		return Repository{}, false
	}
	gitDir, gitErr := filepath.Abs(os.Getenv("GIT_DIR"))
	top, topErr := workspace.Real(cmp.Or(os.Getenv("GIT_WORK_TREE"), "."))
	return at(gitDir, top), gitErr == nil && topErr == nil
}

// at returns the repository that keeps its history in gitDir, wherever its own settings say that its files are.
func at(gitDir, top string) Repository {
	return Repository{Dir: top, env: []string{"GIT_DIR=" + gitDir, "GIT_WORK_TREE=" + top}}
}
