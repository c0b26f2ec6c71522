package blueprint

import (
	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/engine/expr"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
)

// Blueprint is compiled once, and can then be run many times, concurrently.
type Blueprint struct {
	info    provider.Info
	spec    Spec
	dialect Dialect

	includeWhen []*expr.Template
	lets        map[string]*expr.Template
	checks      []check
	steps       []*step
	stepByID    map[string]*step
	outputs     map[string]*expr.Template
	status      map[string]*expr.Template
	contributes *expr.Template
	address     *expr.Template
}

type check struct {
	when, message, hint *expr.Template
	severity            diag.Severity
	at                  string
}

// step is one entry of resources.
type step struct {
	StepSpec
	pos         diag.Position
	body        *expr.Template
	merges      []*expr.Template
	includeWhen []*expr.Template
	readyWhen   []*expr.Template
	loops       []loop
	// needs lists the steps that the body and the loops refer to.
	needs func() []*step
}

type loop struct {
	variable string
	items    *expr.Template
}

// Info says what the blueprint serves and takes.
func (b *Blueprint) Info() *provider.Info { return &b.info }

// Spec returns the blueprint as it was written, for its documentation.
func (b *Blueprint) Spec() Spec { return b.spec }

// Parse compiles a Blueprint document, whose extends has been applied. Beside an error, the blueprint is Broken.
func Parse(root *document.Node, trust expr.Trust) (*Blueprint, error) {
	var log diaglog.Log
	file, err := Shape.Decode(root, "")
	log.Collect(err)
	log.Collect(checkRole(file.Spec.Provides, root.Get("spec")))
	if !log.Failed() {
		log.Collect(checkKinds(file.Spec.Kinds, root.Get("spec", "kinds")))
	}
	return Compile(Source{Name: file.Metadata.Name, Spec: file.Spec, Root: root, Trust: trust, Faults: log.Err()})
}

// Source is a blueprint that has been read, from a Blueprint document or from another format.
type Source struct {
	Name string
	Spec Spec
	// Root is the document, for positions. Its steps are under spec.resources.
	Root    *document.Node
	Trust   expr.Trust
	Dialect Dialect
	// Faults are those that reading found. They keep Compile from looking for their consequences.
	Faults error
}

// Dialect adapts the engine to another format whose steps are like ours. Its zero value is our own format.
type Dialect struct {
	// Instance is the kind that the format declares.
	Instance *provider.InstanceKind
	// Types replaces the variables that expressions may use.
	Types func(params *shape.Type) map[string]*shape.Type
	// Variables gives their values for one use.
	Variables func(provider.Use) map[string]any
	// ExplainMissing may reword the error for a missing field of one of those variables.
	ExplainMissing func(fault *expr.Error, path []string) error
	// LenientOutputs leaves outputs and status fields unchecked until they are read.
	LenientOutputs bool
	// KroSyntax reads schemas and templates as kro does, in the few places where a Blueprint differs.
	KroSyntax bool
}

// Compile prepares a blueprint to run. Beside an error, the blueprint is Broken.
func Compile(source Source) (*Blueprint, error) {
	c := compiler{trust: source.Trust, kroSyntax: source.Dialect.KroSyntax}
	c.log.Collect(source.Faults)
	b := c.blueprint(source)
	if b.info.Custom && !c.log.Failed() { // a test lints the built-ins, to keep start-up quick
		c.log.Collect(b.Lint())
	}
	b.info.Broken = c.log.Failed()
	return b, c.log.Err()
}
