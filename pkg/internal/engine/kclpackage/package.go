// Package kclpackage makes a provider of a Platspec blueprint: a KCL program, with the capabilities
// that it requires and its status expressions.
package kclpackage

import (
	"cmp"
	"path"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/engine/kcl"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// File is a file of a package. Its name is the one for messages.
type File struct {
	Name string
	Text []byte
}

// Package is a provider.Provider.
type Package struct {
	info    provider.Info
	program *kcl.Program
	status  map[string]*kcl.Program
}

// Compile reads a package. Its blueprint.yaml may have no text.
func Compile(name string, main, blueprintYAML File) (*Package, error) {
	var log diaglog.Log
	start := diag.Position{File: main.Name, Line: 1, Column: 1}
	program, err := kcl.Parse(start, string(document.UTF8(main.Text)))
	log.Collect(err)
	p := &Package{program: program, status: map[string]*kcl.Program{}, info: provider.Info{
		Name:     name,
		Pos:      start,
		Custom:   true,
		Provides: provider.Provides{Addon: provider.EnvironmentAddon},
		Settings: &shape.Type{},
	}}

	documents, err := document.Parse(blueprintYAML.Name, document.UTF8(blueprintYAML.Text))
	log.Collect(err)
	if len(documents) > 1 {
		log.Errorf(documents[1].Pos, "a package's %s holds one document", path.Base(blueprintYAML.Name))
	}
	if len(documents) == 1 {
		p.readManifest(documents[0], &log)
	}
	return p, log.Err()
}

// Info says what it requires, and which status fields it has.
func (p *Package) Info() *provider.Info { return &p.info }

// packageManifest is the part of blueprint.yaml that the operator reads. The rest is documentation.
type packageManifest struct {
	Requires []string `json:"requires"`
	Status   struct {
		Fields *document.Node `json:"fields"`
	} `json:"status" open:"true"`
}

var manifestShape = shape.For[packageManifest]()

// readManifest drops the keys that are documentation. One that is close to a key of packageManifest stays, so that
// it is reported as a slip.
func (p *Package) readManifest(root *document.Node, log *diaglog.Log) {
	read := root
	for _, field := range root.Entries() {
		meant := hints.Nearest(field.Key, manifestShape.Type().Names())
		if meant == "" {
			read = read.Without(field.Key)
		}
	}
	written, err := manifestShape.Decode(read, "")
	log.Collect(err)
	p.info.Requires = written.Requires

	fields := written.Status.Fields
	if fields.IsScalar() {
		log.Errorf(fields.Pos, "status.fields must be a list or a map, not %s", fields.Describe())
	}
	for _, entry := range fields.Elements() {
		p.addStatusField(entry.Lookup("field"), entry, log)
	}
	for _, field := range fields.Entries() {
		p.addStatusField(field.Key, field.Value, log)
	}
	p.info.StatusFields = manifest.Keys(p.status)
}

func (p *Package) addStatusField(name string, entry *document.Node, log *diaglog.Log) {
	source := cmp.Or(entry.Get("expr"), entry.Get("expression"))
	switch {
	case name == "" || !source.IsScalar():
		log.Errorf(entry.Pos, "a status field needs a name in field, and a KCL expression in expr")
	case p.status[name] != nil:
		log.Errorf(entry.Pos, "there are two status fields named %q", name)
	default:
		program, err := kcl.Parse(startOf(source), source.Text)
		log.Collect(err)
		if err == nil {
			log.Collect(program.CheckNames(childrenName, configName, contextName))
		}
		p.status[name] = program
	}
}

// startOf returns where a scalar's text begins. That of a block, which ends in a line break, is on the next line.
func startOf(scalar *document.Node) diag.Position {
	if strings.Contains(scalar.Text, "\n") {
		return diag.Position{File: scalar.Pos.File, Line: scalar.Pos.Line + 1}
	}
	return scalar.Pos
}
