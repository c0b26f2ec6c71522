// Package platform is the stage that renders Platspec's Platforms. It runs the blueprint of each capability
// after those that it requires, and shows it their status fields.
package platform

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/render/bind"
	"github.com/score-krm/score-krm/pkg/internal/render/emit"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/spec/environment"
	"github.com/score-krm/score-krm/pkg/internal/spec/platspec"
)

// Request is the Platforms of a render, and what their blueprints are looked up in.
type Request struct {
	Platforms []*platspec.Platform
	// Choice picks one of the Platforms' own environments by its name. Without a name, all are rendered.
	Choice   environment.Choice
	Packages []load.Package
	// Environment is ours. It has the Blueprints, and the settings that a mapping's config is laid over.
	Environment *bind.Environment
	// Namespaces are those that an environment add-on sees.
	Namespaces []provider.Namespace
}

// Capability is one capability in one environment, with its objects.
type Capability struct {
	Site   platspec.Site
	Choice platspec.Choice
	emit.Part
}

// Emit makes the objects of every capability.
func Emit(request Request) ([]Capability, diag.List) {
	s := &stage{Request: request, finder: newFinder(request.Packages, request.Environment.Catalog)}
	var all []Capability
	for _, site := range s.sites() {
		all = append(all, s.emitSite(site)...)
	}
	return all, s.log.List()
}

// stage is the state of one call of Emit.
type stage struct {
	Request
	*finder
	log diaglog.Log
}

// sites returns the chosen environment of each Platform that has it, or else all of them.
func (s *stage) sites() []platspec.Site {
	var sites []platspec.Site
	var names []string
	for _, p := range s.Platforms {
		names = append(names, platspec.Names(p.Environments)...)
		for _, site := range p.Sites() {
			if name := site.Environment.Name; s.Choice.Name == "" || name == "" || name == s.Choice.Name {
				sites = append(sites, site)
			}
		}
	}
	if len(sites) == 0 {
		first := s.Platforms[0]
		s.log.Errorf(cmp.Or(s.Choice.At, first.Pos), "%s has no environment %q", first.Meta, s.Choice.Name).
			Hint(hints.Choices(s.Choice.Name, names))
	}
	return sites
}

func (s *stage) emitSite(site platspec.Site) []Capability {
	p := site.Platform
	if !s.spend(len(p.Bindings) + len(p.Providers) + len(p.Networks) + len(p.Credentials)) {
		return nil
	}
	steps, err := s.plan(site)
	s.log.Collect(err)
	if err != nil {
		return nil
	}
	bound := make([]any, len(steps))
	for i, step := range steps {
		bound[i] = step.Capability
	}
	context := site.Context()
	context["boundCapabilities"] = bound

	var capabilities []Capability
	earlier := map[string]any{}
	for _, step := range steps {
		if !s.spend(len(earlier) + len(p.Networks)) {
			return nil
		}
		context["capabilities"] = maps.Clone(earlier)
		if err := s.checkSettings(site, step); err != nil {
			s.log.Fail(step.Pos, err)
			return nil
		}
		use := s.use(site, step, maps.Clone(context))
		started := use.Start()
		part, problems := emit.Capability(use, started, labelsOf(site, step), step.Orphans(p))
		s.log.Add(problems)
		if diaglog.HasError(problems) { // later ones would miss its status fields
			return nil
		}
		earlier[step.Capability] = statusFields(step.Capability, exports(use, started))
		capabilities = append(capabilities, Capability{site, step.Choice, part})
	}
	return capabilities
}

// spend charges for looking at that many resources, which happens again for each environment and capability.
// It reports whether the render is still within its budget.
func (s *stage) spend(resources int) bool {
	const costOfOne = 10
	return s.Environment.Surroundings.Budget.Cost.Spend(resources * costOfOne)
}

// labelsOf returns the labels that the operator puts on each object.
func labelsOf(site platspec.Site, step step) map[string]string {
	return map[string]string{
		"platspec.io/managed-by": "platspec-operator",
		"platspec.io/platform":   site.Platform.Name,
		"platspec.io/binding":    step.Binding.Name,
		"platspec.io/capability": step.Capability,
	}
}

// checkSettings refuses to give one environment the settings that were written for another.
func (s *stage) checkSettings(site platspec.Site, step step) error {
	own := s.Environment.Name
	blueprint := step.provider.Info().Name
	hasSettings := !s.Environment.Node.Get("settings", blueprint).Absent()
	if !hasSettings || own == site.Environment.Name {
		return nil
	}
	if !slices.Contains(platspec.Names(site.Platform.Environments), own) { // it is meant for them all
		return nil
	}
	err := fmt.Errorf("the settings that the Environment %q has for %q would also apply in %s", own, blueprint, site)
	return hints.Add(err, "render one environment at a time, each with an Environment of its name, "+
		"or move those settings to a mapping's config")
}

func (s *stage) use(site platspec.Site, step step, context map[string]any) provider.Use {
	subject := fmt.Sprintf("capability %q in %s", step.Capability, site)
	use := s.Environment.Use(step.provider, subject, step.Pos)
	config := step.Blueprint.Config
	context["config"] = map[string]any{}
	if !config.Absent() {
		context["config"] = config.Value()
		use.Written.Settings = document.Merge(use.Written.Settings, config)
	}
	use.PlatspecContext = context

	known := provider.Environment{
		Name:       cmp.Or(site.Environment.Name, s.Environment.Name),
		Namespaces: &s.Namespaces,
		Platform:   withoutErrors(context),
	}
	use.Placeholders.Environment = known.Name
	return use.WithEnvironmentFields(known, "name", "namespaces", "platform")
}
