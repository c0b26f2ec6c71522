package function

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"sigs.k8s.io/kustomize/kyaml/kio/filters"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/confine"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
	"github.com/score-krm/score-krm/pkg/internal/render/pipeline"
	"github.com/score-krm/score-krm/pkg/internal/spec/apigroup"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// outputFolder is where an in-place host keeps our objects, beside the config.
const outputFolder = "generated"

// call is one run under a host. Every host gets back the items that it sent and the new objects.
// Only our earlier output, and a copy of the config that the host added, are dropped.
type call struct {
	config *yaml.Node
	items  []item
	open   Opener
	plugin bool
}

// run returns the items to write: all that came in if it fails.
func (c call) run() ([]item, diag.List, error) {
	config := newItem(c.config)
	given := len(c.items)
	c.items = slices.DeleteFunc(c.items, func(it item) bool {
		return !c.plugin && it.path() == "" && it.id() == config.id() && it.isLocal()
	})
	own := c.ownItems()
	// Kustomize sends a generator no items, or only the copy of its config.
	isGenerator := len(c.items) == 0 && (c.plugin || given == 1)
	result, err := c.render(own, isGenerator)
	if err != nil {
		return c.items, nil, err
	}

	owner := cmp.Or(config.id().Name, "score-krm")
	folder := path.Join(path.Dir(c.configPath()), outputFolder)
	var kept []item
	for i, it := range c.items {
		inFolder := it.path() == "" || path.Dir(it.path()) == folder
		isEarlierOutput := own[i] && it.annotation(ownerAnnotation) == owner && inFolder
		if !isEarlierOutput {
			kept = append(kept, it)
		}
	}
	made, err := c.place(result, kept, owner, folder)
	if err != nil {
		return c.items, nil, err
	}
	return append(kept, made...), result.Problems, nil
}

func (c call) render(own []bool, generator bool) (*model.Build, error) {
	var log diaglog.Log
	space, err := c.open(c.packageDir())
	if err != nil {
		space = confine.Space{} // a container has none of the host's folders, and may need none
	}
	config := newItem(c.config)
	configRoot, err := document.FromYAML(cmp.Or(c.configPath(), config.id().String()), c.config)
	log.Collect(err)
	if log.Failed() {
		return nil, log.Err()
	}
	if len(configRoot.Entries()) == 0 {
		configRoot = nil
	}
	job, err := pipeline.Configure(locateConfig(space, configRoot))
	if err != nil {
		return nil, err
	}
	job.Space = space
	job.Generator = generator

	var unmarked []string
	for i, it := range c.items {
		if !own[i] || it.annotation(ownerAnnotation) != "" {
			continue // a subpackage's item, or a generator's output
		}
		id := it.id()
		at := diag.Position{File: cmp.Or(it.path(), id.String())}
		isScore := strings.EqualFold(id.Group, score.Group)
		switch {
		case it.isLocal() || (id.Kind == "" && isScore): // a plain Score file cannot be applied anyway
			root, err := document.FromYAML(at.File, it.node)
			log.Collect(err)
			job.Items = append(job.Items, locateItem(space, root))
		case id.Group == apigroup.Group:
			log.Errorf(at, "%s would be applied to the cluster, which does not know its kind", id).Hint(markHint)
		case isScore:
			unmarked = append(unmarked, at.File)
		}
	}
	if log.Failed() {
		return nil, log.Err()
	}
	result, err := pipeline.Run(job)
	if err != nil {
		log.Add(diaglog.Problems(err))
		for _, file := range unmarked {
			log.Warnf(diag.Position{File: file},
				"this Workload is not an input, since it may be meant for a controller").Hint(markHint)
		}
	}
	return result, log.Err()
}

const markHint = "give it the annotation " + filters.LocalConfigAnnotation + `: "true"`
