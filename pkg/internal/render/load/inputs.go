// Package load finds the documents of a render, and tells them apart by their content.
package load

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/confine"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/base/parallel"
	"github.com/score-krm/score-krm/pkg/internal/engine/catalog"
	"github.com/score-krm/score-krm/pkg/internal/kube/crd"
)

// Sources are the three ways in which documents arrive. They may be combined.
type Sources struct {
	Space confine.Space
	// Paths are files, folders and globs, each with the position that names it.
	Paths []*document.Node
	// Files is text by file name, for hosts that show no files.
	Files map[string][]byte
	// Items are documents that a host has parsed. Their positions name their files.
	Items []*document.Node
	// At is the generator config, for problems that have no better place.
	At diag.Position
}

// Inputs are the documents, by what they are.
type Inputs struct {
	Workloads    []Workload
	Environments []*document.Node
	// Blueprints holds kro's definitions too.
	Blueprints []*document.Node
	// Provisioners are the files of score-k8s's, in the order in which they are asked.
	Provisioners []catalog.ProvisionerFile
	// Platspec has Platforms and all that belongs to them, and Packages the KCL packages that they may name.
	Platspec []*document.Node
	Packages []Package
	// Objects are the documents of other kinds: instances of definitions, CustomResourceDefinitions, policies,
	// and what externalRef and policies read. Without Blueprints or policies, only files with a CRD are looked at.
	Objects []*document.Node
	// Budget is what a render of inputs of this size may spend.
	Budget limit.Budget
}

// Workload is a Score document, with the means to read the files that it names.
type Workload struct {
	Root       *document.Node
	ReadSource func(name string) ([]byte, error)
}

// Load reads the sources. The result does not depend on their order.
func Load(sources Sources) (Inputs, diag.List) {
	l := &loader{at: sources.At, seen: map[string]*file{}}
	disk := &place{Space: sources.Space}
	config := configFiles(sources, &l.log)
	for _, name := range sources.Paths {
		l.addPath(disk, name)
	}
	l.walk(config, ".")
	slices.SortFunc(l.files, func(a, b *file) int { return cmp.Compare(a.display, b.display) })
	if !l.readFiles() || !l.parseFiles() {
		return Inputs{}, l.log.List()
	}

	var inputs Inputs
	for _, f := range l.files {
		for _, root := range f.documents {
			if inputs.add(root, l.sourceReader(path.Dir(f.path), f.place), &l.log) {
				f.recognised = true
			}
		}
	}
	for _, root := range sources.Items {
		if l.seen[disk.key(path.Join(disk.Dir, root.Pos.File))] != nil {
			continue // its file is an input already
		}
		dir := path.Dir(root.Pos.File)
		readSource := either(l.sourceReader(dir, config), l.sourceReader(path.Join(disk.Dir, dir), disk))
		inputs.add(root, readSource, &l.log)
	}
	inputs.Provisioners = l.provisioners()
	inputs.Packages = l.packages()
	l.finish(&inputs)
	inputs.Budget = l.budget(sources.Items, inputs.Workloads)
	return inputs, l.log.List()
}

// loader gathers the files that may hold documents.
type loader struct {
	log diaglog.Log
	// at is the position for problems that have no better one.
	at    diag.Position
	files []*file
	// programs are the main.k of each KCL package.
	programs []*file
	// seen has every file and folder by its resolved path, so that each is read once.
	seen map[string]*file
	// bytes is the size of the files, and of the sources that workloads have read since.
	bytes atomic.Int64
}

var errTotalSize = fmt.Errorf("the inputs pass the limit of %d MiB in all", limit.TotalBytes>>20)

// readFiles loads the files, and reports whether they are within the limits.
func (l *loader) readFiles() bool {
	if l.bytes.Load() > limit.TotalBytes {
		l.log.Fail(l.at, hints.Add(errTotalSize, "name smaller folders"))
		return false
	}
	workloads := 0
	for _, count := range parallel.Map(l.files, func(f *file) int { return f.read(&l.log) }) {
		workloads += count
	}
	if workloads > limit.Workloads {
		l.reportTooManyWorkloads()
		return false
	}
	return true
}

func (l *loader) reportTooManyWorkloads() {
	l.log.Errorf(l.at, "the inputs pass the limit of %d workloads", limit.Workloads).Hint("use several generators")
}

// finish looks at the files that held nothing of ours, and checks what concerns the inputs as a whole.
func (l *loader) finish(inputs *Inputs) {
	hasPolicies := namesPolicies(inputs.Environments)
	objectsAreInputs := hasPolicies || len(inputs.Blueprints)+len(inputs.Platspec) > 0
	kinds := declaredKinds(inputs.Blueprints)
	sources := sync.OnceValue(inputs.sourceNames)
	for _, f := range l.files {
		if !f.parsed && (objectsAreInputs || f.declares(crd.Kind)) {
			inputs.Objects = append(inputs.Objects, f.parseObjects(kinds, hasPolicies, &l.log)...)
		}
		f.reportMissingAPIVersion(&l.log)
		f.reportUnrecognised(&l.log)
		f.reportCutOff(&l.log)
		f.reportEmpty(sources, &l.log)
		f.reportNoInput(objectsAreInputs, &l.log)
	}
	l.checkLocks()
	if len(inputs.Workloads) > limit.Workloads {
		l.reportTooManyWorkloads()
		inputs.Workloads = nil
	}
}
