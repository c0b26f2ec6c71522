package document

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
)

// Parse returns the documents of a YAML or JSON file, leaving out empty ones.
// If the file has a fault, there are no documents, and the error is a diag.List.
func Parse(file string, data []byte) ([]*Node, error) { return ParseWithin(file, data, nil) }

// ParseWithin is Parse for one of several files whose values are counted together.
func ParseWithin(file string, data []byte, values *limit.Meter) ([]*Node, error) {
	b := &builder{file: file, handWritten: true, shared: values}
	text := UTF8(data)
	if estimate, line := EstimateValues(text); estimate > limit.Values {
		at := diag.Position{File: file, Line: line}
		b.log.Errorf(at, "the file passes the limit of %d keys and values", limit.Values)
		return nil, b.log.Err()
	}
	return b.parse(text)
}

// ParseOutput is Parse for what a render or a cluster returned, which may be of any length.
func ParseOutput(file string, data []byte) ([]*Node, error) {
	b := &builder{file: file}
	return b.parse(UTF8(data))
}

// FromYAML converts a node that a host has parsed already. It returns nil after a fault.
// The lines of such a node are the host's, not the file's, so positions hold the file alone.
func FromYAML(file string, root *yaml.Node) (*Node, error) {
	b := &builder{file: file, withoutLines: true}
	node := b.build(root, 0)
	if err := b.log.Err(); err != nil {
		return nil, err
	}
	return node, nil
}

func (b *builder) parse(text []byte) ([]*Node, error) {
	if at, err := checkEncoding(b.file, text); err != nil {
		b.log.Fail(at, err)
		return nil, b.log.Err()
	}
	text = rewriteJSONEscapes(text)
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	var documents []*Node
	for {
		var root yaml.Node
		err := decoder.Decode(&root)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			b.log.Fail(explainSyntax(b.file, text, err))
			break
		}
		if b.handWritten {
			if stray := findNoBreakSpace(&root); stray != nil {
				b.errorf(stray, "%+q is read as one piece of text", stray.Value).Hint(noBreakHint)
				break
			}
		}
		if node := b.build(root.Content[0], 0); !node.Absent() {
			documents = append(documents, node)
		}
	}
	if err := b.log.Err(); err != nil {
		return nil, err
	}
	return documents, nil
}

// EstimateValues counts the values of a text by its punctuation, since the YAML parser would build its whole
// tree before we could count. It stops once they pass limit.Values, and returns the line that it has reached.
func EstimateValues(text []byte) (values, line int) {
	line = 1
	for i, c := range text {
		switch c {
		case '\n':
			line++
		case ',', '[', '{':
			values++
		case ':':
			values += 2 // a key and its value
		case '-':
			if startsWithSpace(text[i+1:]) {
				values++
			}
		case '?':
			if startsWithSpace(text[i+1:]) {
				values += 2
			}
		}
		if values > limit.Values {
			break
		}
	}
	return values, line
}

// startsWithSpace counts the end of the text as a space, as YAML does.
func startsWithSpace(text []byte) bool {
	return len(text) == 0 || strings.IndexByte(" \n\r\t", text[0]) >= 0
}
