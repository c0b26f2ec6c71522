package status

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// judge says how far a live object has come. use and step say what made it; use is nil if no provider did.
func judge(live manifest.Object, kind *kinds.Kind, use *provider.Use, step string) state {
	if live.Get("metadata", "deletionTimestamp") != nil {
		return state{Pending, "it is being deleted"}
	}
	// A status that is behind says nothing about this version, even if it reports a failure.
	if isBehind(live, live.Map("status")) {
		return state{Pending, "its controller has not seen the latest change yet"}
	}
	for _, failure := range kind.Failed {
		if holds, cause := failure.Holds(live); holds {
			return state{Failed, cause}
		}
	}
	verdict := readiness(live, kind, use, step)
	if objection := objectionTo(live, kind); objection != "" && verdict.phase != Failed {
		return state{Pending, objection}
	}
	return verdict
}

// isBehind reports whether a status or a condition is about an earlier generation of the object.
func isBehind(live, report manifest.Object) bool {
	generation, _ := live.Int("metadata", "generation")
	observed, err := strconv.ParseInt(fmt.Sprint(report.Get("observedGeneration")), 10, 64) // a Rollout's is text
	return err == nil && observed < generation
}

// readiness asks the most specific rule that there is: the provider's readyWhen, the kind's description, or kstatus.
func readiness(live manifest.Object, kind *kinds.Kind, use *provider.Use, step string) state {
	described := ""
	for _, wanted := range kind.Ready {
		if holds, cause := wanted.Holds(live); !holds && described == "" {
			described = cause
		}
	}
	if use != nil {
		ready, declared := use.Start().Ready(step, live)
		if ready {
			return state{}
		}
		if declared {
			message := kinds.Condition(live, "Ready").Text("message")
			return state{Pending, cmp.Or(message, described, "its readyWhen does not hold yet")}
		}
	}
	switch {
	case described != "":
		return state{Pending, described}
	case len(kind.Ready) > 0:
		return state{}
	case kind.ReportsReady && kinds.Condition(live, "Ready") == nil: // kstatus would call it ready
		return state{Pending, "its operator has not reported yet"}
	default:
		return byConvention(live)
	}
}

func byConvention(live manifest.Object) state {
	result, err := kstatus.Compute(&unstructured.Unstructured{Object: live})
	switch {
	case err != nil:
		return state{Failed, err.Error()}
	case result.Status == kstatus.FailedStatus:
		return state{Failed, result.Message}
	case result.Status != kstatus.CurrentStatus:
		return state{Pending, result.Message}
	}
	return state{}
}

// objections are the conditions that mean "not ready" in every kind that has them.
var objections = []kinds.State{
	{Condition: "Ready", Is: "False"},
	{Condition: "Ready", Is: "Unknown"},
	{Condition: "Synced", Is: "False"},
	{Condition: "Stalled", Is: "True"},
	{Condition: "Degraded", Is: "True"},
	{Condition: "ReplicaFailure", Is: "True"},
}

// objectionTo returns what speaks against an object being ready, whatever else holds of it. It may be "".
func objectionTo(live manifest.Object, kind *kinds.Kind) string {
	for _, objection := range slices.Concat(objections, kind.Pending) {
		if holds, cause := objection.Holds(live); holds {
			return cause
		}
	}
	if isBehind(live, kinds.Condition(live, "Ready")) {
		return "its operator has not seen the latest change yet"
	}
	if kind.Waiting != nil {
		return kind.Waiting(live)
	}
	return ""
}
