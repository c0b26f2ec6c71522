package function

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"go.yaml.in/yaml/v3"
	"sigs.k8s.io/kustomize/kyaml/kio"

	"github.com/score-krm/score-krm/pkg/diag"
)

// resourceList is what a host sends. kpt's SDK reads the same, but its imports slow down every start.
type resourceList struct {
	Kind           string      `yaml:"kind"`
	FunctionConfig yaml.Node   `yaml:"functionConfig"`
	Items          []yaml.Node `yaml:"items"`
	// Results are those of earlier functions: a list, or from older hosts a map with the list under items.
	Results any `yaml:"results"`
}

func parseList(text []byte) (*resourceList, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, errors.New("it is empty")
	}
	var list resourceList
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	if err := decoder.Decode(&list); err != nil {
		return nil, err
	}
	var more any
	err := decoder.Decode(&more)
	if more != nil || (err != nil && !errors.Is(err, io.EOF)) {
		return nil, errors.New("it has more than one document")
	}
	if list.FunctionConfig.IsZero() {
		list.FunctionConfig.Kind = yaml.MappingNode
	}
	isNoMap := func(node yaml.Node) bool { return node.Kind != yaml.MappingNode }
	switch {
	case list.Kind != kio.ResourceListKind:
		return nil, fmt.Errorf("its kind is %q", list.Kind)
	case isNoMap(list.FunctionConfig) || slices.ContainsFunc(list.Items, isNoMap):
		return nil, errors.New("its functionConfig and each of its items must be a map")
	}
	return &list, nil
}

func (l *resourceList) earlierResults() []any {
	results := l.Results
	if wrapped, isMap := results.(map[string]any); isMap {
		results = wrapped["items"]
	}
	list, _ := results.([]any)
	return list
}

// result is a problem, as the specification of KRM functions has it.
type result struct {
	Message  string `yaml:"message"`
	Severity string `yaml:"severity"`
	File     struct {
		Path string `yaml:"path"`
	} `yaml:"file,omitempty"`
}

// resultOf repeats the file in the message, because kpt's console shows nothing else.
func resultOf(problem diag.Diagnostic) result {
	r := result{Severity: string(problem.Severity), Message: problem.Message}
	if problem.Severity == diag.Note {
		r.Severity = "info"
	}
	if problem.File != "" {
		r.Message = problem.Position.String() + ": " + r.Message
		r.File.Path = problem.File
	}
	if problem.Hint != "" {
		r.Message += " (" + problem.Hint + ")"
	}
	return r
}

// writeList keeps the order of the items, and writes an empty list out.
func writeList(out io.Writer, items []item, results []any) error {
	text := fmt.Appendf(nil, "apiVersion: %s\nkind: %s\nitems:", kio.ResourceListAPIVersion, kio.ResourceListKind)
	if len(items) == 0 {
		text = append(text, " []"...)
	}
	text = append(text, '\n')
	for _, it := range items {
		document, err := it.yaml()
		if err != nil {
			return err
		}
		prefix := "- "
		for line := range bytes.Lines(document) {
			if len(line) > 1 {
				text = append(text, prefix...)
			}
			text = append(text, line...)
			prefix = "  "
		}
	}
	if len(results) > 0 {
		encoded, err := yaml.Marshal(map[string][]any{"results": results})
		if err != nil {
			return err
		}
		text = append(text, encoded...)
	}
	_, err := out.Write(text)
	return err
}
