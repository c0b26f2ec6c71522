package command

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/score-spec/score-go/framework"
	"github.com/spf13/cobra"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/render/pipeline"
)

// editFlags change a Score file for one render, as score-k8s's flags of the same names do.
type editFlags struct{ files, properties []string }

func (f *editFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.files, "overrides-file", nil,
		"merge this `file` into the Score file, in which null removes a field")
	cmd.Flags().StringArrayVar(&f.properties, "override-property", nil,
		"then set a field of the Score file, as `PATH=VALUE`, or remove it with PATH=; may be repeated")
}

func (f *editFlags) read() ([]pipeline.Edit, error) {
	var edits []pipeline.Edit
	for _, name := range f.files {
		patch, err := readPatch(name)
		if err != nil {
			return nil, err
		}
		if patch != nil {
			edits = append(edits, pipeline.Edit{Value: patch})
		}
	}
	for _, property := range f.properties {
		edit, err := parseProperty(property)
		if err != nil {
			return nil, err
		}
		edits = append(edits, edit)
	}
	return edits, nil
}

// readPatch returns nil for a file that has only comments.
func readPatch(name string) (*document.Node, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.LimitReader(file, limit.FileBytes+1))
	if err != nil {
		return nil, err
	}
	documents, err := document.Parse(filepath.ToSlash(name), document.UTF8(text))
	if err != nil || len(documents) == 0 {
		return nil, err
	}
	var log diaglog.Log
	if last := documents[len(documents)-1]; len(documents) > 1 || !last.Is(document.Map) {
		log.Errorf(last.Pos, "an overrides file holds one map, with fields of a Score file")
	}
	return documents[0], log.Err()
}

func parseProperty(property string) (pipeline.Edit, error) {
	dotted, text, found := strings.Cut(property, "=")
	path := framework.ParseDotPathParts(dotted)
	if !found || slices.Contains(path, "") {
		return pipeline.Edit{}, usageError("--override-property %s: write it as containers.main.image=VALUE", property)
	}
	at := diag.Position{File: "--override-property " + dotted}
	documents, err := document.Parse(at.File, []byte(text))
	if err != nil || !isOneValue(text, documents) {
		return pipeline.Edit{}, usageError("--override-property %s: its value is not one YAML value; "+
			`for text, put "quotes" around it`, dotted)
	}
	if len(documents) == 0 {
		return pipeline.Edit{Path: path, Value: document.FromValue(nil, at)}, nil
	}
	return pipeline.Edit{Path: path, Value: documents[0]}, nil
}

// isOneValue reports whether YAML has read all the text as one value. Of "issue #12" it would only keep "issue".
func isOneValue(text string, documents []*document.Node) bool {
	if len(documents) == 0 {
		return slices.Contains([]string{"", "null", "~"}, text)
	}
	first := documents[0]
	beforeComment, _, hasComment := strings.Cut(text, " #")
	isCut := hasComment && first.IsScalar() && first.Text == strings.TrimSpace(beforeComment)
	return len(documents) == 1 && !isCut
}
