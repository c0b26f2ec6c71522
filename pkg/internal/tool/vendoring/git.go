package vendoring

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/host/git"
	"github.com/score-krm/score-krm/pkg/internal/host/scratch"
)

// fetch reads the folder at commit, or else at the source's ref. It returns the commit that it read.
func (r repository) fetch(ctx context.Context, commit string, into *collection) (string, error) {
	if r.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, r.timeout)
		defer cancel()
	}
	work, err := scratch.New(ctx)
	if err != nil {
		return "", err
	}
	defer work.Remove()
	tree := filepath.Join(work.Path, "tree")
	commit, err = r.export(ctx, work.Path, cmp.Or(commit, r.ref, "HEAD"), tree)
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return "", fmt.Errorf("it took longer than its timeout of %s", r.timeout)
	}
	if err != nil {
		return "", err
	}
	root, err := os.OpenRoot(tree)
	if err != nil {
		return "", err
	}
	defer func() { _ = root.Close() }()
	folder, err := fs.Sub(root.FS(), cmp.Or(strings.Trim(r.folder, "/"), "."))
	if err == nil {
		_, err = fs.Stat(folder, ".")
	}
	if err != nil {
		return "", missing{fmt.Errorf("%q is not a folder inside the repository", r.folder)}
	}
	return commit, into.addFS(folder)
}

// export clones ref below the folder work, writes its files into tree, and returns the id of its commit.
func (r repository) export(ctx context.Context, work, ref, tree string) (string, error) {
	if _, err := os.Stat(r.url); err == nil {
		r.url, _ = filepath.Abs(r.url) // git runs in another folder
	}
	if _, err := (git.Repository{Dir: work}).Run(ctx, "init", "--quiet", "clone"); err != nil {
		return "", err
	}
	clone := git.Repository{Dir: filepath.Join(work, "clone")}
	commit, err := r.fetchCommit(ctx, clone, ref)
	if err != nil {
		return "", err
	}
	if r.submodules {
		if err := r.fetchSubmodules(ctx, clone, commit); err != nil {
			return "", err
		}
	}
	leftEmpty, err := clone.Export(ctx, commit, tree)
	for _, submodule := range leftEmpty {
		if strings.HasPrefix(strings.Trim(r.folder, "/")+"/", submodule.Path+"/") {
			return "", hints.Add(fmt.Errorf("%s is a submodule", submodule.Path), "add submodules=true to the query")
		}
	}
	return commit, err
}

// fetchCommit brings ref into an empty clone, and returns the id of its commit.
func (r repository) fetchCommit(ctx context.Context, clone git.Repository, ref string) (string, error) {
	_, err := clone.Run(ctx, "fetch", "--quiet", "--depth=1", "--end-of-options", r.url, ref)
	if err == nil {
		return clone.Commit(ctx, "FETCH_HEAD")
	}
	// Some servers only hand out a commit as a part of its branch, and some only all of a branch.
	const allBranches = "+refs/heads/*:refs/remotes/origin/*"
	_, err = clone.Run(ctx, "fetch", "--quiet", "--tags", "--end-of-options", r.url, allBranches)
	if err != nil {
		return "", err
	}
	commit, err := clone.Commit(ctx, ref)
	if err == nil {
		return commit, nil
	}
	if commit, branchErr := clone.Commit(ctx, "origin/"+ref); branchErr == nil {
		return commit, nil
	}
	return "", missing{err}
}

func (r repository) fetchSubmodules(ctx context.Context, clone git.Repository, commit string) error {
	for _, args := range [][]string{
		{"config", "--", "remote.origin.url", r.url}, // a submodule's URL may be relative to this one
		{"checkout", "--quiet", "--detach", commit},
		{"submodule", "--quiet", "update", "--init", "--recursive"},
	} {
		if _, err := clone.Run(ctx, args...); err != nil {
			return err
		}
	}
	return nil
}
