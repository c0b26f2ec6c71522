// Package status reports the live state of workloads in Score's terms.
// It is given the live objects, and asks no cluster.
package status

import (
	"cmp"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/value"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/host/overlay"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
	"github.com/score-krm/score-krm/pkg/internal/tool/describe"
)

// Workload is the status of a Workload resource.
type Workload struct {
	Conditions []Condition `json:"conditions" doc:"InputsValid, ClaimsReady, RuntimeReady and Ready."`
	Endpoint   string      `json:"endpoint" doc:"Where the workload is reached."`
	Selector   string      `json:"selector" doc:"Selects its pods, for logs and for autoscalers."`
	Replicas   int64       `json:"replicas" doc:"How many pods there are."`
	Resources  []Resource  `json:"resources" doc:"The state of each resource."`
}

// Condition is one aspect of a workload's state.
type Condition struct {
	Type               string  `json:"type" shape:"required=true"`
	Status             string  `json:"status" shape:"required=true enum=True,False,Unknown"`
	Reason             string  `json:"reason"`
	Message            string  `json:"message"`
	LastTransitionTime *string `json:"lastTransitionTime,omitempty" doc:"For a controller to set."`
}

// The types of a workload's conditions.
const (
	inputsValid   = "InputsValid"
	claimsReady   = "ClaimsReady"
	runtimeReady  = "RuntimeReady"
	workloadReady = "Ready"
)

// Resource is the state of one resource, instance or add-on.
type Resource struct {
	Key     string            `json:"key" shape:"required=true"`
	Type    string            `json:"type"`
	Phase   Phase             `json:"phase" shape:"enum=Ready,Pending,Missing,Failed,External"`
	Message string            `json:"message"`
	Fields  map[string]string `json:"fields" doc:"The blueprint's status fields."`

	use *provider.Use
	// values are the Fields with their types.
	values map[string]any
}

// Entry is a workload with its status.
type Entry struct {
	Name      string   `json:"name"`
	Namespace string   `json:"namespace,omitempty"`
	Status    Workload `json:"status"`
	// Secrets are those that it needs the user to make. Whether they exist is not known.
	Secrets []Secret `json:"secrets,omitempty"`
	source  *model.Workload
}

// Report is the state of one build, under the name of its Environment.
type Report struct {
	Name      string      `json:"name"`
	Ready     bool        `json:"ready"`
	Workloads []Entry     `json:"workloads"`
	Others    []Resource  `json:"others,omitempty"`
	Platforms []*Platform `json:"platforms,omitempty"`
}

// Of compares a build with the live objects.
func Of(build *overlay.Result, live *manifest.Cluster) Report {
	o := observer{View: describe.NewView(build), live: live}
	report := Report{Ready: true, Workloads: []Entry{}}
	for _, render := range build.Renders {
		report.Name = render.Environment.Name
	}
	handMade := o.handMadeKeys()
	for _, w := range o.Workloads() {
		entry := Entry{
			Name:      w.Name,
			Namespace: cmp.Or(o.Namespace(w), o.liveController(w).ID().Namespace),
			Status:    o.workload(w),
			Secrets:   o.secretsOf(w, handMade),
			source:    w,
		}
		report.Workloads = append(report.Workloads, entry)
		report.Ready = report.Ready && entry.ready()
	}
	for _, part := range o.Others() {
		other := o.resource(part.Use.Subject, part.Use.Provider.Info().Name, part)
		report.Others = append(report.Others, other)
		report.Ready = report.Ready && other.Phase.good()
	}
	report.Platforms = o.platforms()
	for _, platform := range report.Platforms {
		report.Ready = report.Ready && platform.Phase == Ready
	}
	return report
}

// OfFailure reports the workloads of a build that failed. There are no objects to look up in a cluster.
func OfFailure(build *overlay.Result, problems diag.List) Report {
	report := Report{Workloads: []Entry{}}
	for _, w := range build.Workloads() {
		first := cmp.Or(diaglog.FirstError(w.Problems), diaglog.FirstError(problems))
		message := strings.TrimPrefix(first.Position.String()+": "+first.Message, ": ")
		conditions := []Condition{
			{Type: inputsValid, Status: "False", Reason: "RenderFailed", Message: message},
			{Type: claimsReady, Status: "Unknown", Reason: "NotRendered"},
			{Type: runtimeReady, Status: "Unknown", Reason: "NotRendered"},
			{Type: workloadReady, Status: "False", Reason: "RenderFailed", Message: message},
		}
		report.Name = w.Environment.Name
		report.Workloads = append(report.Workloads, Entry{
			Name:      w.Name,
			Namespace: w.Namespace,
			Status:    Workload{Conditions: conditions},
			source:    w,
		})
	}
	return report
}

func (e Entry) ready() bool {
	return slices.ContainsFunc(e.Status.Conditions, func(c Condition) bool {
		return c.Type == workloadReady && c.Status == "True"
	})
}

func (o observer) workload(w *model.Workload) Workload {
	result := Workload{Endpoint: o.Endpoint(w), Selector: o.Selector(w), Resources: []Resource{}}
	var claims, runtime state
	controller := o.liveController(w)
	o.betweenRuns = controller.Get("spec", "schedule") != nil && controller.Get("status", "active") == nil
	for _, key := range manifest.Keys(w.Resources) {
		resource := o.resource(key, w.Resources[key].Type, w.Resources[key].Part)
		result.Resources = append(result.Resources, resource)
		claims = claims.worse(state{resource.Phase, resource.Message})
	}
	for _, part := range w.Parts {
		for _, object := range o.Final(part) {
			if o.Kinds.Of(object.ID()).DeliversSecrets {
				claims = claims.worse(o.object(object, part.Use))
			} else {
				runtime = runtime.worse(o.object(object, part.Use))
			}
		}
	}
	result.Replicas, _ = controller.Int("status", "replicas")
	result.Endpoint = cmp.Or(asText(w.Profile.Start().Status(o.live))["url"], result.Endpoint)
	result.Conditions = []Condition{
		state{}.condition(inputsValid),
		claims.condition(claimsReady),
		runtime.condition(runtimeReady),
		claims.worse(runtime).condition(workloadReady),
	}
	return result
}

func (o observer) resource(key, resourceType string, part model.Part) Resource {
	result := Resource{Key: key, Type: resourceType, Phase: External, use: part.Use}
	objects := o.Final(part)
	if len(objects) == 0 {
		return result
	}
	var worst state
	for _, object := range objects {
		worst = worst.worse(o.object(object, part.Use))
	}
	result.Phase = cmp.Or(worst.phase, Ready)
	result.Message = worst.message
	result.values = part.Use.Start().Status(o.live)
	result.Fields = asText(result.values)
	return result
}

func asText(values map[string]any) map[string]string {
	texts := make(map[string]string, len(values))
	for name, data := range values {
		text, _ := value.Of(data) // a provider's status holds no secret, so all of it can be text
		texts[name] = text.String()
	}
	return texts
}
