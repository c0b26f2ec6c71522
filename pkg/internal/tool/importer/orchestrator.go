package importer

import (
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/engine/catalog"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/spec/orchestrator"
)

const profilesFile = "profiles.yaml"

// configImporter turns score-orchestrator's config into an Environment, and a Blueprint for each profile.
type configImporter struct {
	orchestrator.Config
	// spec is the config's spec as it was written, for positions.
	spec     *document.Node
	builtIns *catalog.Catalog
	// environment and blueprints are the result.
	environment manifest.Object
	blueprints  []manifest.Object
	report      *Report
	log         *diaglog.Log
}

func (im *importer) orchestratorFolder(environment string) Folder {
	root := im.onlyConfig()
	if root == nil {
		return Folder{}
	}
	config, err := orchestrator.Shape.Decode(root, "")
	im.log.Collect(err)
	builtIns, err := catalog.New(nil)
	im.log.Collect(err)
	if im.log.Failed() {
		return Folder{}
	}
	c := &configImporter{Config: config, spec: root.Get("spec"), builtIns: builtIns, report: &im.report, log: im.log}
	c.environment = newEnvironment(environment, "profiles", []any{})
	c.convertProfiles()
	c.convertProvisioners()
	for _, o := range im.originals {
		im.report.LeftOut = append(im.report.LeftOut, Entry{o.id.String(), "it is no part of the config"})
	}
	for _, name := range manifest.Keys(im.fawkes) {
		im.report.LeftOut = append(im.report.LeftOut, Entry{"Workload " + name, "a render reads it as it is"})
	}
	folder := Folder{Name: "platform", Report: im.report}
	folder.Files = map[string][]byte{environmentFile: c.environment.YAML()}
	if c.blueprints != nil {
		folder.Files[profilesFile] = manifest.StreamOf(c.blueprints...)
	}
	return folder
}

// onlyConfig returns the bare config. It returns nil after an error.
func (im *importer) onlyConfig() *document.Node {
	var roots []*document.Node
	for _, holder := range im.configs {
		unwrapped, err := orchestrator.Unwrap(holder)
		im.log.Collect(err)
		if err == nil && len(unwrapped) == 0 {
			im.log.Errorf(holder.Pos, "this ConfigMap has no %s", orchestrator.Kind).Hint("its text is all comments")
		}
		roots = append(roots, unwrapped...)
	}
	if len(roots) > 1 {
		im.log.Errorf(roots[1].Pos, "this is a second %s", orchestrator.Kind).
			Hint("import each by itself, and name its Environment with -e")
	}
	if im.log.Failed() {
		return nil
	}
	return roots[0]
}

// addRule appends to one of the Environment's lists.
func (c *configImporter) addRule(list string, rule map[string]any) {
	rules, _ := c.environment.Get("spec", list).([]any)
	c.environment.Set(append(rules, rule), "spec", list)
}

func (c *configImporter) became(subject, remark string) {
	c.report.Environment = append(c.report.Environment, Entry{subject, remark})
}

func (c *configImporter) lost(subject, remark string) {
	c.report.NoCounterpart = append(c.report.NoCounterpart, Entry{subject, remark})
}

// checkUnique refuses a list in which two items have one value in the field, since only one of them could count.
func (c *configImporter) checkUnique(list *document.Node, field string) {
	seen := map[string]*document.Node{}
	for _, item := range list.Elements() {
		name := item.Lookup(field)
		if first := seen[name]; first != nil {
			c.log.Errorf(item.Pos, "%s %q appears twice", field, name).Hint("the first is at " + first.Pos.String())
		}
		seen[name] = item
	}
}
