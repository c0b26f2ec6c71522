package vendoring

import (
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
)

// collection is what was fetched, in memory and within the limits.
type collection struct {
	files map[string][]byte
	// unread has the names of the other files, and why each could not be read if that was tried.
	unread map[string]error
	bytes  int64
	// folder is where the files are, if that is on this machine.
	folder string
	// skip is a folder that is not entered, or "".
	skip string
}

func newCollection() *collection {
	return &collection{files: map[string][]byte{}, unread: map[string]error{}}
}

// names returns the names of all files in order, whether they were read or not.
func (c *collection) names() []string {
	names := slices.Concat(manifest.Keys(c.files), manifest.Keys(c.unread))
	slices.Sort(names)
	return slices.Compact(names)
}

func (c *collection) has(name string) bool {
	_, isRead := c.files[name]
	_, isUnread := c.unread[name]
	return isRead || isUnread
}

// read returns a file of a kind that add reads.
func (c *collection) read(name string) ([]byte, error) { return c.files[name], c.unread[name] }

// below returns the files in a folder, by their names inside it.
func (c *collection) below(folder string) *collection {
	if folder == "." {
		return c
	}
	return &collection{files: inFolder(c.files, folder), unread: inFolder(c.unread, folder)}
}

func inFolder[V any](files map[string]V, folder string) map[string]V {
	inside := map[string]V{}
	for name, file := range files {
		if rest, found := strings.CutPrefix(name, folder+"/"); found {
			inside[rest] = file
		}
	}
	return inside
}

var errTooLarge = fmt.Errorf("it passes the limit of %d MiB in all", limit.TotalBytes>>20)

func isNotice(name string) bool {
	return strings.HasPrefix(path.Base(name), "LICENSE") || strings.HasPrefix(path.Base(name), "NOTICE")
}

// count checks the path of a file or a folder, and counts it against the limits. It returns the plain path.
func (c *collection) count(name string, size int64) (string, error) {
	clean := strings.TrimPrefix(name, "./")
	if !fs.ValidPath(clean) || strings.ContainsAny(clean, `\:`) {
		return "", fmt.Errorf("it has the path %q, which leads outside its folder", name)
	}
	const entryBytes = 512 // so that endless empty files count too
	c.bytes += size + entryBytes
	if size < 0 || size > limit.TotalBytes || c.bytes > limit.TotalBytes {
		return "", errTooLarge
	}
	return clean, nil
}

// add counts a file, and reads it if it may be part of a platform, or a licence.
func (c *collection) add(name string, size int64, open func() (io.Reader, error)) error {
	name, err := c.count(name, size)
	switch {
	case err != nil:
		return err
	case slices.ContainsFunc(strings.Split(name, "/"), load.IsSkippedFolder):
		return nil
	case load.IsData(name) || isNotice(name):
		return c.keep(name, open)
	case isPackageFile(name):
		// Its fault counts only if it is to be copied: a lock may be older than the package.
		c.unread[name] = c.keep(name, open)
	default:
		c.unread[name] = nil
	}
	return nil
}

func (c *collection) keep(name string, open func() (io.Reader, error)) error {
	reader, err := open()
	if err != nil {
		return err
	}
	data, err := io.ReadAll(io.LimitReader(reader, limit.FileBytes+1))
	if len(data) > limit.FileBytes {
		return fmt.Errorf("%s is over the limit of %d MiB for a file", name, limit.FileBytes>>20)
	}
	c.files[name] = data
	return err
}
