package kinds

import (
	"cmp"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// Reference is a field that names another object in the same namespace.
type Reference struct {
	Path  Path   `json:"path" shape:"format=field required=true" doc:"The field that has the name."`
	Kind  string `json:"kind" shape:"format=type" doc:"The kind that it names. Without it, the fields apiVersion and kind beside the name say."`
	Group string `json:"group" shape:"format=id" doc:"That kind's API group."`
	Ports []Path `json:"ports" shape:"format=field" doc:"For a Service: the fields beside the name that may give its port."`

	// Skip picks out the references that lead out of the namespace. It sees the map that has the name.
	Skip func(holder manifest.Object) bool
	// Only picks the objects whose reference must resolve. Without it, all must.
	Only func(manifest.Object) bool
	// Renamed lists, for a reference with no Kind, the kinds whose new names kustomize must be taught to follow.
	Renamed []Type
	// Default is, for a reference with no Kind, what it names where the fields beside it do not say.
	Default Type
	// Optional says that an object from a team's own blueprint may name what is made elsewhere, without saying so.
	Optional bool
}

// Target is an object that another one names.
type Target struct {
	manifest.ID
	// Port is the name or number of a Service's port, if the reference gives one.
	Port string
	// Optional is that of the reference.
	Optional bool
}

// Targets lists what an object needs in its own namespace, except what it declares to be made elsewhere.
func (k *Kind) Targets(o manifest.Object) []Target {
	var named []Target
	if template := k.Pods.Template.Map(o); template != nil {
		named = podReferences(template.Map("spec"))
	}
	for _, reference := range k.References {
		named = append(named, reference.targets(o)...)
	}
	external := manifest.SplitList(o.Annotation(manifest.ExternalAnnotation))
	namespace := o.Text("metadata", "namespace")
	var targets []Target
	for _, target := range named {
		target.Namespace = namespace
		if target.Name != "" && !slices.Contains(targets, target) && !slices.Contains(external, target.Ref()) {
			targets = append(targets, target)
		}
	}
	return targets
}

// Ref returns the target as the annotation score-krm.dev/external lists it.
func (t Target) Ref() string { return t.Kind + "/" + t.Name }

func (r Reference) targets(o manifest.Object) []Target {
	if r.Only != nil && !r.Only(o) {
		return nil
	}
	var targets []Target
	r.Path.visit(map[string]any(o), func(holder manifest.Object, item any) {
		if r.Skip != nil && r.Skip(holder) {
			return
		}
		name, _ := item.(string)
		target := Target{ID: manifest.ID{Group: r.Group, Kind: r.Kind, Name: name}, Optional: r.Optional}
		if r.Kind == "" {
			target.Kind = cmp.Or(holder.Text("kind"), r.Default.Kind)
			target.Group = cmp.Or(r.Group, manifest.GroupOf(holder.Text("apiVersion")), r.Default.Group)
		}
		for _, port := range r.Ports {
			target.Port = cmp.Or(target.Port, port.Text(holder))
		}
		targets = append(targets, target)
	})
	return targets
}

// Created is an object that an operator makes, under a name that follows from the one it is given.
type Created struct {
	Kind   string `json:"kind" shape:"required=true format=type" doc:"Its kind, such as Secret or Service."`
	Group  string `json:"group" shape:"format=id" doc:"That kind's API group."`
	Name   Path   `json:"name" shape:"format=field" doc:"The field that has its name. Where that is unset, the name is the object's own."`
	Suffix string `json:"suffix" doc:"What the operator adds to that name."`

	// When says whether it is made for this object. Without it, it always is.
	When func(manifest.Object) bool
}

// Made lists what the operator makes for an object.
func (k *Kind) Made(o manifest.Object) []manifest.ID {
	var made []manifest.ID
	for _, created := range k.Creates {
		if created.When != nil && !created.When(o) {
			continue
		}
		own := o.ID()
		name := cmp.Or(created.Name.Text(o), own.Name) + created.Suffix
		made = append(made, manifest.ID{Group: created.Group, Kind: created.Kind, Namespace: own.Namespace, Name: name})
	}
	return made
}
