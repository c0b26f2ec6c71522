package command

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/host/git"
	"github.com/score-krm/score-krm/pkg/internal/host/overlay"
	"github.com/score-krm/score-krm/pkg/internal/host/scratch"
	"github.com/score-krm/score-krm/pkg/internal/host/workspace"
	"github.com/score-krm/score-krm/pkg/internal/tool/diff"
)

// snapshot is the files of one side of --ref: those of a commit, or else the working tree.
type snapshot struct {
	// reader builds from it, and keeps what several builds share.
	reader *app

	// The rest is empty for the working tree.
	ref string
	// top is the repository's folder, and exported the copy of it at the commit.
	top, exported string
	work          scratch.Folder
	missing       []git.Missing
}

// openSnapshot exports a commit of the repository that a path is in. An empty ref stands for the working tree.
func (a *app) openSnapshot(ctx context.Context, ref, name string) (*snapshot, error) {
	if ref == "" {
		return &snapshot{reader: a}, nil
	}
	dir, _ := nearestFolder(name)
	dir, err := workspace.Real(dir)
	if err != nil {
		return nil, err
	}
	repository, err := git.Find(ctx, dir)
	if err != nil {
		return nil, err
	}
	commit, err := repository.Commit(ctx, ref)
	if err != nil {
		return nil, err
	}
	work, err := scratch.New(ctx)
	if err != nil {
		return nil, err
	}
	s := &snapshot{ref: ref, top: repository.Dir, exported: filepath.Join(work.Path, "at-"+commit[:8]), work: work}
	s.reader = &app{in: a.in, out: a.out, err: a.err, disk: workspace.Disk{Root: s.exported}}
	s.missing, err = repository.Export(ctx, commit, s.exported)
	for _, submodule := range s.missing {
		err = errors.Join(err, makeUnreadable(filepath.Join(s.exported, submodule.Path), submodule))
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *snapshot) close() {
	if s.ref != "" {
		s.reader.disk.Close()
		s.work.Remove()
	}
}

// locate returns where the snapshot has, or would have, a path of the working tree.
func (s *snapshot) locate(name string) (string, error) {
	if s.ref == "" {
		return name, nil
	}
	dir, rest := nearestFolder(name)
	dir, err := workspace.Real(dir)
	if err != nil {
		return "", err
	}
	relative, err := filepath.Rel(s.top, filepath.Join(dir, rest))
	if err != nil || !filepath.IsLocal(relative) {
		return "", fmt.Errorf("%s is outside the repository that the first path is in", name)
	}
	target := filepath.Join(s.exported, relative)
	for _, submodule := range s.missing {
		if workspace.Within(filepath.Join(s.exported, submodule.Path), target) {
			return "", diag.List{missingSubmodule(submodule, s.ref, diag.Error)}
		}
	}
	return target, nil
}

// notes names the submodules that the snapshot lacks.
func (s *snapshot) notes() diag.List {
	var notes diag.List
	for _, submodule := range s.missing {
		notes = append(notes, missingSubmodule(submodule, s.ref, diag.Note))
	}
	return notes
}

// side builds a path. One that the snapshot lacks has no objects.
func (s *snapshot) side(part part, flags renderFlags) (diff.Side, error) {
	target, err := s.locate(part.path)
	if err != nil {
		return diff.Side{}, err
	}
	// Of an overlay that is removed, a folder with other files may be left.
	if isMissing(target) || (part.isOverlay && overlay.KustomizationIn(target) == "") {
		return diff.Side{}, nil
	}
	side, err := s.reader.objectsOf(target, flags)
	if err != nil {
		return diff.Side{}, append(s.explain(err), s.notes()...)
	}
	return side, nil
}

// explain says which commit a problem is in, and names its file as the repository does.
func (s *snapshot) explain(err error) diag.List {
	problems := slices.Clone(diaglog.Problems(err))
	if s.ref == "" {
		return problems
	}
	for i, problem := range problems {
		if _, file, found := strings.Cut(problem.File, filepath.Base(s.exported)+"/"); found {
			problems[i].File = file
		}
		message := strings.ReplaceAll(problem.Message, s.exported+string(filepath.Separator), "")
		problems[i].Message = fmt.Sprintf("at %s: %s", s.ref, message)
	}
	return problems
}

// makeUnreadable fails a render that needs a missing submodule, which would else take it for an empty folder.
// A render that does not need it, as when it holds a website's theme, goes on.
func makeUnreadable(folder string, submodule git.Missing) error {
	if !submodule.Cloned {
		// It is empty in the working tree too, so only a render that names it can be told to need it.
		return os.RemoveAll(folder)
	}
	// This also fails a render that comes upon it in a folder above.
	return os.WriteFile(filepath.Join(folder, "missing-submodule.score.yaml"), []byte("missing"), 0o644)
}

func missingSubmodule(submodule git.Missing, ref string, severity diag.Severity) diag.Diagnostic {
	hint := "get it with: git submodule update --init --recursive"
	if submodule.Cloned {
		hint = fmt.Sprintf("get it with: git -C %s fetch origin %s", submodule.Path, submodule.Commit)
	}
	message := fmt.Sprintf("the submodule %s is not on this machine as it was at %s", submodule.Path, ref)
	return diag.Diagnostic{Severity: severity, Message: message, Hint: hint}
}

// nearestFolder splits a path, which may be gone from the working tree, at its last folder that exists.
func nearestFolder(name string) (dir, rest string) {
	dir = filepath.Clean(name)
	for dir != filepath.Dir(dir) && !isFolder(dir) {
		rest = filepath.Join(filepath.Base(dir), rest)
		dir = filepath.Dir(dir)
	}
	return dir, rest
}
