package blueprint

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/engine/expr"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// compiler turns the nodes of one blueprint into templates.
type compiler struct {
	trust     expr.Trust
	kroSyntax bool
	log       diaglog.Log
}

func (c *compiler) blueprint(source Source) *Blueprint {
	spec := source.Spec
	b := &Blueprint{
		info:        c.info(source),
		spec:        spec,
		dialect:     source.Dialect,
		includeWhen: c.list(spec.IncludeWhen),
		lets:        c.named(spec.Let),
		outputs:     c.named(spec.Outputs),
		status:      c.named(spec.Status),
		contributes: c.one(spec.Contributes),
		address:     c.one(spec.Address),
		stepByID:    map[string]*step{},
	}
	for _, written := range spec.Checks {
		b.checks = append(b.checks, c.check(written))
	}
	for i, written := range spec.Resources {
		s := c.step(written, source.Root.Get("spec", "resources").Elements()[i].Pos)
		if s.ID != "" && (b.stepByID[s.ID] != nil || b.lets[s.ID] != nil) {
			c.log.Errorf(s.pos, "the name %q is used twice in this blueprint", s.ID)
		}
		s.needs = sync.OnceValue(func() []*step { return b.stepsNamedIn(s.templates()) })
		b.steps = append(b.steps, s)
		b.stepByID[s.ID] = s
	}
	b.info.WorkloadFields = b.workloadFields
	return b
}

func (c *compiler) info(source Source) provider.Info {
	spec := source.Spec
	contributes := spec.Contributes
	info := provider.Info{
		Name:           source.Name,
		Description:    spec.Description,
		Pos:            source.Root.Locate("metadata", "name"),
		Custom:         c.trust == expr.Custom,
		Provides:       spec.Provides,
		Traits:         spec.Traits,
		Instance:       source.Dialect.Instance,
		Params:         c.schema(spec.Params, spec.Types),
		Settings:       c.schema(spec.Settings, spec.Types),
		Kinds:          spec.Kinds,
		Links:          contributes.IsScalar() || contributes.Get("calls") != nil || contributes.Get("route") != nil,
		CallsWorkloads: mayCallWorkloads(contributes),
		StatusFields:   manifest.Keys(spec.Status),
		Requires:       spec.Requires,
	}
	for _, name := range manifest.Keys(spec.Outputs) {
		if name != wildcardOutput {
			info.Outputs = append(info.Outputs, name)
		}
	}
	for _, written := range spec.Resources {
		if written.Template == nil {
			info.ReadsObjects = true
			continue
		}
		if written.Target != "" {
			info.Targets = append(info.Targets, written.Target)
		}
		info.APIVersions = append(info.APIVersions, written.Template.Lookup("apiVersion"))
		info.Makes = append(info.Makes, madeType(written.Template))
	}
	return info
}

// mayCallWorkloads looks at contributes as it is written. A scalar is an expression, which could give anything.
func mayCallWorkloads(contributes *document.Node) bool {
	calls := contributes.Get("calls")
	if contributes.IsScalar() || calls.IsScalar() {
		return true
	}
	return slices.ContainsFunc(calls.Elements(), func(call *document.Node) bool {
		return call.IsScalar() || call.Get("workload") != nil
	})
}

func (c *compiler) schema(fields, types *document.Node) *shape.Type {
	parse := shape.Parse
	if c.kroSyntax {
		parse = shape.ParseKro
	}
	t, err := parse(fields, types)
	c.log.Collect(err)
	return t
}

func (c *compiler) check(written Check) check {
	messages := map[diag.Severity]*document.Node{
		diag.Error: written.Error, diag.Warning: written.Warning, diag.Note: written.Note,
	}
	maps.DeleteFunc(messages, func(_ diag.Severity, message *document.Node) bool { return message == nil })
	compiled := check{when: c.one(written.When), hint: c.one(written.Hint), at: written.At}
	if len(messages) != 1 {
		c.log.Errorf(written.When.Locate(), "a check needs exactly one of error, warning and note")
		return compiled
	}
	for severity, message := range messages {
		compiled.severity = severity
		compiled.message = c.one(message)
	}
	return compiled
}

func (c *compiler) step(written StepSpec, at diag.Position) *step {
	s := &step{
		StepSpec:    written,
		pos:         at,
		body:        c.one(cmp.Or(written.ExternalRef, written.Template)),
		merges:      c.list(written.Merge),
		includeWhen: c.list(written.IncludeWhen),
		readyWhen:   c.list(written.ReadyWhen),
	}
	for _, merge := range written.Merge {
		if merge.Get("apiVersion") != nil || merge.Get("kind") != nil {
			c.log.Errorf(merge.Pos, "a merge cannot change apiVersion or kind").Hint("give a whole template instead")
		}
	}
	if s.Merge != nil && s.Template == nil {
		c.log.Errorf(at, "there is no inherited template with the id %q to merge into", s.ID).
			Hint("score-krm blueprint show NAME lists the ids of the blueprint that this one extends")
	} else if (s.Template == nil) == (s.ExternalRef == nil) {
		c.log.Errorf(at, "resource %q needs exactly one of template and externalRef", s.ID)
	}
	for _, dimension := range written.ForEach {
		if len(dimension) != 1 || s.ExternalRef != nil {
			c.log.Errorf(at, "each item of forEach names one variable, and only a template can have them").
				Hint(`write it as in forEach: [{region: "${params.regions}"}]`)
		}
		for variable, items := range dimension {
			s.loops = append(s.loops, loop{variable, c.one(items)})
		}
	}
	return s
}

func (c *compiler) one(node *document.Node) *expr.Template {
	if c.kroSyntax {
		return expr.CompileKro(node)
	}
	return expr.Compile(node, c.trust)
}

func (c *compiler) list(nodes []*document.Node) []*expr.Template {
	templates := make([]*expr.Template, len(nodes))
	for i, node := range nodes {
		templates[i] = c.one(node)
	}
	return templates
}

func (c *compiler) named(nodes map[string]*document.Node) map[string]*expr.Template {
	templates := make(map[string]*expr.Template, len(nodes))
	for name, node := range nodes {
		templates[name] = c.one(node)
	}
	return templates
}

// madeType returns the type of the objects that a template makes, as it is written.
func madeType(template *document.Node) kinds.Type {
	return kinds.Type{Group: manifest.GroupOf(template.Lookup("apiVersion")), Kind: template.Lookup("kind")}
}
