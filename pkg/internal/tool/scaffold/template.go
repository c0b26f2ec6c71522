// Package scaffold makes the files of a new service: from our own skeleton, or from a platform team's.
package scaffold

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/tool/nunjucks"
)

// Files are what a skeleton becomes, by path.
type Files struct {
	Content    map[string][]byte
	Executable []string
}

// Fill renders a skeleton's files and their names as Backstage does. Other tools' markers, such as those of
// a GitHub workflow, stay as they are.
func Fill(skeleton fs.FS, shownAs string, values map[string]string) (Files, error) {
	f := filler{files: Files{Content: map[string][]byte{}}}
	if isBackstageTemplate(skeleton) {
		f.step = readFetchStep(skeleton, shownAs, &f.log)
		skeleton, _ = fs.Sub(skeleton, skeletonFolder)
		shownAs = path.Join(shownAs, skeletonFolder)
	}
	f.renderer = nunjucks.Renderer{
		Values:      values,
		Filters:     filters(),
		TrimBlocks:  f.step.trimBlocks,
		StripBlocks: f.step.stripBlocks,
		Budget:      limit.RenderOutput.For(0),
	}
	err := fs.WalkDir(skeleton, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		if err != nil || entry.IsDir() {
			return err
		}
		source := path.Join(shownAs, name)
		info, err := entry.Info()
		if err != nil || !info.Mode().IsRegular() {
			return fmt.Errorf("%s is not a regular file", source)
		}
		content, err := fs.ReadFile(skeleton, name)
		f.add(name, source, content, info.Mode())
		return err
	})
	if err == nil && len(f.files.Content) == 0 && !f.log.Failed() {
		err = fmt.Errorf("%s has no files", shownAs)
	}
	if err != nil {
		return Files{}, err
	}
	return f.files, f.log.Err()
}

type filler struct {
	step     fetchStep
	renderer nunjucks.Renderer
	files    Files
	log      diaglog.Log
}

// add fills in one file. source is its name as messages show it.
func (f *filler) add(name, source string, content []byte, mode fs.FileMode) {
	target, hasExtension := strings.CutSuffix(name, f.step.extension)
	keepsName := f.step.copiedWithName.match(name)
	if !keepsName {
		target = f.renderer.Render(target, source, &f.log)
	}
	// A name that comes out empty is how a skeleton leaves out a file or a folder.
	if slices.Contains(strings.Split(target, "/"), "") && !f.log.Failed() {
		return
	}
	isText := utf8.Valid(content) && !bytes.Contains(content, []byte{0})
	if isText && hasExtension && !keepsName && !f.step.copied.match(name) {
		content = []byte(f.renderer.Render(string(content), source, &f.log))
	}
	if _, taken := f.files.Content[target]; taken {
		f.log.Errorf(diag.Position{File: source}, "two files of the skeleton become %s", target)
	}
	f.files.Content[target] = content
	if mode&0o100 != 0 {
		f.files.Executable = append(f.files.Executable, target)
	}
}
