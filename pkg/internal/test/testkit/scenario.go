package testkit

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
	"github.com/score-krm/score-krm/pkg/internal/render/pipeline"
	"github.com/score-krm/score-krm/pkg/internal/spec/apigroup"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// Scenario is one behaviour in testdata/scenarios. testdata/README.md explains the fields.
type Scenario struct {
	Name         string                    `json:"name" shape:"required=true"`
	Workloads    map[string]*document.Node `json:"workloads"`
	Environment  *document.Node            `json:"environment"`
	Environments map[string]*document.Node `json:"environments"`
	Blueprints   map[string]*document.Node `json:"blueprints"`
	Provisioners *document.Node            `json:"provisioners"`
	Documents    []*document.Node          `json:"documents"`
	Config       *document.Node            `json:"config"`
	Must         []string                  `json:"must"`
	Errors       []string                  `json:"errors"`
	Warnings     []string                  `json:"warnings"`

	// Lines are those of the scenario's file.
	Lines []string
}

// Scenarios reads them all.
func Scenarios(t testing.TB) []Scenario {
	t.Helper()
	files, err := filepath.Glob(Path("testdata", "scenarios", "*.yaml"))
	require.NoError(t, err)
	var log diaglog.Log
	var scenarios []Scenario
	reader := shape.For[Scenario]()
	for _, file := range files {
		text := Read(t, file)
		documents, err := document.Parse(filepath.Base(file), []byte(text))
		log.Collect(err)
		for _, root := range documents {
			for _, node := range root.Items {
				scenario, err := reader.Decode(node, "")
				log.Collect(err)
				scenario.Name = strings.TrimSuffix(filepath.Base(file), ".yaml") + "/" + scenario.Name
				scenario.Lines = strings.Split(text, "\n")
				scenarios = append(scenarios, scenario)
			}
		}
	}
	require.NoError(t, log.Err())
	require.NotEmpty(t, scenarios)
	return scenarios
}

// Run renders the scenario. Messages point into its file.
func (s Scenario) Run() (*model.Build, error) {
	job, err := pipeline.Configure(ownDocument("ScoreGenerator", "test", s.Config))
	if err != nil {
		return nil, err
	}
	job.Items = append(job.Items, s.Documents...)
	if text := s.Provisioners; text != nil {
		// The empty lines make its positions those of the scenario's file.
		job.Files = map[string][]byte{"test.provisioners.yaml": []byte(strings.Repeat("\n", text.Pos.Line) + text.Text)}
	}
	for name, body := range s.Workloads {
		job.Items = append(job.Items, scoreDocument(name, body))
	}
	if s.Environment != nil {
		job.Items = append(job.Items, ownDocument("Environment", "test", s.Environment))
	}
	for name, spec := range s.Environments {
		job.Items = append(job.Items, ownDocument("Environment", name, spec))
	}
	for name, spec := range s.Blueprints {
		job.Items = append(job.Items, ownDocument("Blueprint", name, spec))
	}
	return pipeline.Run(job)
}

// shorthands are the fields of a scenario's workload that stand for a longer path in Score.
var shorthands = map[string][]string{
	"main":     {"containers", "main"},
	"platform": {"metadata", "platform"},
	"ports":    {"service", "ports"},
}

func scoreDocument(name string, body *document.Node) *document.Node {
	header := map[string]any{"apiVersion": score.APIVersion, "metadata": map[string]any{"name": name}}
	base := document.FromValue(header, body.Pos)
	if body.Get("containers") == nil {
		base = base.With(document.Text("nginx", body.Pos), "containers", "main", "image")
	}
	for short, path := range shorthands {
		if part := body.Get(short); part != nil {
			base = base.With(document.Merge(base.Get(path...), part), path...)
			body = body.Without(short)
		}
	}
	return document.Merge(base, body)
}

func ownDocument(kind, name string, spec *document.Node) *document.Node {
	if spec == nil {
		return nil
	}
	fields := map[string]any{"apiVersion": apigroup.APIVersion, "kind": kind, "metadata": map[string]any{"name": name}}
	return document.FromValue(fields, spec.Pos).With(spec, "spec")
}
