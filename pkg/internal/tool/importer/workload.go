package importer

import (
	"cmp"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// profiles maps each kind that can become a workload to the profile that makes it.
var profiles = map[string]string{
	"Deployment.apps":  "deployment",
	"StatefulSet.apps": "statefulset",
	"Job.batch":        "job",
	"CronJob.batch":    "cronjob",
}

// caution is how much a conversion does without, after earlier ones have failed.
type caution int

const (
	withEverything caution = iota
	// withoutIntents leaves volumes, security and the autoscaler in Kubernetes' own words.
	withoutIntents
	// withoutService also leaves the Service raw, and addresses as text.
	withoutService
)

// workload is one controller on its way to a Score file.
type workload struct {
	*importer
	controller *original
	caution    caution
	// lastFault is why the caution was last raised.
	lastFault string
	conversion
}

// conversion is the state of one attempt.
type conversion struct {
	// rest is a copy of the controller, and pod is its pod's spec. Each field is taken out as it finds its place.
	rest, pod manifest.Object
	// inits and mains are the containers of rest.
	inits, mains []manifest.Object
	// file is the Score file, apart from its options.
	file, options manifest.Object
	// labels are for its pods and all its objects.
	labels map[string]string
	// service is the original that the Score file's service replaces, or nil.
	service *original
	// links has the text that stands in for each service link that a variable used.
	links map[string]string
	// changes are what the report says will change in the cluster.
	changes []string
	// checks are what the report asks the user to look at.
	checks []string
	// plainSecrets names the variables that seem to hold a secret as plain text.
	plainSecrets []string
	// fault is why this attempt cannot be used, or "".
	fault string
}

func (w *workload) name() string      { return w.controller.id.Name }
func (w *workload) namespace() string { return w.controller.id.Namespace }
func (w *workload) kind() string      { return w.controller.id.Kind }
func (w *workload) isJob() bool       { return jobSpec(w.controller.Object) != nil }

func (w *workload) containers() []manifest.Object { return slices.Concat(w.inits, w.mains) }

func (w *workload) fail(reason string) { w.fault = cmp.Or(w.fault, reason) }

func (w *workload) willChange(change string) { w.changes = append(w.changes, change) }

func (w *workload) toCheck(remark string) {
	if !slices.Contains(w.checks, remark) {
		w.checks = append(w.checks, remark)
	}
}

// option sets an option to a value from the original, whose text must stay text.
func (w *workload) option(value any, path ...string) {
	holder := manifest.Object{}
	put(holder, value, "value")
	if holder["value"] != nil {
		w.options.Set(options.Escape(document.FromValue(holder["value"], w.controller.at)).Value(), path...)
	}
}

// start begins an attempt, and settles the Service, which the other workloads need to know.
func (w *workload) start() {
	rest := withoutDefaults(w.controller.Object)
	pod := kinds.BuiltIn().PodTemplate(rest).Map("spec")
	w.conversion = conversion{
		rest:    rest,
		pod:     pod,
		inits:   takeMaps(pod, "initContainers"),
		mains:   takeMaps(pod, "containers"),
		file:    manifest.Object{"apiVersion": score.APIVersion, "metadata": map[string]any{"name": w.name()}},
		options: manifest.Object{},
		links:   map[string]string{},
	}
	w.controller.takenBy = w
	w.chooseLabels()
	w.chooseService()
}

func (w *workload) convert() {
	w.convertMetadata()
	w.convertService()
	w.convertScaling()
	w.convertAccount()
	w.convertPod()
	w.convertController()
	w.convertLabels()
}
