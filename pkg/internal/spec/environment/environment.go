package environment

import (
	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
)

// Environment is an Environment laid over those that it extends.
type Environment struct {
	Name string
	Spec
	// Node is the merged spec, for positions.
	Node *document.Node
	// Lineage names it and all that it extends.
	Lineage []string
	// Data holds the values as expressions see them: text, or a value.Text for a secret.
	Data map[string]any
}

// build merges a chain of documents, parents first, and reads the result. It returns nil after an error.
// domain wins over the Environment's own, if it is set.
func build(name string, chain []*document.Node, domain *document.Node) (*Environment, diag.List) {
	var log diaglog.Log
	env := &Environment{Name: name}
	for _, root := range chain {
		log.Collect(Shape.Type().Check(root, ""))
		checkNothingUnderMetadata(root, &log)
		checkLayer(root.Get("spec"), &log)
		checkValueNames(env.Node.Get("values"), root.Get("spec", "values"), &log)
		env.Node = extend(env.Node, root.Get("spec"))
		env.Lineage = append(env.Lineage, nameOf(root))
	}
	if log.Failed() {
		return nil, log.List()
	}

	checkBindingsAct(env.Node.Get("bindings"), &log)

	if domain == nil {
		domain = env.Node.Get("domain")
	}
	if domain != nil {
		expanded, err := env.Placeholders().Expand(domain)
		if err != nil {
			return nil, diaglog.Problems(err)
		}
		env.Node = env.Node.With(expanded, "domain")
	}

	spec, err := Shape.Type().Field("spec").Read(env.Node, "spec")
	log.Collect(err)
	env.Spec = Shape.From(map[string]any{"spec": spec}).Spec
	env.Data = readValues(env.Values, &log)
	for i := range env.Bindings {
		env.Bindings[i].prepare(env.Node.Get("bindings").Items[i], &log)
	}
	if log.Failed() {
		return nil, log.List()
	}
	return env, log.List()
}

// checkLayer validates the parts of one document that cannot be read in full until there is a workload.
func checkLayer(spec *document.Node, log *diaglog.Log) {
	log.Collect(options.Shape.Type().Check(spec.Get("defaults"), "spec.defaults"))
	checkStore(spec.Get("secretStore"), log)
	for _, override := range spec.Get("overrides").Elements() {
		checkOverride(override, log)
		checkMatch(override, log)
		checkEffect(override, log)
	}
	for _, binding := range spec.Get("bindings").Elements() {
		checkMatch(binding, log)
	}
	for _, rule := range spec.Get("profiles").Elements() {
		checkMatch(rule, log)
	}
	if !log.Failed() {
		checkReachable(spec.Get("bindings"), log)
		log.Add(Shape.Type().Field("spec").Blanks(spec, "spec"))
	}
}

// Placeholders returns the values that text may use where there is no workload.
func (e *Environment) Placeholders() options.Placeholders {
	return options.Placeholders{Environment: e.Name, Values: e.Node.Get("values")}
}
