package describe

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
)

// flatten lists nested options by their dotted paths, each with the line that set it.
func flatten(data any, decided *document.Node, path []string) []Decided {
	var options []Decided
	fields, isMap := data.(map[string]any)
	items, _ := data.([]any)
	// Under kubernetes, an empty map says something, as in emptyDir: {}.
	isEmptyField := len(fields) == 0 && len(path) >= 3 && path[0] == "kubernetes"
	switch {
	case isMap && !isEmptyField:
		for _, key := range manifest.Keys(fields) {
			options = append(options, flatten(fields[key], decided, append(slices.Clip(path), key))...)
		}
	case decided.Get(path...).Get("0").Is(document.Map): // each item may come from another layer
		for i, item := range items {
			options = append(options, flatten(item, decided, append(slices.Clip(path), strconv.Itoa(i)))...)
		}
	case decided.Get(path...) == nil:
		options = append(options, Decided{strings.Join(path, "."), show(data), "default"})
	default:
		source := cmp.Or(line(decided.Locate(path...)), "the command line")
		options = append(options, Decided{strings.Join(path, "."), show(data), source})
	}
	return options
}

// contributedFields lists what blueprints contribute under kubernetes, as if those were options.
func contributedFields(w *model.Workload) []Decided {
	var fields []Decided
	for _, contribution := range w.Contributions {
		if contribution.Kubernetes.Absent() {
			continue
		}
		var root *document.Node
		root = root.With(contribution.Kubernetes.Node, "kubernetes")
		for _, field := range flatten(root.Value(), root, nil) {
			field.Source += ", by blueprint " + contribution.From
			fields = append(fields, field)
		}
	}
	return fields
}
