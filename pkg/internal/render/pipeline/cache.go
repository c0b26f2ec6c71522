package pipeline

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
)

// Cache lets the renders of many overlays share their work, where each reads the same files and renders a few
// workloads with only. Those files must not change while it is in use. Its zero value is ready to use.
type Cache struct {
	mu sync.Mutex
	// entries are the most recently used last.
	entries []*cacheEntry
}

// cacheSize allows for overlays that take turns among that many Environments.
const cacheSize = 16

type cacheEntry struct {
	key      string
	prepared func() *prepared
	ties     func() *ties
}

// entry returns what jobs like this one share. isNew says that it is made from this very job.
func (c *Cache) entry(job Job) (entry *cacheEntry, isNew bool) {
	key := cacheKey(job)
	c.mu.Lock()
	defer c.mu.Unlock()
	i := slices.IndexFunc(c.entries, func(e *cacheEntry) bool { return e.key == key })
	if i >= 0 {
		entry = c.entries[i]
		c.entries = append(slices.Delete(c.entries, i, i+1), entry)
		return entry, false
	}
	entry = &cacheEntry{key: key, prepared: sync.OnceValue(func() *prepared { return prepare(job) })}
	entry.ties = sync.OnceValue(func() *ties { return findTies(entry.prepared()) })
	if len(c.entries) == cacheSize {
		c.entries = slices.Delete(c.entries, 0, 1)
	}
	c.entries = append(c.entries, entry)
	return entry, true
}

// run renders with as little work as it can. A failure is worked out again in full, so that its messages
// point at this job's own lines, and their hints know of all the workloads.
func (c *Cache) run(job Job) *model.Build {
	entry, isNew := c.entry(job)
	p := entry.prepared()
	if isNew {
		return newRender(job, p).run()
	}
	if p.env != nil {
		if build := entry.ties().narrow(newRender(job, p)).run(); !diaglog.HasError(build.Problems) {
			return build
		}
	}
	return newRender(job, prepare(job)).run()
}

// isCacheable is false for a job that gains nothing from the cache, or whose documents are not on the disk.
func isCacheable(job Job) bool {
	return job.Cache != nil && len(job.Only) > 0 && len(job.Files)+len(job.Items) == 0 && job.Space.FS != nil &&
		job.Edits == nil && job.Namespace == nil && job.Environment.Domain == nil && !job.Preview
}

// cacheKey prints the whole job, without the fields that only the stages after Bind read.
// A new field of Job is therefore part of the key by default.
func cacheKey(job Job) string {
	var paths []string
	for _, input := range job.Paths {
		resolved, err := job.Space.Resolve(job.Space.Dir, strings.TrimSpace(input.Text))
		if err != nil { // a glob
			resolved = path.Join(job.Space.Dir, input.Text)
		}
		paths = append(paths, resolved)
	}
	place := []string{job.Space.Root, cmp.Or(job.Space.Viewer, job.Space.Dir)}
	job.Sources = load.Sources{}
	job.Environment.At = diag.Position{}
	job.Only = nil
	job.Images = Images{}
	return fmt.Sprintf("%q %q %+v", place, paths, job)
}
