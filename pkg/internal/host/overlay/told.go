package overlay

import (
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
)

// Kustomize knows where Kubernetes' own kinds keep their images, labels and containers, but not where an operator's do.
// To find what it has missed, the overlay is built once more by a kustomize that has been told, and the two compared.

const (
	configurationsFile = ".score-krm-configurations.yaml"
	openAPIFile        = ".score-krm-openapi.json"
)

// mayMiss reports whether the kustomizations ask for something that may not reach one of our objects.
func (g *generatingFS) mayMiss(known *kinds.Set) bool {
	return slices.ContainsFunc(g.generated, func(object *model.Object) bool {
		kind := known.Of(object.ID)
		if kind.Native {
			return false
		}
		hasPods := kind.Pods.Template != "" || kind.Pods.Labels != ""
		mayMissImages := len(kind.Images) > 0 && g.uses["images"]
		return mayMissImages || (hasPods && len(g.uses) > 0)
	})
}

// transformers are the fields of a kustomization that have to know where things are in an object.
var transformers = []string{
	"images", "labels", "commonLabels", "patches", "patchesStrategicMerge", "configMapGenerator", "secretGenerator",
}

// toldFS shows kustomize the same files as the first build did, with our descriptions added to each kustomization.
type toldFS struct {
	*generatingFS
	added map[string][]byte
	// configurations and openAPI are the texts to add. openAPI is nil if the overlay has a schema of its own.
	configurations, openAPI []byte
}

func (t *toldFS) CleanedAbs(name string) (filesys.ConfirmedDir, string, error) {
	if t.added[name] != nil {
		return filesys.ConfirmedDir(filepath.Dir(name)), filepath.Base(name), nil
	}
	return t.generatingFS.CleanedAbs(name)
}

func (t *toldFS) ReadFile(name string) ([]byte, error) {
	if text := t.added[name]; text != nil {
		return text, nil
	}
	text, err := t.generatingFS.ReadFile(name)
	if err != nil || !isKustomization(name) {
		return text, err
	}
	documents, _ := document.Parse(name, text)
	if len(documents) != 1 || !documents[0].Is(document.Map) {
		return text, nil
	}
	fields, _ := documents[0].Value().(map[string]any)
	dir := filepath.Dir(name)
	listed, _ := fields["configurations"].([]any)
	fields["configurations"] = append(listed, configurationsFile)
	t.added[filepath.Join(dir, configurationsFile)] = t.configurations
	if t.openAPI != nil {
		fields["openapi"] = map[string]any{"path": openAPIFile}
		t.added[filepath.Join(dir, openAPIFile)] = t.openAPI
	}
	return manifest.Object(fields).YAML(), nil
}

// buildTold returns the objects as a kustomize that knows our kinds would leave them, or nil if it fails.
func (g *generatingFS) buildTold(dir string, known *kinds.Set) []Object {
	told := &toldFS{generatingFS: g, added: map[string][]byte{}, configurations: known.Configurations()}
	if !g.hasOpenAPI && len(g.patches) > 0 {
		var versions []string
		for _, object := range g.generated {
			versions = append(versions, object.APIVersion)
		}
		told.openAPI = OpenAPI(known, versions)
		forgetSchema()
		defer forgetSchema()
	}
	resources, err := run(told, dir, g.overrides.Helm)
	if err != nil { // a JSON patch may count on the lists as they are without the descriptions
		return nil
	}
	objects, _ := g.untrack(resources)
	return objects
}
