package status

import (
	"fmt"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
	"github.com/score-krm/score-krm/pkg/internal/spec/platspec"
	"github.com/score-krm/score-krm/pkg/internal/tool/describe"
)

// Progressing is Platspec's phase for what is neither Ready nor Failed.
const Progressing Phase = "Progressing"

// Summary is the state of the worst of some capabilities, in Platspec's phases.
type Summary struct {
	Name    string `json:"name"`
	Phase   Phase  `json:"phase"`
	Message string `json:"message,omitempty"`
	worst   state
}

// Platform is the state of a Platspec Platform, summed up from its bindings.
type Platform struct {
	Summary
	Namespace string     `json:"namespace,omitempty"`
	Bindings  []*Binding `json:"bindings"`
}

// Binding is the state of a BlueprintBinding, summed up from the capabilities that it serves.
type Binding struct {
	Summary
	Capabilities []Capability `json:"capabilities"`
}

// Capability is the state of one capability in one environment.
type Capability struct {
	Resource
	Environment string `json:"environment,omitempty"`
}

func (s *Summary) add(capability Capability) {
	s.worst = s.worst.worse(state{capability.Phase, capability.Message})
	s.Message = s.worst.message
	switch {
	case s.worst.phase.good():
		s.Phase = Ready
	case s.worst.phase == Failed:
		s.Phase = Failed
	default:
		s.Phase = Progressing
	}
}

func (o observer) platforms() []*Platform {
	var platforms []*Platform
	for _, c := range o.Capabilities() {
		source := c.Site.Platform
		i := slices.IndexFunc(platforms, func(p *Platform) bool {
			return p.Name == source.Name && p.Namespace == source.Namespace
		})
		if i < 0 {
			i = len(platforms)
			platforms = append(platforms, &Platform{Summary: Summary{Name: source.Name}, Namespace: source.Namespace})
		}
		capability := o.capability(c)
		binding := platforms[i].binding(c.Choice.Binding.Name)
		binding.Capabilities = append(binding.Capabilities, capability)
		binding.add(capability)
		platforms[i].add(capability)
	}
	return platforms
}

// binding returns the entry of that name, which it adds if need be.
func (p *Platform) binding(name string) *Binding {
	if i := slices.IndexFunc(p.Bindings, func(b *Binding) bool { return b.Name == name }); i >= 0 {
		return p.Bindings[i]
	}
	added := &Binding{Summary: Summary{Name: name}}
	p.Bindings = append(p.Bindings, added)
	return added
}

// capability is stricter than the operator, which calls a capability ready as soon as its objects are applied.
func (o observer) capability(c model.Capability) Capability {
	result := o.resource(c.Choice.Capability, c.Use.Provider.Info().Name, c.Part)
	switch {
	case result.Phase == Missing: // its fields would describe the rendered objects, not the cluster
		result.values = nil
		result.Fields = nil
	case result.Phase.good() && result.values["ready"] == false:
		result.Phase = Pending
		result.Message = fmt.Sprintf("the status field ready of %s is false", c.Choice.Capability)
	}
	return Capability{Resource: result, Environment: c.Site.Environment.Name}
}

func (p *Platform) addTo(t *describe.Table) {
	t.Row("platform %s\t%s\t%s", p.Name, p.Phase, p.Message)
	for _, binding := range p.Bindings {
		t.Row("  binding %s\t%s\t", binding.Name, binding.Phase)
		for _, c := range binding.Capabilities {
			t.Row("    %s\t%s\t%s", strings.TrimPrefix(c.Environment+"/"+c.Key, "/"), c.Phase, c.details())
		}
	}
	t.Row("")
}

// objects returns the Platform and its bindings, with the status that its operator would give them.
// That status has room for one set of fields a capability, so of several environments the last one's are kept.
func (p *Platform) objects() []manifest.Object {
	platform := p.object(platspec.PlatformKind, p.Namespace)
	objects := []manifest.Object{platform}
	for _, binding := range p.Bindings {
		objects = append(objects, binding.object(platspec.BindingKind, p.Namespace))
		for _, capability := range binding.Capabilities {
			if len(capability.values) > 0 {
				platform.Set(capability.values, "status", "capabilities", capability.Key)
			}
		}
	}
	return objects
}

func (s Summary) object(kind, namespace string) manifest.Object {
	object := newObject(platspec.APIVersion, kind, namespace, s.Name)
	object.Set(string(s.Phase), "status", "phase")
	object.Set([]any{conditionShape.Data(s.worst.condition(workloadReady))}, "status", "conditions")
	return object
}
