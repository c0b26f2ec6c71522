package importer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/blang/semver/v4"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
	"github.com/score-krm/score-krm/pkg/internal/spec/orchestrator"
)

// optionOfValue has the option that each of a template's values stands for.
var optionOfValue = map[string][]string{
	"replicas":      {"scaling", "replicas"},
	"resources":     {"resources"},
	"restartPolicy": {"kubernetes", "pod", "restartPolicy"},
}

// convertBackends keeps the values of the backend that every workload of the profile gets, if there is one.
func (c *configImporter) convertBackends(profile orchestrator.Profile) {
	backends := slices.SortedFunc(slices.Values(profile.Backends), bestFirst)
	if len(backends) == 0 {
		return
	}
	best := backends[0]
	if len(backends) > 1 && len(constraintsOf(best)) > 0 {
		for _, backend := range backends {
			c.lost("backend "+backend.ID, "a profile has no backends to choose from, so its template and values "+
				"are not used; set options in an override that matches the same workloads")
		}
		return
	}
	for _, backend := range backends[1:] {
		c.lost("backend "+backend.ID, "it is never chosen, since "+best.ID+" is better and takes every workload")
	}
	subject := "backend " + best.ID
	if best.RuntimeClass != "" && best.RuntimeClass != "kubernetes" {
		c.lost(subject, "the runtimeClass "+best.RuntimeClass+"; its workloads become Kubernetes objects")
	}
	if best.Template.Ref != "" {
		c.lost(subject, "template.ref is not fetched; the profile's blueprint makes the objects")
	}
	if constraints := constraintsOf(best); len(constraints) > 0 {
		c.lost(subject, "no workload is refused for its constraints on "+strings.Join(constraints, ", "))
	}
	if platform := c.optionsOf(best.Template.Values, profile.Name, subject); len(platform) > 0 {
		match := map[string]any{"profile": profile.Name}
		c.addRule("overrides", map[string]any{"match": match, "platform": map[string]any(platform)})
		c.became(subject, "its values are an override for the profile")
	}
}

// bestFirst orders backends by priority, then by version, and then by id.
func bestFirst(a, b orchestrator.Backend) int {
	// A version that is not SemVer reads as zero, and so comes last.
	versionA, _ := semver.ParseTolerant(a.Version)
	versionB, _ := semver.ParseTolerant(b.Version)
	return cmp.Or(cmp.Compare(b.Priority, a.Priority), versionB.Compare(versionA), cmp.Compare(a.ID, b.ID))
}

// constraintsOf names the sorts of constraint that a backend has.
func constraintsOf(backend orchestrator.Backend) []string {
	counts := map[string]int{
		"selectors": len(backend.Constraints.Selectors),
		"features":  len(backend.Constraints.Features),
		"regions":   len(backend.Constraints.Regions),
		"resources": len(backend.Constraints.Resources),
	}
	return slices.DeleteFunc(manifest.Keys(counts), func(sort string) bool { return counts[sort] == 0 })
}

// optionsOf turns a template's values into options, and reports those that the profile has no option for.
func (c *configImporter) optionsOf(values *document.Node, profile, subject string) manifest.Object {
	base := c.baseOf(profile)
	unusable := c.builtIns.Profile(base).Info().CannotUse
	platform := manifest.Object{}
	for _, field := range c.entriesOf(values, "values") {
		path := optionOfValue[field.Key]
		fits := path != nil && !field.Value.Absent()
		if fits {
			var layer *document.Node
			layers := []options.Layer{{Node: layer.With(field.Value, path...)}}
			_, err := options.Resolve(layers, options.Placeholders{}, base, unusable)
			fits = err == nil
		}
		// The pods of a Job must end, and those of any other controller must not.
		mustEnd := base == jobProfile
		ends := field.Value.Text != "Always"
		if field.Key == "restartPolicy" && ends != mustEnd {
			fits = false
		}
		if fits {
			platform.Set(options.Escape(field.Value).Value(), path...)
		} else {
			c.lost(subject, "the value "+field.Key+" fits no option of "+base)
		}
	}
	return platform
}

// entriesOf returns the fields of a part of the config that must be a map, if it is there.
func (c *configImporter) entriesOf(node *document.Node, name string) []document.Field {
	if !node.Absent() && !node.Is(document.Map) {
		c.log.Errorf(node.Pos, "%s must be a map, not %s", name, node.Describe())
	}
	return node.Entries()
}
