// Package git runs the git program, so that the user's own credentials and settings apply.
// It uses nothing that Git 2.34 lacks.
package git

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/score-krm/score-krm/pkg/internal/host/workspace"
)

// Repository is a repository on this machine.
type Repository struct {
	// Dir is the top of its working tree.
	Dir string
	// env is added to the environment of each command.
	env []string
}

// Find returns the repository whose working tree holds dir, which is absolute and has no links.
func Find(ctx context.Context, dir string) (Repository, error) {
	top, err := Repository{Dir: dir}.Run(ctx, "rev-parse", "--show-toplevel")
	if err == nil {
		return Repository{Dir: filepath.FromSlash(top)}, nil
	}
	named, found := namedByGitDir()
	if found && workspace.Within(named.Dir, dir) {
		return named, nil
	}
	return Repository{}, err
}

// Run runs git, and returns what it printed.
func (r Repository) Run(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", slices.Concat(settings(), args)...)
	var complaints strings.Builder
	cmd.Dir = r.Dir
	cmd.Env = append(inheritedVariables(), r.env...)
	cmd.Stderr = &complaints
	// Once git has been stopped, do not wait for a helper of its own, such as ssh, that still holds the pipes.
	cmd.WaitDelay = time.Second
	out, err := cmd.Output()
	succeeded := cmd.ProcessState != nil && cmd.ProcessState.Success()
	if !succeeded {
		return "", fmt.Errorf("git %s: %s (%w)", args[0], strings.TrimSpace(complaints.String()), err)
	}
	return strings.TrimRight(string(out), "\r\n"), nil
}

// settings turn off what would run the user's hooks, leave files in their repository, outlive us, or skip files.
func settings() []string {
	return []string{
		"-c", "core.hooksPath=" + os.DevNull,
		"-c", "core.fsmonitor=",
		"-c", "core.splitIndex=false",
		"-c", "core.sparseCheckout=false",
		"-c", "index.sparse=false",
		"-c", "gc.auto=0",
		"-c", "maintenance.auto=false",
	}
}

// Commit returns the id of the commit that ref names.
func (r Repository) Commit(ctx context.Context, ref string) (string, error) {
	commit, err := r.Run(ctx, "rev-parse", "--verify", "--end-of-options", ref+"^{commit}")
	if err != nil {
		return "", fmt.Errorf("%q is not a commit: %w", ref, err)
	}
	return commit, nil
}

// with returns the repository with more variables for its commands.
func (r Repository) with(env ...string) Repository {
	return Repository{Dir: r.Dir, env: slices.Concat(r.env, env)}
}
