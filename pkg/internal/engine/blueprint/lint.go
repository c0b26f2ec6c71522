package blueprint

import (
	"fmt"
	"maps"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/engine/expr"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
)

// Lint finds the faults that need no input: bad CEL, unknown names and fields, and cycles.
func (b *Blueprint) Lint() error {
	l := &linter{Blueprint: b, variables: b.variableTypes(), visited: map[string]bool{}}
	l.templates(nil, b.contributes, b.address)
	l.templates(nil, b.includeWhen...)
	for name, let := range b.lets {
		l.templates(nil, let)
		if l.variables[name] != nil {
			l.log.Errorf(let.Pos(), "%q is the name of a variable already", name)
		}
	}
	for _, c := range b.checks {
		l.templates(nil, c.when, c.message, c.hint)
	}
	if !b.dialect.LenientOutputs {
		l.templates([]string{wildcardVariable}, slices.Collect(maps.Values(b.outputs))...)
		l.templates(nil, slices.Collect(maps.Values(b.status))...)
	}
	for _, s := range b.steps {
		l.step(s)
	}
	for _, name := range slices.Concat(manifest.Keys(b.stepByID), manifest.Keys(b.lets)) {
		l.findCycles(name, nil)
	}
	return l.log.Err()
}

type linter struct {
	*Blueprint
	variables map[string]*shape.Type
	// visited has the lets and ids that findCycles is done with.
	visited map[string]bool
	log     diaglog.Log
}

func (b *Blueprint) variableTypes() map[string]*shape.Type {
	if b.dialect.Types != nil {
		return b.dialect.Types(b.info.Params)
	}
	provides := b.info.Provides
	variables := map[string]*shape.Type{"environment": provider.EnvironmentShape.Type(), "settings": b.info.Settings}
	if provides.Addon != provider.EnvironmentAddon {
		variables["workload"] = provider.WorkloadShape.Type()
	}
	if provides.Profile == "" && provides.Addon == "" {
		variables["params"] = b.info.Params
		variables["resource"] = provider.ResourceShape.Type()
	}
	// A blueprint may have a let or an id with one of these names, which then hides the variable.
	isFree := func(name string) bool { return b.lets[name] == nil && b.stepByID[name] == nil }
	if isFree(storeVariable) {
		variables[storeVariable] = &shape.Type{Kind: shape.Any}
	}
	if isFree(addonsVariable) && provides.Addon != provider.EnvironmentAddon { // or two could read each other
		variables[addonsVariable] = &shape.Type{Kind: shape.List, Elem: provider.AddonShape.Type()}
	}
	return variables
}

func (l *linter) step(s *step) {
	var locals []string
	for _, loop := range s.loops {
		l.templates(locals, loop.items)
		locals = append(locals, loop.variable)
	}
	l.templates(locals, s.body)
	l.templates(locals, s.merges...)
	l.templates(nil, s.includeWhen...)
	l.templates([]string{eachVariable}, s.readyWhen...)
	if l.variables[s.ID] != nil {
		l.log.Errorf(s.pos, "%q is the name of a variable, so it cannot be an id", s.ID)
	}
}

// templates checks each expression. locals are the names that only these templates can see.
func (l *linter) templates(locals []string, templates ...*expr.Template) {
	for _, template := range templates {
		references, faults := template.References()
		for _, fault := range faults {
			l.log.Fail(fault.At, fault)
		}
		for _, reference := range references {
			if !slices.Contains(locals, reference.Path[0]) {
				l.log.Fail(reference.At, l.checkName(reference.Path, locals))
				l.log.Fail(reference.At, l.checkOption(reference.Deep))
			}
		}
	}
}

func (l *linter) checkName(path, locals []string) error {
	name := path[0]
	if l.lets[name] != nil || l.stepByID[name] != nil || expr.IsTypeName(name) {
		return nil
	}
	variable := l.variables[name]
	if l.info.Role() == provider.BaseRole && (variable == nil || name == "settings" || name == "params") {
		return nil // whoever extends a base may add lets, params and settings
	}
	if variable != nil {
		return checkFields(variable, path[:1], path[1:])
	}
	known := slices.Concat(locals, manifest.Keys(l.variables), manifest.Keys(l.lets), manifest.Keys(l.stepByID))
	return hints.Add(fmt.Errorf("%q is not a variable or an id", name),
		hints.Choices(name, known)+"\n"+`for text that should stay as it is, write ${"${LIKE_THIS}"}`)
}

// checkOption finds a misspelt field of workload.platform. Options that are unset are absent, so they are
// read with has() or .?, and a misspelt one would pass for unset.
func (l *linter) checkOption(path []string) error {
	// Follow lets such as "security: ${workload.platform.security}". A cycle of them ends with the loop.
	for range len(l.lets) {
		alias := l.lets[path[0]].Alias()
		if alias == nil {
			break
		}
		path = slices.Concat(alias, path[1:])
	}
	if len(path) < 2 || path[0] != "workload" || path[1] != "platform" || l.variables["workload"] == nil {
		return nil
	}
	return checkOptionFields(options.Shape.Type(), path[:2], path[2:])
}

// checkOptionFields is checkFields, and goes on into the values of a map, as in probes.main.liveness.
func checkOptionFields(t *shape.Type, start, fields []string) error {
	if t == nil || len(fields) == 0 {
		return nil
	}
	if err := checkFields(t, start, fields[:1]); err != nil {
		return err
	}
	inner := t.Field(fields[0])
	if t.Kind == shape.Map {
		inner = t.Elem
	}
	return checkOptionFields(inner, slices.Concat(start, fields[:1]), fields[1:])
}

// findCycles follows the references of a let or an id. path is how it was reached.
func (l *linter) findCycles(name string, path []string) {
	if l.visited[name] {
		return
	}
	templates := []*expr.Template{l.lets[name]}
	if s := l.stepByID[name]; s != nil {
		templates = append(s.templates(), s.includeWhen...)
	}
	path = append(path, name)
	for _, reference := range referencesOf(templates) {
		next := reference.Path[0]
		if slices.Contains(path, next) {
			l.log.Errorf(reference.At, "these refer to each other in a cycle: %s", hints.Cycle(path, next)).
				Hint("compute what they share from params or settings instead")
			continue
		}
		l.findCycles(next, path)
	}
	l.visited[name] = true
}
