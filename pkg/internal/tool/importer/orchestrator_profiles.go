package importer

import (
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/spec/apigroup"
	"github.com/score-krm/score-krm/pkg/internal/spec/environment"
	"github.com/score-krm/score-krm/pkg/internal/spec/orchestrator"
)

// score-orchestrator tells by these words in a profile's name whether it is for workloads with ports or without.
var (
	serverWords = []string{"web", "service"}
	batchWords  = []string{"batch", "job"}
)

// The built-in profiles that those of a config extend.
const (
	deploymentProfile = "deployment"
	jobProfile        = "job"
)

func hasWord(name string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
}

func (c *configImporter) convertProfiles() {
	c.checkUnique(c.spec.Get("profiles"), "name")
	for _, profile := range c.Spec.Profiles {
		c.addProfile(profile)
		c.convertBackends(profile)
	}
	// The rules are in score-orchestrator's order: the ports, the selectors, and then the default.
	forServers := c.addPortsRule(true, serverWords)
	forBatches := c.addPortsRule(false, batchWords)
	for i, selector := range c.Spec.Defaults.Selectors {
		c.addSelectorRule(selector, c.spec.Get("defaults", "selectors").Items[i])
	}
	if forServers && forBatches && len(c.Spec.Defaults.Selectors) > 0 {
		const remark = "ports decide first, as in score-orchestrator, so these never apply; " +
			"to change that, move them up"
		c.report.Checks = append(c.report.Checks, Entry{"defaults.selectors", remark})
	}
	switch name := c.Spec.Defaults.Profile; {
	case name != "":
		c.checkProfileExists(name, c.spec.Get("defaults", "profile"))
		c.environment.Set(name, "spec", "defaults", "profile")
	case !forServers || !forBatches:
		c.lost("defaults", "with no default profile, a workload that no rule matches is a Deployment, not an error")
	}
}

// addPortsRule adds a rule for the first profile that has one of the words, and reports whether there is any.
func (c *configImporter) addPortsRule(hasPorts bool, words []string) bool {
	for _, profile := range c.Spec.Profiles {
		if hasWord(profile.Name, words) {
			match := map[string]any{"hasPorts": hasPorts}
			c.addRule("profiles", map[string]any{"match": match, "profile": profile.Name})
			return true
		}
	}
	return false
}

func (c *configImporter) addSelectorRule(selector orchestrator.Selector, written *document.Node) {
	if !selector.Constraints.Absent() {
		c.lost("defaults.selectors", "constraints are not checked")
	}
	if selector.Profile == "" {
		c.lost("defaults.selectors", "one that names no profile chooses nothing")
		return
	}
	c.checkProfileExists(selector.Profile, written.Get("profile"))
	environment.CheckExpressions(written.Get("matchExpressions"), c.log)
	rule := manifest.Object{"profile": selector.Profile}
	for key, text := range selector.MatchLabels {
		rule.Set(text, "match", "labels", key)
	}
	var expressions []any
	for _, expression := range selector.MatchExpressions {
		fields := map[string]any{"key": expression.Key, "operator": expression.Operator}
		if len(expression.Values) > 0 {
			fields["values"] = manifest.TextList(expression.Values)
		}
		expressions = append(expressions, fields)
	}
	if expressions != nil {
		rule.Set(expressions, "match", "matchExpressions")
	}
	c.addRule("profiles", rule)
}

func (c *configImporter) checkProfileExists(name string, written *document.Node) {
	var known []string
	for _, profile := range c.Spec.Profiles {
		known = append(known, profile.Name)
	}
	if !slices.Contains(known, name) {
		c.log.Errorf(written.Pos, "the config has no profile %q", name).Hint(hints.Choices(name, known))
	}
}

// baseOf returns the built-in profile that runs the pods of a profile with that name.
func (c *configImporter) baseOf(name string) string {
	switch {
	case c.builtIns.Profile(name) != nil:
		return name
	case hasWord(name, batchWords) && !hasWord(name, serverWords):
		return jobProfile
	default:
		return deploymentProfile
	}
}

// addProfile adds a Blueprint that gives a built-in profile the config's name for it.
func (c *configImporter) addProfile(profile orchestrator.Profile) {
	subject := "profile " + profile.Name
	base := c.baseOf(profile.Name)
	if base != deploymentProfile {
		change := "its workloads run under " + base + ", while score-orchestrator makes a Deployment of each"
		c.report.Changes = append(c.report.Changes, Entry{subject, change})
	}
	if base == profile.Name {
		c.became(subject, "the built-in profile of that name")
		return
	}
	c.became(subject, "extends "+base)
	spec := manifest.Object{"extends": base, "provides": map[string]any{"profile": profile.Name}}
	if profile.Description != "" {
		spec["description"] = profile.Description
	}
	if base == jobProfile {
		addService(spec)
	}
	name := profile.Name
	if c.builtIns.Get(name) != nil { // a blueprint of the same name would replace it
		name += "-profile"
	}
	c.blueprints = append(c.blueprints, manifest.Object{
		"apiVersion": apigroup.APIVersion,
		"kind":       apigroup.BlueprintKind,
		"metadata":   map[string]any{"name": name},
		"spec":       map[string]any(spec),
	})
}

// addService gives a job's ports a Service, as score-orchestrator does under every profile.
func addService(spec manifest.Object) {
	spec["let"] = map[string]any{"servesPorts": true, "serviceName": "${safeName(workload.name, 63)}"}
	spec["address"] = map[string]any{
		"host":  `${size(workload.ports) > 0 ? serviceName : ""}`,
		"ports": "${workload.ports}",
	}
	spec["resources"] = []any{map[string]any{
		"id":          "service",
		"includeWhen": []any{"${size(workload.servicePorts) > 0}"},
		"template": map[string]any{
			"apiVersion": "v1",
			"kind":       "Service",
			"metadata":   map[string]any{"name": "${serviceName}"},
			"spec":       map[string]any{"selector": "${workload.selector}", "ports": "${workload.servicePorts}"},
		},
	}}
}
