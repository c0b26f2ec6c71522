package kinds

import (
	"reflect"

	corev1 "k8s.io/api/core/v1"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

var rollout = Type{"argoproj.io", "Rollout"}

type rolloutSpec struct {
	Replicas                int32                  `json:"replicas,omitempty"`
	Selector                any                    `json:"selector,omitempty"`
	Template                corev1.PodTemplateSpec `json:"template,omitzero"`
	WorkloadRef             any                    `json:"workloadRef,omitempty"`
	MinReadySeconds         int32                  `json:"minReadySeconds,omitempty"`
	RevisionHistoryLimit    int32                  `json:"revisionHistoryLimit,omitempty"`
	ProgressDeadlineSeconds int32                  `json:"progressDeadlineSeconds,omitempty"`
	ProgressDeadlineAbort   bool                   `json:"progressDeadlineAbort,omitempty"`
	Paused                  bool                   `json:"paused,omitempty"`
	RestartAt               string                 `json:"restartAt,omitempty"`
	RollbackWindow          any                    `json:"rollbackWindow,omitempty"`
	Analysis                any                    `json:"analysis,omitempty"`
	Strategy                struct {
		Canary    any `json:"canary,omitempty"`
		BlueGreen any `json:"blueGreen,omitempty"`
	} `json:"strategy,omitzero"`
}

func checkOneStrategy(o manifest.Object) []Fault {
	if o.Get("spec", "strategy", "canary") == nil || o.Get("spec", "strategy", "blueGreen") == nil {
		return nil
	}
	return []Fault{{Message: "it has both canary and blueGreen", Hint: "blueGreen needs a profile of your own"}}
}

func argoRollouts() []group {
	kind := Kind{
		Kind:       rollout.Kind,
		Spec:       reflect.TypeFor[rolloutSpec](),
		Pods:       controlled,
		Replicas:   "spec.replicas",
		Server:     serverInPod(controlled),
		Check:      func(o manifest.Object) []Fault { return append(checkOneStrategy(o), checkCanary(o)...) },
		References: canaryReferences(),
		Ready:      []State{{Path: "status.phase", Is: "Healthy", Message: "status.message"}},
		Failed:     []State{{Path: "status.phase", Is: "Degraded", Message: "status.message"}},
	}
	return []group{{name: rollout.Group, operator: "Argo Rollouts", kinds: []Kind{kind}}}
}
