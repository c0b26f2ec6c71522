package load

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/engine/admission"
	"github.com/score-krm/score-krm/pkg/internal/kube/crd"
	"github.com/score-krm/score-krm/pkg/internal/spec/apigroup"
	"github.com/score-krm/score-krm/pkg/internal/spec/platspec"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// file is a file that may hold documents.
type file struct {
	place *place
	// path is resolved, and display is the same as messages show it.
	path, display string
	// named says that the user named this file itself, not a folder or a glob that holds it.
	named bool
	// hasScoreName says that it is called something like score.yaml.
	hasScoreName bool
	// hasProvisioners says that it is called something like team.provisioners.yaml.
	hasProvisioners bool

	text []byte
	// values counts the values of all files.
	values *limit.Meter
	// empty says that it has nothing but comments.
	empty bool
	// mentionsOurGroups says that the text has the API group of Score, kro or Platspec, or our own.
	mentionsOurGroups bool
	parsed            bool
	// failed says that it could not be read or parsed, and fault says why.
	failed    bool
	fault     error
	documents []*document.Node
	// recognised says that one of its documents is an input, or was meant as one.
	recognised bool
}

var ourGroups = []string{
	score.Group, apigroup.Group, apigroup.KroGroup + "/", apigroup.KropGroup + "/", platspec.CoreGroup + "/",
}

func (f *file) start() diag.Position { return diag.Position{File: f.display, Line: 1} }

// mustHoldInput reports whether it is an error if the file holds nothing that we read.
func (f *file) mustHoldInput() bool { return f.named || f.hasScoreName }

// concernsUs reports whether the file's faults are reported. Other files belong to other tools, such as Helm.
func (f *file) concernsUs() bool { return f.mustHoldInput() || f.mentionsOurGroups }

// read loads the file. It returns an estimate of its workloads, so that too many are refused before parsing.
func (f *file) read(log *diaglog.Log) (workloads int) {
	data, err := f.place.Read(f.path)
	text := document.UTF8(data)
	// Without the zero bytes, a file in an encoding that we refuse still shows what it is.
	searchable := bytes.ToLower(bytes.ReplaceAll(text, []byte{0}, nil))
	f.mentionsOurGroups = containsAny(searchable, ourGroups)
	if err != nil {
		f.failed = true
		var own diaglog.Log
		own.Fail(f.start(), fmt.Errorf("cannot read this file: %w", err))
		f.fault = own.Err()
		if f.concernsUs() {
			log.Collect(f.fault)
		}
		return 0
	}
	f.text = text
	f.empty = isEmpty(text)
	return bytes.Count(append([]byte("\n"), text...), []byte("\napiVersion: "+score.APIVersion))
}

func containsAny(text []byte, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(text, []byte(word)) })
}

func (f *file) parse() error {
	documents, err := document.ParseWithin(f.display, f.text, f.values)
	f.documents = documents
	f.parsed = true
	f.failed = err != nil
	f.fault = err
	return err
}

// parseIfOurs parses a file that may hold an input, and leaves the others as text.
func (f *file) parseIfOurs(log *diaglog.Log) {
	if f.failed {
		return
	}
	switch {
	case f.concernsUs():
		log.Collect(f.parse())
	case f.hasProvisioners:
		_ = f.parse() // its fault is for the render that needs it
	case bytes.Contains(f.text, []byte("\ncontainers:")) || mayBeOurs().Match(f.text):
		// It may be one of ours with a slip in its header. If it does not parse, it is some other tool's.
		_ = f.parse()
	}
}

// parseObjects reads a file that mentions nothing of ours. It need only be valid if it mentions one of kinds,
// or if it has a policy or a policy's binding while an Environment has policies.
func (f *file) parseObjects(kinds []string, hasPolicies bool, log *diaglog.Log) []*document.Node {
	mustBeValid := containsAny(f.text, kinds) || (hasPolicies && f.declares(admission.PolicyKind))
	hasDefinition := f.declares(crd.Kind)
	err := f.parse()
	if mustBeValid {
		log.Collect(err)
	} else if err != nil && hasDefinition { // it may be a template of some other tool
		fault := diaglog.Problems(err)[0]
		log.Notef(fault.Position, "the %s in this file is not used: %s", crd.Kind, fault.Message)
	}
	return slices.DeleteFunc(slices.Clone(f.documents), func(root *document.Node) bool { return !isObject(root) })
}

// declares reports whether the text of a file has an object of that kind, as opposed to a mention of it.
func (f *file) declares(kind string) bool {
	if !bytes.Contains(f.text, []byte(kind)) {
		return false
	}
	return regexp.MustCompile(`(?m)(^|[{,]\s*)["']?kind["']?:\s*["']?` + kind).Match(f.text)
}
