// Package importer turns what a team runs today into Score.
//
// Each workload is taken apart field by field: what Score or an option can say moves there, and the rest goes under
// the option kubernetes. The result is rendered and compared with the original. If they differ, the workload is
// converted again with more caution, and in the end it stays the manifest that it was. So nothing is lost silently.
package importer

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
	"github.com/score-krm/score-krm/pkg/internal/render/pipeline"
	"github.com/score-krm/score-krm/pkg/internal/spec/orchestrator"
)

// Folder is a kustomization that builds. For an OrchestratorConfig, it is an Environment and its profiles.
type Folder struct {
	// Name is that of the first workload, or "platform".
	Name  string
	Files map[string][]byte
	// Report says what became of each manifest. It is empty for Fawkes files.
	Report Report
}

type importer struct {
	originals []*original
	// workloads are those that are Score so far.
	workloads []*workload
	// selectors are all the label selectors in the originals.
	selectors []selector
	// secretKeys has the keys of each Secret among the inputs. Its values are never read.
	secretKeys map[manifest.ID][]string
	// fawkes has the standard Score file for each Fawkes file, by workload name.
	fawkes map[string]manifest.Object
	// configs are the documents that hold an OrchestratorConfig.
	configs []*document.Node
	// environment is nil if there is nothing to put in it.
	environment manifest.Object
	report      Report
	log         *diaglog.Log
}

// Import converts the documents. environment names the Environment, if one is written.
func Import(documents []*document.Node, environment string, log *diaglog.Log) Folder {
	im := &importer{secretKeys: map[manifest.ID][]string{}, fawkes: map[string]manifest.Object{}, log: log}
	for _, root := range documents {
		im.add(root, environment)
	}
	if im.configs != nil && !log.Failed() {
		if !slices.ContainsFunc(im.originals, func(o *original) bool { return profiles[o.id.Type()] != "" }) {
			return im.orchestratorFolder(environment)
		}
		im.report.LeftOut = append(im.report.LeftOut, Entry{orchestrator.Kind, "import it by itself"})
	}
	if len(im.fawkes) > 0 && im.originals != nil {
		log.Errorf(im.originals[0].at, "import a Fawkes file and manifests separately")
	}
	if log.Failed() {
		return Folder{}
	}
	if len(im.fawkes) > 0 {
		return im.fawkesFolder()
	}

	im.selectors = selectorsIn(im.originals)
	im.findWorkloads()
	im.convertAll()
	if len(im.workloads) == 0 && !log.Failed() {
		im.refuseNoWorkload()
	}
	if log.Failed() {
		return Folder{}
	}
	im.shareOptions(environment)
	im.finishReport()
	return im.manifestsFolder()
}

func (im *importer) findWorkloads() {
	for _, o := range im.originals {
		if profiles[o.id.Type()] == "" || o.whyRaw != "" {
			continue
		}
		o.whyRaw = im.obstacle(o)
		if o.whyRaw == "" {
			im.workloads = append(im.workloads, &workload{importer: im, controller: o})
		}
	}
}

// obstacle says why no conversion of a controller can succeed, or returns "".
func (im *importer) obstacle(o *original) string {
	if !isScoreName(o.id.Name) {
		return "Score does not allow its name"
	}
	for _, container := range o.podTemplate().Containers() {
		if name := container.Text("name"); !isScoreName(name) {
			return fmt.Sprintf("Score does not allow the name of its container %q", name)
		}
	}
	if len(o.Maps("spec", "selector", "matchExpressions")) > 0 {
		return "its selector has matchExpressions, and a selector cannot change"
	}
	for _, other := range im.workloads {
		if other.name() == o.id.Name && other.namespace() == o.id.Namespace {
			return fmt.Sprintf("%s has the same name", other.controller.id)
		}
	}
	return ""
}

// convertAll converts the workloads again and again, until each that is left renders to what it was.
// They are converted together, because one can only call another that is Score and has kept its Service.
func (im *importer) convertAll() {
	for len(im.workloads) > 0 && !im.log.Failed() {
		for _, o := range im.originals {
			o.takenBy = nil
			o.leftBecause = ""
		}
		for _, w := range im.workloads {
			w.start()
		}
		for _, w := range im.workloads {
			w.convert()
		}
		im.findFaults()
		if !im.retryFaulty() {
			return
		}
	}
}

// findFaults renders the workloads, and gives a fault to each that fails or has changed.
func (im *importer) findFaults() {
	rendered, err := im.render()
	if err == nil {
		for _, w := range im.workloads {
			w.compare(rendered)
		}
		return
	}
	blamed := false
	for _, problem := range diaglog.Problems(err) {
		for _, w := range im.workloads {
			if problem.Severity == diag.Error && problem.File == w.fileName() {
				w.fail(problem.Message)
				blamed = true
			}
		}
	}
	if !blamed {
		im.log.Collect(err)
	}
}

// retryFaulty raises the caution of each workload that has a fault, and reports whether there was any.
func (im *importer) retryFaulty() bool {
	found := false
	var kept []*workload
	for _, w := range im.workloads {
		if w.fault == "" {
			kept = append(kept, w)
			continue
		}
		found = true
		if w.caution == withoutService { // there is nothing left to give up
			w.controller.whyRaw = w.fault
			continue
		}
		w.caution++
		w.lastFault = w.fault
		kept = append(kept, w)
	}
	im.workloads = kept
	return found
}

func (im *importer) render() ([]*model.Object, error) {
	build, err := pipeline.Run(pipeline.Job{Sources: load.Sources{Files: im.inputFiles()}})
	if err != nil {
		return nil, err
	}
	return build.Objects, nil
}

func (im *importer) refuseNoWorkload() {
	for _, o := range im.originals {
		if profiles[o.id.Type()] != "" {
			im.log.Errorf(o.at, "%s cannot become a Score workload: %s", o.id, o.whyRaw)
		}
	}
	if !im.log.Failed() {
		im.log.Errorf(diag.Position{}, "the files hold no Deployment, StatefulSet, Job, CronJob or Score workload")
	}
}

// isScoreName reports whether Score's schema allows a name for a workload, a container, a port or a resource.
func isScoreName(name string) bool {
	return len(name) >= 2 && len(validation.IsDNS1123Label(name)) == 0
}
