package load

import (
	"fmt"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/spec/apigroup"
	"github.com/score-krm/score-krm/pkg/internal/spec/orchestrator"
	"github.com/score-krm/score-krm/pkg/internal/spec/platspec"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

var ownKinds = []string{
	apigroup.EnvironmentKind, apigroup.BlueprintKind, apigroup.GeneratorKind, apigroup.LockKind,
}

// GroupOf returns the API group that a document claims, forgiving case and spaces.
func GroupOf(root *document.Node) string {
	group, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(root.Lookup("apiVersion"))), "/")
	return group
}

// add puts a document in the list for its kind. It reports whether the document is an input, or was
// meant as one. Other documents go to Objects, if they are objects at all.
func (in *Inputs) add(root *document.Node, readSource readFunc, log *diaglog.Log) bool {
	kind := strings.TrimSpace(root.Lookup("kind"))
	group := GroupOf(root)
	switch {
	case orchestrator.Holds(root):
		log.Errorf(root.Pos, "a render cannot use score-orchestrator's %s", orchestrator.Kind).
			Hint("turn it into an Environment with: score-krm import " + root.Pos.File +
				"\nthen put that among the inputs in its place")
	case group == score.Group:
		if hasVersion(root, score.APIVersion, log) && isWorkload(root, kind, log) {
			in.Workloads = append(in.Workloads, Workload{Root: root, ReadSource: readSource})
		}
	case group == apigroup.Group:
		if hasVersion(root, apigroup.APIVersion, log) {
			in.addOwn(root, kind, log)
		}
	case platspec.Is(root):
		in.Platspec = append(in.Platspec, root)
		in.Objects = append(in.Objects, root) // an externalRef or a policy may read it too
	case kind == "List" && slices.ContainsFunc(root.Get("items").Elements(), platspec.Is):
		log.Errorf(root.Pos, "Platspec's resources are not read from a List").
			Hint("make each item a document of its own, with --- between them")
	case kind == apigroup.DefinitionKind:
		in.Blueprints = append(in.Blueprints, root)
	case slices.Contains(ownKinds, kind) && hasMisspeltAPIVersion(root):
		log.Errorf(root.Pos, "this %s has no apiVersion", kind).Hint(`did you mean "apiVersion"?`)
	case hints.Nearest(group, []string{score.Group, apigroup.Group}) != "":
		log.Errorf(root.Locate("apiVersion"), "unknown apiVersion %q", root.Lookup("apiVersion")).
			Hint(hints.Suggest(root.Lookup("apiVersion"), []string{score.APIVersion, apigroup.APIVersion}))
	case hints.Misspelt(group, slices.Values([]string{platspec.CoreGroup})) != "":
		log.Errorf(root.Locate("apiVersion"), "unknown apiVersion %q", root.Lookup("apiVersion")).
			Hint(fmt.Sprintf("did you mean %q?", platspec.APIVersion))
	default:
		if isObject(root) {
			in.Objects = append(in.Objects, root)
		}
		return false
	}
	return true
}

func hasMisspeltAPIVersion(root *document.Node) bool {
	return root.Get("apiVersion") == nil && hints.Nearest("apiVersion", root.Keys()) != ""
}

func hasVersion(root *document.Node, apiVersion string, log *diaglog.Log) bool {
	typed := root.Lookup("apiVersion")
	known := strings.EqualFold(strings.TrimSpace(typed), apiVersion)
	if !known {
		log.Errorf(root.Locate("apiVersion"), "unknown apiVersion %q", typed).Hint("this release reads " + apiVersion)
	}
	return known
}

func isWorkload(root *document.Node, kind string, log *diaglog.Log) bool {
	switch {
	case root.Get("kind") == nil && root.Get("spec") != nil:
		log.Errorf(root.Locate("spec"), "a Score file has no spec").
			Hint("add kind: Workload, or move containers to the top level")
	case root.Get("kind") != nil && !strings.EqualFold(kind, "Workload"):
		log.Errorf(root.Locate("kind"), "unknown kind %q in %s", kind, score.Group).
			Hint(hints.Suggest(kind, []string{"Workload"}))
	default:
		return true
	}
	return false
}

func (in *Inputs) addOwn(root *document.Node, kind string, log *diaglog.Log) {
	switch {
	case strings.EqualFold(kind, apigroup.EnvironmentKind):
		in.Environments = append(in.Environments, root)
	case strings.EqualFold(kind, apigroup.BlueprintKind):
		in.Blueprints = append(in.Blueprints, root)
	case kind == "":
		log.Errorf(root.Pos, "this document has no kind").
			Hint(`did you mean to write "kind"? ` + hints.Known(ownKinds))
	case kind != apigroup.GeneratorKind && kind != apigroup.LockKind:
		log.Errorf(root.Locate("kind"), "unknown kind %q in %s", kind, apigroup.Group).
			Hint(hints.Suggest(kind, ownKinds))
	}
}

func isObject(root *document.Node) bool {
	return root.Lookup("apiVersion") != "" && root.Lookup("kind") != ""
}

// looksLikeScore reports whether a document would be a workload if it had an apiVersion.
func looksLikeScore(root *document.Node) bool {
	if !root.Get("apiVersion").Absent() {
		return false
	}
	isResource := root.Lookup("kind") == "Workload" && root.Get("spec", "containers") != nil
	return isResource || root.Get("containers") != nil
}

// declaredKinds returns the kinds that kro's definitions declare.
func declaredKinds(blueprints []*document.Node) []string {
	var kinds []string
	for _, root := range blueprints {
		if kind := root.Lookup("spec", "schema", "kind"); kind != "" {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}
