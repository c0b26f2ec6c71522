package load

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/pattern"
	"github.com/score-krm/score-krm/pkg/internal/spec/apigroup"
	"github.com/score-krm/score-krm/pkg/internal/spec/environment"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// If one of our files is skipped in silence, the defaults for dev apply in its place.

// mayBeOurs picks the files that are worth parsing to see whether one of our documents has a slip in its header.
var mayBeOurs = pattern.Lazy(`(?im)^\W*(kind\W+(environment|blueprint|scoregenerator|platform)|apiversion\W+score)`)

// MeantAsOurs returns the kind that a document has, if it is plainly meant as one of ours but has the wrong apiVersion.
// Other tools have an Environment or a Blueprint too, under a group of their own.
func MeantAsOurs(root *document.Node) string {
	group := GroupOf(root)
	var kind string
	for _, field := range root.Entries() {
		if strings.EqualFold(field.Key, "kind") {
			kind = hints.Nearest(field.Value.Lookup(), ownKinds)
		}
	}
	hasGroup := strings.Contains(root.Lookup("apiVersion"), "/")
	ourGroup := strings.HasPrefix(group, "score") || strings.Contains(group, "krm")
	if kind == apigroup.GeneratorKind || ourGroup || (!hasGroup && root.Get("spec") != nil) {
		return kind
	}
	return ""
}

// reportUnrecognised reports the documents that are plainly meant as ours, and that were not taken.
func (f *file) reportUnrecognised(log *diaglog.Log) {
	for _, root := range f.documents {
		group := GroupOf(root)
		// Inputs.add has dealt with these slips, but it cannot tell what a document is if its kind is misspelt too.
		hasSlip := hints.Nearest(group, []string{score.Group, apigroup.Group}) != "" || hasMisspeltAPIVersion(root)
		hasNoHeader := root.Get("kind") == nil && group == ""
		if kind := MeantAsOurs(root); kind != "" && (!hasSlip || hasNoHeader) {
			at := root.Locate("apiVersion")
			log.Errorf(at, "this %s is not read, since its apiVersion is not %s", kind, apigroup.APIVersion).
				Hint("start it with apiVersion: " + apigroup.APIVersion)
			f.recognised = true
		}
	}
}

// promisesInput matches the paths of files whose name, or whose folder's, says that they hold one of our documents.
var promisesInput = pattern.Lazy(`(?i)((^|[/.])(env|environment|blueprint|prod|production|staging)([._-][^/]*)?` +
	`|(^|/)(envs|environments|blueprints)/[^/]*)\.ya?ml$`)

// reportEmpty reports a file that promises an input and has nothing but comments, unless a container may mount it.
func (f *file) reportEmpty(sources func() map[string]bool, log *diaglog.Log) {
	if f.empty && !f.mustHoldInput() && promisesInput().MatchString(f.display) && !sources()[path.Base(f.path)] {
		log.Errorf(f.start(), "this file is empty, although its name promises an Environment or a Blueprint").
			Hint("restore its content, or remove it")
	}
}

// sourceNames returns the file names that stand under a key source, in a workload or in an Environment's overrides.
func (in *Inputs) sourceNames() map[string]bool {
	names := map[string]bool{}
	var visit func(node *document.Node)
	visit = func(node *document.Node) {
		names[path.Base(node.Lookup("source"))] = true
		for _, field := range node.Entries() {
			visit(field.Value)
		}
		for _, item := range node.Elements() {
			visit(item)
		}
	}
	for _, w := range in.Workloads {
		visit(w.Root.Get("containers"))
		visit(w.Root.Get("spec", "containers"))
	}
	for _, root := range in.Environments {
		visit(root.Get("spec", "overrides"))
	}
	return names
}

// reportCutOff reports the rest of one of our documents that a stray --- has cut off.
func (f *file) reportCutOff(log *diaglog.Log) {
	for i := 1; i < len(f.documents); i++ {
		group := GroupOf(f.documents[i-1])
		if (group == score.Group || group == apigroup.Group) && isRest(f.documents[i]) {
			log.Errorf(f.documents[i].Pos, "this would be ignored, since --- cuts it off from the document above").
				Hint("remove that line")
		}
	}
}

// isRest reports whether a document has no header, and starts with one of our fields.
func isRest(root *document.Node) bool {
	keys := root.Keys()
	if len(keys) == 0 || root.Get("apiVersion") != nil || root.Get("kind") != nil || looksLikeScore(root) {
		return false
	}
	inEnvironment := environment.Shape.Type().Field("spec").Field(keys[0]) != nil
	return keys[0] == "spec" || inEnvironment || score.Shape.Type().Field(keys[0]) != nil
}

// isEmpty reports whether a text has only comments and document markers.
func isEmpty(text []byte) bool {
	for line := range bytes.Lines(text) {
		line = bytes.TrimSpace(line)
		if len(line) > 0 && line[0] != '#' && string(line) != "---" {
			return false
		}
	}
	return true
}

// reportMissingAPIVersion reports the documents that look like Score, and would otherwise be skipped in silence.
func (f *file) reportMissingAPIVersion(log *diaglog.Log) {
	const message = "this looks like a Score workload, but it has no apiVersion"
	for _, root := range f.documents {
		if !looksLikeScore(root) {
			continue
		}
		meantAsInput := f.concernsUs() || f.recognised
		if !meantAsInput && root.Get("metadata", "name") == nil {
			continue // a patch for some other tool
		}
		hint := "start it with apiVersion: " + score.APIVersion
		if typed := hints.Nearest("apiVersion", root.Keys()); typed != "" {
			hint = fmt.Sprintf(`it has %q: did you mean "apiVersion"?`, typed)
		}
		if meantAsInput {
			log.Errorf(root.Pos, message).Hint(hint)
		} else {
			log.Warnf(root.Pos, message).Hint(hint)
		}
		f.recognised = true
	}
}

// reportNoInput reports a file that must hold an input and has none.
// objectsAreInputs says that there are blueprints or policies, which can read objects of any kind.
func (f *file) reportNoInput(objectsAreInputs bool, log *diaglog.Log) {
	if !f.mustHoldInput() || f.recognised || f.failed {
		return
	}
	if slices.ContainsFunc(f.documents, isClusterRule) {
		return
	}
	if objectsAreInputs && slices.ContainsFunc(f.documents, isObject) {
		return
	}
	log.Errorf(f.start(), "this file holds no Score workload, Environment or Blueprint").
		Hint("a workload starts with apiVersion: " + score.APIVersion +
			", and the others with apiVersion: " + apigroup.APIVersion)
}
