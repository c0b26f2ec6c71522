package gate

import (
	"encoding/json"

	networkingv1 "k8s.io/api/networking/v1"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/host/overlay"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// Facts are the little that the checks across overlays need of one build, so that no build has to stay in memory.
type Facts struct {
	Workloads []Workload
	Policies  []Policy
}

// Workload is a rendered workload, as the overlays have left it.
type Workload struct {
	Name string
	// At is its Score file.
	At          diag.Position
	Environment string
	// Pods is nil if none were found.
	Pods *Pods
	// Ports are those at which it takes calls. There are none behind a proxy, which hides who calls.
	Ports []score.NamedPort
	// Calls are those to workloads that the same render does not make.
	Calls []Call
}

// Pods is what a NetworkPolicy can tell pods apart by. The namespace is empty if whoever applies them chooses.
type Pods struct {
	Namespace string
	Labels    map[string]string
}

// Call is a declared call to another workload.
type Call struct {
	Name, Namespace string
	At              diag.Position
}

// Policy is a NetworkPolicy, ours or not.
type Policy struct {
	Namespace string
	Spec      networkingv1.NetworkPolicySpec
}

func factsOf(build *overlay.Result) *Facts {
	facts := &Facts{}
	finals := build.Finals()
	for _, render := range build.Renders {
		rendered := map[string]bool{}
		for _, w := range render.Workloads {
			rendered[manifest.Qualified(w.Namespace, w.Name)] = true
		}
		for _, w := range render.Workloads {
			for _, pods := range podsOf(w, render, finals) {
				facts.Workloads = append(facts.Workloads, describe(w, pods, rendered))
			}
		}
	}
	for _, object := range build.Objects {
		if policy, ok := readPolicy(object.Object); ok {
			facts.Policies = append(facts.Policies, policy)
		}
	}
	return facts
}

// podsOf returns one entry for each copy that the overlays made of a workload, or one that is nil.
func podsOf(w *model.Workload, render *model.Build, finals map[*model.Object][]manifest.Object) []*Pods {
	var found []*Pods
	for _, part := range w.Parts {
		for _, generated := range part.Objects {
			if generated.PodLabel(manifest.WorkloadLabel) != w.Name {
				continue
			}
			for _, final := range finals[generated] {
				labels := final.TextsByKey(render.Kinds.Of(generated.ID).Pods.LabelKeys()...)
				found = append(found, &Pods{Namespace: final.ID().Namespace, Labels: labels})
			}
		}
	}
	if found == nil {
		return []*Pods{nil}
	}
	return found
}

func describe(w *model.Workload, pods *Pods, rendered map[string]bool) Workload {
	described := Workload{Name: w.Name, At: w.Score.Pos(), Environment: w.Environment.Name, Pods: pods}
	if pods == nil {
		return described
	}
	if len(w.Address.Via) == 0 {
		described.Ports = w.Score.Ports()
	}
	for _, key := range manifest.Keys(w.Resources) {
		for _, call := range w.Resources[key].Contribution.Calls {
			isBeside := call.Namespace == "" || call.Namespace == w.Namespace
			if isBeside {
				call.Namespace = w.Namespace
			}
			if call.Workload == "" || rendered[manifest.Qualified(call.Namespace, call.Workload)] {
				continue
			}
			if isBeside { // its host name has no namespace, so it follows the caller wherever an overlay puts that
				call.Namespace = pods.Namespace
			}
			at := w.Score.Locate("resources", key)
			described.Calls = append(described.Calls, Call{Name: call.Workload, Namespace: call.Namespace, At: at})
		}
	}
	return described
}

func readPolicy(object manifest.Object) (Policy, bool) {
	id := object.ID()
	if id.Kind != "NetworkPolicy" || object.Text("apiVersion") != networkingv1.SchemeGroupVersion.String() {
		return Policy{}, false
	}
	policy := Policy{Namespace: id.Namespace}
	text, err := json.Marshal(object["spec"])
	if err != nil {
		return Policy{}, false
	}
	err = json.Unmarshal(text, &policy.Spec)
	return policy, err == nil
}
