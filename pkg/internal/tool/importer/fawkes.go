package importer

import (
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// addScore rewrites a Fawkes file as standard Score. The Environment fawkes keeps its selector and namespace the same.
func (im *importer) addScore(root *document.Node, environment string) {
	doc, err := score.Standardize(root)
	im.log.Collect(err)
	key := environmentKey(doc.Node)
	const marker = "${" + score.Environment + "}"
	// $$ is matched first, so that an escaped marker stays as it is.
	replacer := strings.NewReplacer("$$", "$$", marker, "${resources."+key+"."+score.Environment+"}")
	used := false
	rewrite := func(text *document.Node) *document.Node {
		replaced := replacer.Replace(text.Text)
		if replaced != text.Text {
			used = true
		}
		return document.Text(replaced, text.Pos)
	}
	for _, path := range expandedPaths(doc.Node) {
		if part := doc.Get(path...); part != nil {
			doc.Node = doc.With(part.MapStrings(rewrite), path...)
		}
	}
	if im.environment == nil {
		im.environment = newEnvironment(environment, "extends", "fawkes")
	}
	if used {
		doc.Node = doc.With(document.Text("environment", root.Pos), "resources", key, "type")
		im.environment.Set(environment, "spec", "values", score.Environment)
	}
	workload, err := doc.Decode()
	im.log.Collect(err)
	for name, container := range workload.Containers {
		for target, file := range container.Files {
			if file.Source != nil {
				at := workload.Locate("containers", name, "files", target, "source")
				im.log.Warnf(at, "copy %s beside the new Score file", *file.Source)
			}
		}
	}
	name := workload.Metadata.Name
	if im.fawkes[name] != nil {
		im.log.Errorf(root.Pos, "there are two workloads named %q", name).Hint("import them separately")
	}
	im.fawkes[name] = workload.Standard()
}

// environmentKey returns a key for a resource of type environment that no resource of another type has.
func environmentKey(root *document.Node) string {
	key := "env"
	for root.Get("resources", key) != nil && root.Lookup("resources", key, "type") != "environment" {
		key += "-values"
	}
	return key
}

// expandedPaths lists the parts of a Score file in which ${ENVIRONMENT} is a placeholder.
func expandedPaths(root *document.Node) (paths [][]string) {
	for _, container := range root.Get("containers").Entries() {
		paths = append(paths, []string{"containers", container.Key, "variables"})
		for _, file := range container.Value.Get("files").Entries() {
			if noExpand, _ := shape.ParseBool(file.Value.Lookup("noExpand")); !noExpand {
				paths = append(paths, []string{"containers", container.Key, "files", file.Key, "content"})
			}
		}
	}
	for _, key := range root.Get("resources").Keys() {
		paths = append(paths, []string{"resources", key, "params"})
	}
	return paths
}
