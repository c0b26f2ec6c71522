package environment

import (
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// prepare validates the binding, and fills in Node and Inline.
func (b *Binding) prepare(node *document.Node, log *diaglog.Log) {
	b.Node = node
	if b.Match.ID != "" && b.Match.picksWorkloads() {
		log.Errorf(node.Locate("match"), "a resource with an id is shared, so its binding cannot match a workload").
			Hint("match the id alone")
	}
	if b.Refuse != "" && len(node.Entries()) > 2 {
		log.Errorf(node.Locate("refuse"), "a binding with refuse has nothing else but its match")
	}
	if b.Outputs == nil && b.Contributes == nil {
		return
	}
	for _, field := range []string{"blueprint", "settings", "params"} {
		if node.Get(field) != nil {
			log.Errorf(node.Locate(field), "a binding with outputs or contributes cannot have %s", field).
				Hint("outputs describe something made elsewhere; to make it here, remove them")
		}
	}
	b.Inline = b.inlineBlueprint(log)
}

func (b *Binding) inlineBlueprint(log *diaglog.Log) *InlineBlueprint {
	inline := &InlineBlueprint{Outputs: map[string]*document.Node{}, Contributes: b.Contributes}
	for name, output := range b.Outputs {
		inline.Outputs[name] = outputTemplate(name, output, log)
		checkNoCredential(name, output, log)
	}
	if b.Contributes == nil && b.hasAddress() {
		// The workload will call that address. Saying so keeps an egress policy from cutting it off unnoticed.
		call := map[string]any{"outside": "its " + b.Match.Type}
		inline.Contributes = document.FromValue(map[string]any{"calls": []any{call}}, b.Node.Pos)
	}
	return inline
}

// hasAddress reports whether the outputs describe something that listens on the network.
func (b *Binding) hasAddress() bool {
	addressOutputs := []string{"port", "endpoint", "connection", "connection_string"}
	return slices.ContainsFunc(addressOutputs, func(name string) bool { return b.Outputs[name] != nil })
}

// User is the workload that declares a resource. It is empty for a shared resource.
type User struct {
	Name, Team string
	Labels     map[string]string
}

// Binding returns the first binding that matches a resource, or nil.
func (e *Environment) Binding(resource score.Resource, user User) *Binding {
	for i := range e.Bindings {
		m := e.Bindings[i].Match
		if m.Type == resource.Type && matches(m.Class, resource.Class) && matches(m.ID, resource.ID) && m.fits(user) {
			return &e.Bindings[i]
		}
	}
	return nil
}

func (m ResourceMatch) picksWorkloads() bool {
	return m.Workload != "" || m.Team != "" || len(m.Labels) > 0 || len(m.Expressions) > 0
}

func (m ResourceMatch) fits(user User) bool {
	// A shared resource has no labels at all, and NotIn would hold for that.
	if user.Name == "" && len(m.Expressions) > 0 {
		return false
	}
	return matches(m.Workload, user.Name) && matches(m.Team, user.Team) &&
		hasLabels(user.Labels, m.Labels, m.Expressions)
}

func matches(wanted, actual string) bool { return wanted == "" || wanted == actual }
