package bind

import (
	"slices"
	"strconv"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// Workload is a Score workload in its Environment. Each later stage embeds a copy, and adds to it.
type Workload struct {
	Score           *score.Workload
	Name, Namespace string
	// Preview is nil unless this is a preview's copy. Home is the original's namespace then, and otherwise Namespace.
	Preview *Preview
	Home    string
	// ReadSource reads a file that the Score file names.
	ReadSource func(name string) ([]byte, error)

	Options options.Resolved
	// Placeholders are what the text of its options and settings may refer to.
	Placeholders options.Placeholders
	// Choices says what serves each resource, by key.
	Choices map[string]Choice

	// Usable says that its options, profile and ports could be read. The four fields below rely on that.
	Usable  bool
	Profile provider.Provider
	Labels  map[string]string
	Address provider.Address
	// Variable is what expressions see as workload.
	Variable map[string]any

	// Problems are those that the stages so far have found in this workload.
	Problems diag.List

	source load.Workload
	// layers are the Environment's defaults, the Score file, and then the overrides.
	layers []options.Layer
}

// Bound returns the workload as this stage knows it, out of the value of a later stage.
func (w *Workload) Bound() *Workload { return w }

// Written returns its document, before any rewriting or override.
func (w *Workload) Written() *document.Node { return w.source.Root }

// ID returns namespace/name, or the name alone.
func (w *Workload) ID() string { return manifest.Qualified(w.Namespace, w.Name) }

// Subject is what messages call the workload.
func (w *Workload) Subject() string { return "workload " + strconv.Quote(w.Name) }

// ResourcePos returns the position of a resource's declaration, or of a part of it.
func (w *Workload) ResourcePos(key string, path ...string) diag.Position {
	return w.Score.Locate(append([]string{"resources", key}, path...)...)
}

// OptionPos returns the position that decided an option, or else the workload's own.
func (w *Workload) OptionPos(path ...string) diag.Position {
	return w.Options.Locate(w.Score.Pos(), path...)
}

// HandsOver reports whether the profile leaves the workload's resources to another system.
func (w *Workload) HandsOver() bool { return w.Usable && !w.Profile.Info().Provisioning }

// binder fills in one Workload.
type binder struct {
	Workload
	env *Environment
	log diaglog.Log
}

// Bind reads one workload. The result depends on its document and the Environment alone.
func Bind(source load.Workload, env *Environment) Workload {
	if !env.charge(env.Defaults.Node) {
		return Workload{}
	}
	b := &binder{env: env}
	b.source = source
	b.ReadSource = source.ReadSource
	b.Variable = map[string]any{}
	b.read(source.Root)
	profile := b.chooseProfile()
	optionsErr := b.resolveOptions(profile)
	b.log.Collect(optionsErr)
	b.Namespace = b.Options.Namespace
	b.Home = b.Namespace
	if b.Name != "" && profile != nil && optionsErr == nil && b.portsAreValid() {
		b.Profile = profile
		b.makeVariable()
		b.findAddress()
	}
	b.Choices = make(map[string]Choice, len(b.Score.Resources))
	for key := range b.Score.Resources {
		b.Choices[key] = env.choose(&b.Workload, key)
	}
	b.Problems = b.log.List()
	return b.Workload
}

// read rewrites the dialects, applies the Environment's overrides, and validates the result.
func (b *binder) read(root *document.Node) {
	doc, err := score.Standardize(root)
	b.log.Collect(err)
	if doc.Fawkes.File != "" && !slices.Contains(b.env.Lineage, "fawkes") {
		b.log.Warnf(doc.Fawkes, "this is a Fawkes file, but the Environment %q does not extend fawkes", b.env.Name).
			Hint("add extends: fawkes to keep that platform's selectors, namespaces and databases")
	}
	b.Score, err = b.applyOverrides(doc).Decode()
	b.log.Collect(err)
	b.log.Add(b.Score.Warnings)
	b.Name = b.Score.Metadata.Name
	b.addScoreLayer()
}

// portsAreValid reports whether every port that was written came through validation whole.
func (b *binder) portsAreValid() bool {
	written := b.Score.Node.Get("service", "ports")
	if written.Absent() {
		return true
	}
	incomplete := func(port score.NamedPort) bool { return port.Port == 0 || port.Protocol == "" }
	return written.Is(document.Map) &&
		len(written.Entries()) == len(b.Score.Service.Ports) &&
		!slices.ContainsFunc(b.Score.Ports(), incomplete)
}

func (b *binder) findAddress() {
	address, err := b.env.UseFor(&b.Workload, b.Profile).Start().Address()
	b.log.Collect(err)
	b.Address = address
	b.Usable = err == nil
	b.publishAddress()
}
