package provisioner

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
)

// parsePrinted reads the YAML that a template has printed. It returns nil if that is empty.
func parsePrinted(t *goTemplate, printed string, wanted document.Kind, in *input) (*document.Node, error) {
	documents, err := in.meter.parse(t.name, []byte(printed))
	if errors.Is(err, errCost) {
		return nil, err
	}
	var root *document.Node
	if len(documents) > 0 {
		root = documents[0]
	}
	if err := in.meter.search(len(in.misreadable), len(t.source)+len(printed)+root.Size(1)); err != nil {
		return nil, err
	}
	if misread := findMisread(t, printed, root, in.misreadable); misread != "" {
		err = fmt.Errorf("it prints the text %.60q in a way that YAML reads as something else", misread)
		return nil, hints.Add(err, "pass that value through quote in the template")
	}
	switch {
	case err != nil:
		fault := diaglog.Problems(err)[0]
		return nil, fmt.Errorf("line %d of what it prints is not YAML: %s", fault.Line, fault.Message)
	case len(documents) > 1:
		return nil, errors.New("it prints several documents, of which score-k8s would ignore all but the first")
	case !root.Absent() && !root.Is(wanted):
		return nil,
			fmt.Errorf("it prints %s, and must print %s", root.Describe(), (&document.Node{Kind: wanted}).Describe())
	}
	return root, nil
}

// meaningfulInYAML returns the texts that YAML might read as more than text.
func meaningfulInYAML(texts []string) []string {
	var found []string
	for _, text := range texts {
		text = strings.TrimSpace(text)
		if strings.ContainsAny(text, "\n\r\t:#,[]{}&*!|>'\"\\%@`") {
			found = append(found, text)
		}
	}
	return found
}

// findMisread returns a developer's text that was printed as it is, and that did not come out of the parser whole.
// Templates join text, so a param such as "a #b" or "a\nkind: Role" could otherwise change an object.
func findMisread(t *goTemplate, printed string, root *document.Node, texts []string) string {
	parsed := sync.OnceValue(func() string { return strings.Join(root.Texts(), "\x00") })
	for _, text := range texts {
		// Text that the template has itself may have been printed by chance.
		if strings.Contains(t.source, text) {
			continue
		}
		timesPrinted := strings.Count(printed, text)
		if timesPrinted == 0 {
			continue
		}
		timesParsed := strings.Count(parsed(), text)
		if timesParsed < timesPrinted || strings.Contains(text, "\n") {
			return text
		}
	}
	return ""
}

// checkText refuses text that a template did not mean to leave in an output or an object.
func (in *input) checkText(text string) error {
	switch {
	case strings.Contains(text, "<no value>"):
		return hints.Add(fmt.Errorf("it prints %.60q, since something that it reads is not set", text),
			"give the resource that param, or give the template a default")
	case in.Namespace == "" && strings.Contains(text, "..svc"):
		return hints.Add(fmt.Errorf("it prints %.60q, since the namespace is not known while rendering", text),
			"set the option namespace, in the Environment's defaults or in the generator")
	case text != "" && text == in.standIn:
		return errNoSourceWorkload
	}
	return nil
}
