package vendoring

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/engine/admission"
	"github.com/score-krm/score-krm/pkg/internal/kube/crd"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/spec/apigroup"
	"github.com/score-krm/score-krm/pkg/internal/spec/platspec"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// LeftOut is a file that was not copied, or a package that was not fetched.
type LeftOut struct{ Name, Reason string }

const notInLock = "it is not in the lock; --update takes it"

// contents are a source's files, sorted into those to copy and the others.
type contents struct {
	kept map[string][]byte
	// LeftOut is in order of name.
	LeftOut []LeftOut
}

func (c *contents) leaveOut(name, reason string) {
	c.LeftOut = append(c.LeftOut, LeftOut{Name: name, Reason: reason})
}

// platform keeps the files that make up a platform, and licences. Anything else, such as an example's Score file,
// would become an input of whoever vendors it. locked is the files of a lock that is being restored, or nil.
func (s *sourceFiles) platform(locked map[string]string, log *diaglog.Log) contents {
	sorted := contents{kept: map[string][]byte{}}
	place := func(name, reason string) {
		// What a lock has is restored, even if a release after the one that wrote it would leave it out.
		if reason != "" && locked[name] == "" {
			sorted.leaveOut(name, reason)
			return
		}
		data, err := s.read(name)
		log.Collect(err)
		sorted.kept[name] = data
	}
	params := paramsIn(s.parsed)
	for _, f := range s.parsed {
		reason := ""
		if !s.isBareManifest(f) {
			reason = f.whyLeftOut(params, log)
		}
		// A lock that the first release wrote has only blueprints, though its source may have had more.
		if reason == "" && locked != nil && locked[f.name] == "" && !f.hasOnlyBlueprints() {
			reason = notInLock
		}
		place(f.name, reason)
	}
	var notices []string
	for _, name := range s.names() {
		reason, concerns := s.whyNotKCL(name)
		switch {
		case load.IsData(name): // it has been placed
		case isNotice(name):
			notices = append(notices, name)
		case !concerns: // it is of no use to a render, so it is not worth a word
		case reason == "" && locked != nil:
			place(name, notInLock)
		default:
			place(name, reason)
		}
	}
	if len(sorted.kept) > 0 {
		for _, name := range notices {
			place(name, "")
		}
	}
	return sorted
}

// isBareManifest reports whether a file is a package's blueprint.yaml with no kind, which Platspec allows.
func (s *sourceFiles) isBareManifest(f file) bool {
	isManifest := isPackageFile(f.name) && s.isPackage(path.Dir(f.name))
	return isManifest && len(f.documents) == 1 && f.documents[0].Lookup("kind") == ""
}

// whyLeftOut returns "" for a file to copy. A file is copied whole or not at all, so that its digest is the source's.
func (f file) whyLeftOut(params policyParams, log *diaglog.Log) string {
	if f.err != nil {
		return "it cannot be read: " + diaglog.Cause(diaglog.Problems(f.err))
	}
	if len(f.documents) == 0 {
		return "it is empty"
	}
	if load.IsProvisionerFile(f.name) && len(f.documents) == 1 && f.documents[0].Is(document.List) {
		return ""
	}
	others := slices.DeleteFunc(slices.Clone(f.documents), func(root *document.Node) bool {
		return isPlatform(root) || params.include(root)
	})
	switch {
	case len(others) == 0:
		return ""
	case slices.ContainsFunc(f.documents, isBlueprint):
		log.Errorf(others[0].Pos, "this file mixes blueprints with other documents, which would be rendered too")
	case len(others) < len(f.documents):
		return fmt.Sprintf("line %d has %s; move that to a file of its own", others[0].Pos.Line, whatIs(others[0]))
	}
	return "it has " + whatIs(others[0])
}

func (f file) mentionsBlueprint() bool {
	return bytes.Contains(f.data, []byte(apigroup.BlueprintKind)) ||
		bytes.Contains(f.data, []byte(apigroup.DefinitionKind))
}

func (f file) hasOnlyBlueprints() bool {
	isOther := func(root *document.Node) bool { return !isBlueprint(root) }
	return f.mentionsBlueprint() && !slices.ContainsFunc(f.documents, isOther)
}

func isBlueprint(root *document.Node) bool {
	kind := root.Lookup("kind")
	return kind == apigroup.BlueprintKind || kind == apigroup.DefinitionKind
}

func isPlatform(root *document.Node) bool {
	kind := root.Lookup("kind")
	isEnvironment := load.GroupOf(root) == apigroup.Group && strings.EqualFold(kind, apigroup.EnvironmentKind)
	isPolicy := kind == admission.PolicyKind || kind == admission.BindingKind
	return isBlueprint(root) || isEnvironment || isPolicy || kind == crd.Kind
}

func whatIs(root *document.Node) string {
	switch kind := root.Lookup("kind"); {
	case load.GroupOf(root) == score.Group:
		return "a Score workload"
	case platspec.Is(root):
		// A Platform makes objects, as a Score file does, so one that is only an example must not come along.
		return "a part of a Platspec Platform"
	case kind == "":
		return "a document with no kind"
	default:
		return fmt.Sprintf("the kind %.63q of %.80s", kind, root.Lookup("apiVersion"))
	}
}
