package load

import (
	"path"
	"sync"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/base/parallel"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// parseFiles parses the files that concern us, and reports whether their values are within the budget.
func (l *loader) parseFiles() bool {
	var log diaglog.Log
	values := l.newValueMeter()
	parallel.Each(l.files, func(f *file) { f.parseIfOurs(&log) })
	if !values.Exhausted() {
		l.log.Add(log.List())
		return true
	}
	// Which file was stopped depended on timing. Parsing them in turn finds the same one every time.
	values = l.newValueMeter()
	for _, f := range l.files {
		if f.parsed { // a file that could not even be read stays failed
			f.failed = false
		}
		f.documents = nil
	}
	for _, f := range l.files {
		f.parseIfOurs(&l.log)
		if values.Exhausted() {
			if !f.concernsUs() { // its faults are not shown otherwise
				l.log.Collect(f.parse())
			}
			break
		}
	}
	return false
}

func (l *loader) newValueMeter() *limit.Meter {
	values := limit.RenderValues.For(l.bytes.Load())
	for _, f := range l.files {
		f.values = values
	}
	return values
}

// budget returns what a render of these inputs may spend. It also lets go of the files' text.
func (l *loader) budget(items []*document.Node, workloads []Workload) limit.Budget {
	const punctuation = 4 // for each value of a document that a host has parsed
	var size int64
	for _, f := range l.files {
		if f.parsed {
			size += int64(len(f.text))
		}
		f.text = nil
	}
	for _, item := range items {
		size += int64(item.Size(punctuation))
	}
	budget := limit.Budget{Cost: limit.RenderCost.For(size), Output: limit.RenderOutput.For(size)}
	budget.Output.Larger = sync.OnceValue(func() int64 {
		// Mounted files raise the limit, since many workloads may each get a copy of one CA bundle.
		output := limit.RenderOutput
		return min(output.For(size).Size()+output.PerByte*sourceBytes(workloads), output.Most)
	})
	return budget
}

// sourceBytes is the size of the files that the workloads mount, each counted once.
func sourceBytes(workloads []Workload) int64 {
	var size int64
	seen := map[string]bool{}
	for _, w := range workloads {
		standard, _ := score.Standardize(w.Root) // Bind reports its faults
		for _, container := range standard.Get("containers").Entries() {
			for _, mounted := range container.Value.Get("files").Entries() {
				source := mounted.Value.Lookup("source")
				if name := path.Join(path.Dir(w.Root.Pos.File), source); source != "" && !seen[name] {
					seen[name] = true
					data, _ := w.ReadSource(source) // Compose reports a file that cannot be read
					size += int64(len(data))
				}
			}
		}
	}
	return size
}
