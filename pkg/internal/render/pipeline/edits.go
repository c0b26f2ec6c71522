package pipeline

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
)

// Edit changes a Score file before anything reads it.
type Edit struct {
	// Path leads to a field or to a list's item. Without one, Value is a merge patch for the whole file.
	Path []string
	// Value replaces what is there, and null removes it. Its position is where messages point.
	Value *document.Node
}

// atEnd is the index that adds an item to a list.
const atEnd = -1

// applyEdits returns the workloads with the job's edits made to the only one, or to the one that only names.
func applyEdits(job Job, workloads []load.Workload, log *diaglog.Log) []load.Workload {
	if len(job.Edits) == 0 || len(workloads) == 0 {
		return workloads
	}
	var chosen []int
	for i, w := range workloads {
		named := func(name *document.Node) bool { return name.Text == w.Root.Lookup("metadata", "name") }
		if len(workloads) == 1 || slices.ContainsFunc(job.Only, named) {
			chosen = append(chosen, i)
		}
	}
	if len(chosen) != 1 {
		log.Errorf(job.Edits[0].Value.Pos, "an override is for one workload, and the inputs have %d", len(workloads)).
			Hint("name one Score file, or choose a workload with --only NAME")
		return workloads
	}
	workloads = slices.Clone(workloads)
	root := &workloads[chosen[0]].Root
	for _, edit := range job.Edits {
		if len(edit.Path) == 0 {
			*root = document.Patch(*root, edit.Value)
		} else if edited, err := edit.at(*root, 0); err != nil {
			log.Fail(edit.Value.Pos, err)
		} else {
			*root = edited
		}
	}
	return workloads
}

// at applies the edit to the node that the first steps of its path lead to. It returns nil for a removal.
func (e Edit) at(node *document.Node, steps int) (*document.Node, error) {
	if steps == len(e.Path) {
		if e.Value.Absent() {
			return nil, nil
		}
		return e.Value, nil
	}
	here := strings.Join(e.Path[:steps], ".")
	step := e.Path[steps]
	switch {
	case node.Is(document.List):
		return e.inList(node, steps)
	case node.IsScalar():
		return nil, fmt.Errorf("%s is %s, so it has no field %q", here, node.Describe(), step)
	case node.Get(step) == nil && e.Value.Absent():
		return node, nil // score-k8s too lets one script remove a field from files that may lack it
	case node.Absent() && step == strconv.Itoa(atEnd):
		return e.inList(&document.Node{Kind: document.List, Pos: e.Value.Pos}, steps)
	case node.Absent():
		node = &document.Node{Kind: document.Map, Pos: e.Value.Pos}
	}
	inner, err := e.at(node.Get(step), steps+1)
	if inner == nil {
		return node.Without(step), err
	}
	return node.With(inner, step), err
}

func (e Edit) inList(list *document.Node, steps int) (*document.Node, error) {
	edited := *list
	edited.Items = slices.Clone(list.Items)
	index, err := strconv.Atoi(e.Path[steps])
	if err == nil && index == atEnd && !e.Value.Absent() {
		index = len(edited.Items)
		edited.Items = append(edited.Items, nil)
	}
	if err != nil || index < 0 || index >= len(edited.Items) {
		missing := fmt.Errorf("the list %s has no item %q", strings.Join(e.Path[:steps], "."), e.Path[steps])
		return nil, hints.Add(missing, "count from 0, or write -1 to add an item at the end")
	}
	edited.Items[index], err = e.at(edited.Items[index], steps+1)
	if edited.Items[index] == nil {
		edited.Items = slices.Delete(edited.Items, index, index+1)
	}
	return &edited, err
}
