package kinds

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

const (
	canaryPath    = "spec.strategy.canary."
	gatewayPlugin = "argoproj-labs/gatewayAPI"
)

// canaryReferences must resolve under settings.rollout.trafficRouting. Routing by hand may name objects made elsewhere.
func canaryReferences() []Reference {
	const plugin = canaryPath + "trafficRouting.plugins." + gatewayPlugin
	references := []Reference{
		{Path: canaryPath + "stableService", Kind: "Service"},
		{Path: canaryPath + "canaryService", Kind: "Service"},
		{
			Path: canaryPath + "trafficRouting.istio.virtualService.name", Kind: virtualService.Kind,
			Group: virtualService.Group,
		},
		{Path: plugin + ".httpRoutes.name", Kind: "HTTPRoute", Group: gatewayGroup},
		{Path: plugin + ".grpcRoutes.name", Kind: "GRPCRoute", Group: gatewayGroup},
	}
	for i := range references {
		references[i].Only = isOfCanary
	}
	return references
}

// checkCanary finds the steps that Argo Rollouts would refuse. It does so only after the API server has taken them.
func checkCanary(o manifest.Object) []Fault {
	canary := o.Map("spec", "strategy", "canary")
	var faults []Fault
	for i, step := range canary.Maps("steps") {
		for _, problem := range stepProblems(step, canary.Map("trafficRouting")) {
			faults = append(faults, Fault{
				Message: fmt.Sprintf("step %d %s", i+1, problem),
				Hint:    "the steps come from settings.rollout.steps, unless kubernetes.controller or a patch has any",
			})
		}
	}
	return faults
}

func stepProblems(step, routing manifest.Object) []string {
	var problems []string
	// A step can have only one of the first four actions. The others may stand beside it.
	alone := present(step, "setWeight", "pause", "analysis", "experiment")
	needRouting := present(step, "setCanaryScale", "setHeaderRoute", "setMirrorRoute")
	if len(alone) > 1 {
		problems = append(problems, "has "+strings.Join(alone, " and ")+", which need a step each")
	}
	if len(alone)+len(needRouting) == 0 && step.Get("plugin") == nil {
		problems = append(problems, "has no action")
	}
	most, _ := routing.Int("maxTrafficWeight")
	most = cmp.Or(most, 100)
	if weight, _ := step.Int("setWeight"); weight < 0 || weight > most {
		problems = append(problems, fmt.Sprintf("sets the weight %d, which is not between 0 and %d", weight, most))
	}
	if duration := Path("pause.duration").Text(step); step.Get("pause", "duration") != nil && !isPause(duration) {
		problem := fmt.Sprintf("pauses for %q, which is no duration such as 30s, 10m or 24h", duration)
		problems = append(problems, problem)
	}
	if len(Path("experiment.templates.weight").All(step)) > 0 {
		needRouting = append(needRouting, "an experiment with weights")
	}
	if routing == nil && len(needRouting) > 0 {
		return append(problems, "has "+needRouting[0]+", which needs trafficRouting, and a route or a mesh to act on")
	}
	return append(problems, routeStepProblems(step, routing)...)
}

// routeStepProblems checks the actions that add a rule to a route.
func routeStepProblems(step, routing manifest.Object) []string {
	var problems []string
	for _, action := range present(step, "setHeaderRoute", "setMirrorRoute") {
		name := step.Text(action, "name")
		if name == "" || !slices.Contains(Path("managedRoutes.name").texts(routing), name) {
			problems = append(problems, "has "+action+", which needs a name that trafficRouting.managedRoutes lists")
		}
	}
	var matches []manifest.Object
	for _, match := range step.Maps("setHeaderRoute", "match") {
		matches = append(matches, match.Map("headerValue"))
	}
	for _, match := range step.Maps("setMirrorRoute", "match") {
		for _, field := range present(match, "method", "path") {
			matches = append(matches, match.Map(field))
		}
	}
	for _, match := range matches {
		if len(present(match, "exact", "prefix", "regex")) != 1 {
			problems = append(problems, "has a match that needs exactly one of exact, prefix and regex")
		}
	}
	plugins := routing.Map("plugins")
	onlyGateway := routing.Get("istio") == nil && len(plugins) == 1 && plugins[gatewayPlugin] != nil
	if onlyGateway && step.Get("setMirrorRoute") != nil {
		problems = append(problems, "has setMirrorRoute, which the Gateway API plugin ignores")
	}
	return problems
}

// present returns those of the fields that are set, and not to empty text.
func present(o manifest.Object, fields ...string) []string {
	return slices.DeleteFunc(fields, func(field string) bool { return o[field] == nil || o[field] == "" })
}

// isPause reports whether text is a number of seconds, or a duration as Go writes it.
func isPause(text string) bool {
	if seconds, err := strconv.ParseInt(text, 10, 32); err == nil {
		return seconds >= 0
	}
	duration, err := time.ParseDuration(text)
	return err == nil && duration >= 0
}
