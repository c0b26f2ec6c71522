package platspec

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
)

// Platform is a Platform with all that belongs to it.
type Platform struct {
	Resource[PlatformSpec]
	Members
	Bindings []Binding
	// registries are all those among the inputs, since a mapping may name one of any namespace.
	registries []Registry
}

// IsRemote reports whether a mapping names a registry that is not a folder, so that its package must be fetched.
func (p *Platform) IsRemote(b Blueprint) bool {
	return slices.ContainsFunc(p.registries, func(r Registry) bool {
		return r.Name == b.Registry && r.Type != "filesystem"
	})
}

// Assemble gives each Platform its members and bindings. The operator passes over a resource that
// belongs to no Platform, and over a reference that leads nowhere. Here those are errors.
func (d *Documents) Assemble() ([]*Platform, diag.List) {
	a := &assembler{}
	for _, r := range d.Platforms {
		p := &Platform{Resource: r, Members: Members{Environments: listed(r)}, registries: d.Registries}
		a.platforms = append(a.platforms, p)
	}
	join(a, d.Environments, func(p *Platform) *[]Resource[EnvironmentSpec] { return &p.Environments })
	join(a, d.Providers, func(p *Platform) *[]Resource[ProviderSpec] { return &p.Providers })
	join(a, d.Networks, func(p *Platform) *[]Resource[NetworkSpec] { return &p.Networks })
	join(a, d.Clusters, func(p *Platform) *[]Resource[ClusterSpec] { return &p.Clusters })
	join(a, d.Credentials, func(p *Platform) *[]Resource[CredentialSpec] { return &p.Credentials })
	for _, binding := range d.Bindings {
		if p := a.find(binding.Platform, binding.Meta, binding.Node.Locate("spec", "platformRef", "name")); p != nil {
			p.Bindings = append(p.Bindings, binding)
		}
	}
	for _, p := range a.platforms {
		p.mergeEnvironments()
		if !a.log.Failed() { // a member that was left out would also be missing for those that name it
			p.check(&a.log)
		}
	}
	return a.platforms, a.log.List()
}

type assembler struct {
	platforms []*Platform
	log       diaglog.Log
}

// listed returns the environments that a Platform lists in the short form.
func listed(r Resource[PlatformSpec]) []Resource[EnvironmentSpec] {
	var environments []Resource[EnvironmentSpec]
	for i, entry := range r.Spec.Environments {
		at := r.Node.Locate("spec", "environments", strconv.Itoa(i))
		meta := Meta{Kind: EnvironmentKind, Name: entry.Name, Namespace: r.Namespace, Pos: at}
		environments = append(environments, Resource[EnvironmentSpec]{Meta: meta})
	}
	return environments
}

// mergeEnvironments keeps the resource of an environment that the Platform also lists.
func (p *Platform) mergeEnvironments() {
	byName := map[string]Resource[EnvironmentSpec]{}
	for _, environment := range p.Environments {
		byName[environment.Name] = environment
	}
	p.Environments = nil
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		p.Environments = append(p.Environments, byName[name])
	}
}

// join adds each resource to a list of its Platform.
func join[Spec any](a *assembler, resources []Resource[Spec], listOf func(*Platform) *[]Resource[Spec]) {
	for _, r := range resources {
		name := r.Labels[MemberLabel]
		if name == "" {
			a.log.Errorf(r.Node.Locate("metadata", "labels"), "%s belongs to no Platform", r.Meta).
				Hint("give it the label " + MemberLabel + ", with the Platform's name")
			continue
		}
		p := a.find(name, r.Meta, r.Node.Locate("metadata", "labels", MemberLabel))
		if p == nil {
			continue
		}
		if !p.Spec.ResourceSelector.picks(r.Labels) {
			at := r.Node.Locate("metadata", "labels")
			a.log.Warnf(at, "the resourceSelector of %s leaves out %s", p.Meta, r.Meta).
				Hint("give it the labels " + p.Spec.ResourceSelector.String() + ", or take it out of the inputs")
			continue
		}
		list := listOf(p)
		*list = append(*list, r)
	}
}

// find returns the Platform that a resource names, or logs that its namespace has none of that name.
func (a *assembler) find(name string, of Meta, at diag.Position) *Platform {
	var names []string
	hint := ""
	for _, p := range a.platforms {
		if p.Name == name && p.Namespace == of.Namespace {
			return p
		}
		if p.Name == name {
			hint = fmt.Sprintf("that Platform is in the namespace %q, and this is in %q", p.Namespace, of.Namespace)
		}
		names = append(names, p.Name)
	}
	if len(names) == 0 {
		hint = "add the Platform's file to the inputs"
	}
	a.log.Errorf(at, "%s names the Platform %q, and its namespace has none", of, name).
		Hint(cmp.Or(hint, hints.Suggest(name, names)))
	return nil
}

func (s Selector) picks(labels map[string]string) bool {
	for key, wanted := range s.MatchLabels {
		if actual, has := labels[key]; !has || actual != wanted {
			return false
		}
	}
	return true
}

func (s Selector) String() string { return labels.Set(s.MatchLabels).String() }

// Names lists the names of some resources.
func Names[Spec any](resources []Resource[Spec]) []string {
	names := make([]string, len(resources))
	for i, r := range resources {
		names[i] = r.Name
	}
	return names
}
