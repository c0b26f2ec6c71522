package resolve

import (
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// resolveShared evaluates the resources that have an id, and returns those that the rendered workloads need.
func resolveShared(users []*user, log *diaglog.Log) []*Resource {
	all := declareShared(users)
	evaluateInTurn(users)
	for _, e := range all {
		if e.links() || slices.ContainsFunc(e.declarations, func(d declaration) bool { return d.provisions() }) {
			e.evaluate(nil)
		}
		e.state = finished // nothing may start it once the workloads run side by side
	}
	var needed []*Resource
	rendersIt := func(d declaration) bool { return d.role == Rendered && d.provisions() }
	for _, e := range all {
		if !slices.ContainsFunc(e.declarations, rendersIt) {
			continue
		}
		if e.Use != nil {
			e.checkNamespaces()
			e.Emitted = e.decideOwner()
		}
		needed = append(needed, e.Resource)
		log.Add(e.log.List())
	}
	return needed
}

// declareShared gives all who name one type, class and id the same evaluation.
func declareShared(users []*user) []*evaluation {
	type identity struct {
		resourceType, class, id string
		inPreview               bool
	}
	var all []*evaluation
	byIdentity := map[identity]*evaluation{}
	for _, u := range users {
		for _, key := range manifest.Keys(u.Score.Resources) {
			declared := u.Score.Resources[key]
			if declared.ID == "" {
				continue
			}
			id := identity{declared.Type, declared.Class, declared.ID, u.Preview != nil}
			e := byIdentity[id]
			if e == nil {
				resource := &Resource{Resource: declared, Name: sharedName(declared)}
				e = &evaluation{Resource: resource, log: &diaglog.Log{}}
				byIdentity[id] = e
				all = append(all, e)
			}
			e.declarations = append(e.declarations, declaration{u, key})
			u.needs[key] = e
		}
	}
	for _, e := range all {
		lead := e.lead()
		e.Choice = lead.Choices[lead.key]
		if original := byIdentity[identity{e.Type, e.Class, e.ID, false}]; original != nil && original != e {
			e.copyOf(original)
		}
	}
	return all
}

// sharedName depends on the type, class and id alone, so that no user can change it.
func sharedName(r score.Resource) string {
	suffix := "-" + manifest.Hash(r.Type, r.Class, r.ID)
	readable := strings.ToLower(r.Type) + "-" + strings.ReplaceAll(r.ID, ".", "-")
	if readable[0] <= '9' { // a Service's name must start with a letter
		readable = "x" + readable
	}
	readable = readable[:min(len(readable), manifest.LabelLimit-len(suffix))]
	return strings.TrimRight(readable, "-") + suffix
}

func (e *evaluation) makesObjects() bool { return len(e.Provider.Info().Makes) > 0 }

func (e *evaluation) checkNamespaces() {
	if !e.makesObjects() && !e.Contribution.CallsWorkloads() {
		return // it is in no namespace
	}
	lead := e.lead()
	for _, d := range e.declarations {
		if d.Usable && d.Namespace != lead.Namespace {
			e.log.Errorf(d.at("id"), "the shared resource %q is used from the namespaces %q and %q",
				e.ID, lead.Namespace, d.Namespace).
				Hint("the other use is at " + lead.at("id").String() + "; its objects and Secrets can only be in one")
		}
	}
}

// decideOwner reports whether this render emits the resource's objects. Exactly one render may.
func (e *evaluation) decideOwner() bool {
	if e.lead().Preview != nil { // it is a copy, which no other render has
		return true
	}
	firstUser := e.declarations[0].Name
	if e.Binding != nil && e.Binding.Owner != "" {
		for _, d := range e.declarations {
			if d.Name == e.Binding.Owner {
				return d.role == Rendered
			}
		}
		e.log.Errorf(e.Binding.Node.Locate("owner"),
			"the owner %q does not declare the shared resource %q", e.Binding.Owner, e.ID).
			Hint("name a workload among the inputs that does, such as " + firstUser)
		return false
	}
	leftOut := slices.IndexFunc(e.declarations, func(d declaration) bool { return d.role != Rendered })
	if leftOut >= 0 && e.makesObjects() {
		e.log.Errorf(e.lead().at("id"),
			"only leaves out %q, which shares the resource %q, so two renders would emit it",
			e.declarations[leftOut].Name, e.ID).
			Hint("name its owner in the Environment:\n" +
				"  bindings:\n" +
				"  - match: {type: " + e.Type + ", id: " + e.ID + "}\n" +
				"    owner: " + firstUser)
	}
	return true
}
