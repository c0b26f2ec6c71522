package vendoring

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
)

// addPath takes a folder, or a single file: an archive or YAML.
func (c *collection) addPath(name string) error {
	info, err := os.Stat(name)
	if err != nil || !info.Mode().IsRegular() {
		c.folder = name
		return c.addFolder(name)
	}
	if info.Size() > limit.TotalBytes {
		return errTooLarge
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	if load.IsData(name) {
		c.folder = filepath.Dir(name)
	}
	return c.addBlob(filepath.Base(name), data)
}

func (c *collection) addFolder(dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	return c.addFS(root.FS())
}

func (c *collection) addFS(files fs.FS) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (load.IsSkippedFolder(entry.Name()) || name == c.skip):
			return fs.SkipDir
		case entry.IsDir():
			return nil
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		return c.add(name, info.Size(), func() (io.Reader, error) {
			if !info.Mode().IsRegular() || info.Size() > limit.FileBytes {
				return nil, fmt.Errorf("%s is not a regular file of at most %d MiB", name, limit.FileBytes>>20)
			}
			data, err := fs.ReadFile(files, name)
			return bytes.NewReader(data), err
		})
	})
}
