// Package orchestrator reads score-orchestrator's OrchestratorConfig.
package orchestrator

import (
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/pattern"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/spec/environment"
)

// Kind is the kind of a config.
const Kind = "OrchestratorConfig"

// Config says which profile a workload gets, and which classes of resources there are.
type Config struct {
	APIVersion string `json:"apiVersion" shape:"required=true enum=score.dev/v1b1"`
	Kind       string `json:"kind"`
	Metadata   struct {
		Name string `json:"name"`
	} `json:"metadata" open:"true"`
	Spec struct {
		Profiles     []Profile     `json:"profiles" shape:"required=true minItems=1"`
		Provisioners []Provisioner `json:"provisioners"`
		Defaults     struct {
			Profile   string     `json:"profile"`
			Selectors []Selector `json:"selectors"`
		} `json:"defaults"`
	} `json:"spec" shape:"required=true"`
}

// Profile is a way to run a workload. One of its backends does so.
type Profile struct {
	Name        string    `json:"name" shape:"required=true format=label"`
	Description string    `json:"description"`
	Backends    []Backend `json:"backends"`
}

// Backend is a template for some runtime. Of those whose constraints a workload meets, the best is chosen.
type Backend struct {
	ID           string `json:"backendId" shape:"required=true"`
	RuntimeClass string `json:"runtimeClass"`
	Priority     int    `json:"priority"`
	Version      string `json:"version"`
	Template     struct {
		Kind   string         `json:"kind"`
		Ref    string         `json:"ref"`
		Values *document.Node `json:"values"`
	} `json:"template"`
	Constraints struct {
		Selectors []Selector        `json:"selectors"`
		Features  []string          `json:"features"`
		Regions   []string          `json:"regions"`
		Resources map[string]string `json:"resources"`
	} `json:"constraints"`
}

// Selector picks workloads by their labels.
type Selector struct {
	MatchLabels      map[string]string             `json:"matchLabels"`
	MatchExpressions []environment.LabelExpression `json:"matchExpressions"`
	Profile          string                        `json:"profile"`
	Constraints      *document.Node                `json:"constraints"`
}

// Provisioner serves the resources of one type.
type Provisioner struct {
	Type        string         `json:"type" shape:"required=true format=type"`
	Provisioner string         `json:"provisioner"`
	Strategy    string         `json:"strategy"`
	Config      *document.Node `json:"config"`
	Defaults    struct {
		Class  string         `json:"class" shape:"format=type"`
		Params *document.Node `json:"params"`
	} `json:"defaults"`
	Classes []Class `json:"classes"`
}

// Class is a variety of a resource type.
type Class struct {
	Name        string         `json:"name" shape:"required=true format=type"`
	Description string         `json:"description"`
	Parameters  *document.Node `json:"parameters"`
	Constraints *document.Node `json:"constraints"`
}

// Shape reads a bare config.
var Shape = shape.For[Config]()

// configKey is where score-orchestrator looks in its ConfigMap.
const configKey = "config.yaml"

var declaresKind = pattern.Lazy(`(?m)(^|[{,])\s*["']?kind["']?:\s*["']?` + Kind + `\b`)

// Holds reports whether a document is a config, or the ConfigMap that has one.
func Holds(root *document.Node) bool {
	switch root.Lookup("kind") {
	case Kind:
		return strings.HasPrefix(root.Lookup("apiVersion"), "score.dev/")
	case "ConfigMap":
		text := root.Lookup("data", configKey)
		return strings.Contains(text, "score.dev/") && declaresKind().MatchString(text)
	}
	return false
}

// Unwrap returns the bare configs of a document for which Holds is true.
func Unwrap(root *document.Node) ([]*document.Node, error) {
	embedded := root.Get("data", configKey)
	if root.Lookup("kind") == Kind {
		return []*document.Node{root}, nil
	}
	// A block of text starts on the line after its key. With as many blank lines ahead, its lines are the file's.
	padded := strings.Repeat("\n", embedded.Pos.Line) + embedded.Text
	return document.Parse(embedded.Pos.File, []byte(padded))
}
