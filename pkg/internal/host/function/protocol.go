// Package function speaks to the hosts: as a KRM function, and as kustomize's exec plugin.
package function

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/confine"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
)

// Opener returns the files around a folder. An empty folder is the working directory.
type Opener func(dir string) (confine.Space, error)

// Serve handles one ResourceList. On failure it still writes every item, with the problems as results.
func Serve(in io.Reader, out io.Writer, open Opener) (warnings diag.List, err error) {
	text, err := readAll(in)
	if err != nil {
		return nil, err
	}
	list, err := parseList(text)
	if err != nil {
		return nil, hints.Add(errors.New("the input is not a ResourceList"),
			fmt.Sprintf("%.200v\nto render Score files, run: score-krm render PATH", err))
	}
	call := call{config: &list.FunctionConfig, open: open}
	for i := range list.Items {
		call.items = append(call.items, newItem(&list.Items[i]))
	}

	items, warnings, err := call.run()
	problems := warnings
	if err != nil {
		problems = diaglog.Problems(err)
	}
	results := list.earlierResults()
	for _, problem := range problems {
		results = append(results, resultOf(problem))
	}
	return warnings, cmp.Or(err, writeList(out, items, results))
}

func readAll(in io.Reader) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(in, limit.TotalBytes+1))
	if len(text) > limit.TotalBytes {
		return nil, fmt.Errorf("the input passes the limit of %d MiB in all", limit.TotalBytes>>20)
	}
	return text, err
}
