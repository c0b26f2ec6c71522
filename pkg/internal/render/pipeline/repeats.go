package pipeline

import (
	"fmt"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/pattern"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
)

// repeats gathers the problems of all workloads. One mistake in a file that they share, such as the Environment,
// comes up for each of them, and is kept once.
type repeats struct {
	problems diag.List
	seen     map[mistake]*sighting
}

// mistake is a problem without the names in its message.
type mistake struct {
	diag.Position
	text string
}

type sighting struct {
	// index is that of the problem which is kept, and workload is the one that it is about.
	index    int
	workload string
	others   map[string]bool
}

// workloadsOwnNames matches what differs by workload: a name in quotes, and the object that a message starts with.
var workloadsOwnNames = pattern.Lazy(`^[A-Z]\w+ \S+ of |"[^"]*"`)

func (r *repeats) add(w *model.Workload) {
	id := manifest.Qualified(w.Namespace, w.Name)
	for _, problem := range w.Problems {
		key := mistake{problem.Position, workloadsOwnNames().ReplaceAllString(problem.Message, "")}
		first := r.seen[key]
		switch {
		case first == nil:
			r.seen[key] = &sighting{index: len(r.problems), workload: id, others: map[string]bool{}}
		case first.workload != id && problem.Line > 0:
			if problem.Message != r.problems[first.index].Message {
				first.others[id] = true
			}
			continue
		}
		r.problems = append(r.problems, problem)
	}
}

func (r *repeats) list() diag.List {
	for _, first := range r.seen {
		if count := len(first.others); count > 0 {
			problem := &r.problems[first.index]
			more := fmt.Sprintf("the same holds for %d more of the workloads", count)
			problem.Hint = strings.TrimSpace(problem.Hint + "\n" + more)
		}
	}
	return r.problems
}
