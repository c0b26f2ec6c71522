package verify

import (
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	psa "k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
)

var evaluator = sync.OnceValue(func() policy.Evaluator {
	checks, err := policy.NewEvaluator(policy.DefaultChecks(), nil)
	if err != nil {
		panic(err) // they are the library's own
	}
	return checks
})

// breaches returns what Pod Security admission would say of the object's pods.
func breaches(draft model.Draft, kind *kinds.Kind) []policy.CheckResult {
	level, err := psa.ParseLevel(draft.PodSecurity)
	if err != nil { // the object has no workload's pods
		return nil
	}
	var found []policy.CheckResult
	for _, path := range append([]kinds.Path{kind.Pods.Template}, draft.FoundPods...) {
		template := path.Map(draft.Object)
		// What we build ourselves meets the standard, except for a probe that a Score file sends to another host.
		if template == nil || (!draft.Custom && !probesAnotherHost(template)) {
			continue
		}
		var pod corev1.PodTemplateSpec
		encoded, _ := json.Marshal(template)
		_ = json.Unmarshal(encoded, &pod) // it fills in all that it can, and checkFields refuses the rest
		standard := psa.LevelVersion{Level: level, Version: psa.LatestVersion()}
		found = append(found, evaluator().EvaluatePod(standard, &pod.ObjectMeta, &pod.Spec)...)
	}
	return slices.DeleteFunc(found, func(result policy.CheckResult) bool { return result.Allowed })
}

func probesAnotherHost(template manifest.Object) bool {
	for _, container := range template.Containers() {
		for _, probe := range []string{"livenessProbe", "readinessProbe", "startupProbe"} {
			if container.Text(probe, "httpGet", "host")+container.Text(probe, "tcpSocket", "host") != "" {
				return true
			}
		}
	}
	return false
}

// openTheNode are the breaches that are an error even where nobody has asked for a standard.
var openTheNode = []string{"host namespaces", "hostPath volumes", "privileged"}

// checkPodSecurity lets a lesser breach of the default standard pass with a note, since such pods may be running.
func (in *inspection) checkPodSecurity() {
	for _, breach := range breaches(in.Draft, in.kind) {
		problem := in.breachProblem(breach)
		if in.PodSecurityImplied && !in.HasKubernetesFields && !slices.Contains(openTheNode, breach.ForbiddenReason) {
			problem.Severity = diag.Note
		}
		in.log.Add(diag.List{problem})
	}
}

func (in *inspection) breachProblem(breach policy.CheckResult) diag.Diagnostic {
	reason := policy.AggregateCheckResults([]policy.CheckResult{breach})
	return diag.Diagnostic{
		Position: in.At,
		Severity: diag.Error,
		Message: fmt.Sprintf("%s: its pods would be refused under %s: %s",
			describe(in.id, in.Subject), in.PodSecurity, reason.ForbiddenDetail()),
		Hint: "remove that, or set a lower standard in the option security.podSecurity",
	}
}

// Patched checks an object as the overlays have left it. What they do against a Pod Security Standard
// that nobody has asked for is returned apart, since such an overlay may be running today.
func Patched(draft model.Draft, generated manifest.Object, known *kinds.Set) (problems, againstDefault diag.List) {
	draft.Custom = true // a patch may have written anything
	in := inspect(draft, known)
	after := breaches(draft, in.kind)
	before := draft
	before.Object = generated
	for _, breach := range after {
		if !in.PodSecurityImplied {
			in.log.Add(diag.List{in.breachProblem(breach)})
		} else if !slices.Contains(breaches(before, in.kind), breach) { // the render has reported those it caused
			againstDefault = append(againstDefault, in.breachProblem(breach))
		}
	}
	return in.log.List(), againstDefault
}
