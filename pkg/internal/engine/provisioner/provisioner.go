// Package provisioner makes providers of score-k8s's template provisioners, and runs them purely.
// What score-k8s draws at random and remembers is derived here from the resource's identity.
package provisioner

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
)

// The schemes of a provisioner's uri.
const (
	templateScheme = "template://"
	programScheme  = "cmd://"
)

// entry is one item of a provisioners file.
type entry struct {
	URI             string   `json:"uri" shape:"required=true"`
	Type            string   `json:"type" shape:"required=true"`
	Class           string   `json:"class"`
	ID              string   `json:"id"`
	Description     string   `json:"description"`
	SupportedParams []string `json:"supported_params"`
	ExpectedOutputs []string `json:"expected_outputs"`
	Args            []string `json:"args"`
	Init            string   `json:"init"`
	State           string   `json:"state"`
	Shared          string   `json:"shared"`
	Outputs         string   `json:"outputs"`
	Manifests       string   `json:"manifests"`
}

// settings let a resource keep what score-k8s has recorded for it.
type settings struct {
	GUID           string `json:"guid" doc:"The resource's guid, from score-k8s's state.yaml."`
	State          any    `json:"state" doc:"The resource's state, from that file."`
	Shared         any    `json:"shared" doc:"Entries of that file's shared_state."`
	SourceWorkload string `json:"sourceWorkload" doc:"For a resource with an id: the workload that its templates see."`
}

var (
	entryShape    = shape.For[entry]()
	settingsShape = shape.For[settings]()
)

// Provisioner is a provider.Provider.
type Provisioner struct {
	entry
	node *document.Node
	info provider.Info
	// fault says why the entry cannot be read.
	fault     error
	templates func() (templates, error)
	// hasBuiltIn reports whether score-krm has a blueprint of its own for a type.
	hasBuiltIn func(resourceType string) bool
}

// Read returns the provisioners of a file, given its documents or why it has none.
// A fault only fails a render that needs the provisioner, since the file may be there for another tool.
func Read(at diag.Position, documents []*document.Node, fault error, hasBuiltIn func(string) bool) []*Provisioner {
	var log diaglog.Log
	log.Collect(fault)
	if len(documents) > 1 {
		log.Errorf(documents[1].Pos, "a provisioners file holds one list, so this would be ignored").
			Hint("remove the --- above it")
	}
	if len(documents) == 1 && !documents[0].Is(document.List) {
		log.Errorf(documents[0].Pos, "a provisioners file holds a list, not %s", documents[0].Describe()).
			Hint("start each provisioner with - uri:")
	}
	if log.Failed() {
		unreadable := &Provisioner{entry: entry{URI: at.File}, fault: log.Err()}
		unreadable.describe(at)
		return []*Provisioner{unreadable}
	}
	var all []*Provisioner
	for _, root := range documents {
		for _, node := range root.Elements() {
			all = append(all, readEntry(node, hasBuiltIn))
		}
	}
	return all
}

func readEntry(node *document.Node, hasBuiltIn func(string) bool) *Provisioner {
	var log diaglog.Log
	written, err := entryShape.Decode(node, "")
	log.Collect(err)
	p := &Provisioner{entry: written, node: node, hasBuiltIn: hasBuiltIn}
	if p.URI != "" && !p.runsProgram() && !strings.HasPrefix(p.URI, templateScheme) {
		log.Errorf(node.Locate("uri"), "a provisioner's uri must start with %s", templateScheme)
	}
	if p.Args != nil && strings.HasPrefix(p.URI, templateScheme) {
		log.Errorf(node.Locate("args"), "a template provisioner has no args")
	}
	p.fault = log.Err()
	p.templates = sync.OnceValues(p.parseTemplates)
	p.describe(node.Pos)
	return p
}

func (p *Provisioner) describe(at diag.Position) {
	p.info = provider.Info{
		Name:        p.URI,
		Description: strings.TrimSpace(p.Description),
		Pos:         at,
		Custom:      true,
		Provides:    provider.Provides{Resource: p.Type},
		Params:      &shape.Type{Kind: shape.Object, Open: true},
		Settings:    settingsShape.Type(),
		Outputs:     slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.ExpectedOutputs, topKeys(p.Outputs))))),
		// A provisioner's Secrets cannot have values here, so those that it names are made elsewhere.
		ReadsObjects: true,
	}
	if p.Class != "" {
		p.info.Provides.Classes = []string{p.Class}
	}
	// score-k8s only lists these, and takes any other param too.
	for _, name := range p.SupportedParams {
		p.info.Params.Fields = append(p.info.Params.Fields, shape.Field{Name: name, Type: &shape.Type{}})
	}
	p.info.Makes, p.info.APIVersions = typesIn(p.Manifests)
	p.info.SharesState = p.mentions(".Shared") || strings.TrimSpace(p.Shared) != ""
	p.info.SharesObjects = strings.Contains(p.Manifests, ".Shared") || fixedName().MatchString(p.Manifests)
	p.info.Links = p.info.SharesState
}

// Info says what it serves. Its name is its uri.
func (p *Provisioner) Info() *provider.Info { return &p.info }

// Matches reports whether score-k8s would let it serve a resource. A private resource has the id WORKLOAD.KEY.
// A provisioner whose type cannot be read matches everything, so that no later one quietly takes its place.
func (p *Provisioner) Matches(resourceType, class, id string) bool {
	return cmp.Or(p.Type, resourceType) == resourceType && cmp.Or(p.Class, class) == class && cmp.Or(p.ID, id) == id
}

// Fault says why it cannot be read, or is nil.
func (p *Provisioner) Fault() error {
	if p.fault != nil {
		return p.fault
	}
	_, err := p.templates()
	return err
}

func (p *Provisioner) runsProgram() bool { return strings.HasPrefix(p.URI, programScheme) }

// mentions reports whether one of its templates has that text.
func (p *Provisioner) mentions(text string) bool {
	has := func(source string) bool { return strings.Contains(source, text) }
	return slices.ContainsFunc([]string{p.Init, p.State, p.Shared, p.Outputs, p.Manifests}, has)
}
