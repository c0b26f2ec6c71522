package bind

import (
	"cmp"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/engine/catalog"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/spec/environment"
)

// provisionerFor returns the provisioner for a resource that nothing else would serve, or nil.
// usual is what the binding or the catalog has chosen.
func (e *Environment) provisionerFor(
	w *Workload, key string, binding *environment.Binding, usual provider.Provider,
) provider.Provider {
	if len(e.Catalog.Provisioners()) == 0 {
		return nil
	}
	if binding != nil && (binding.Blueprint != "" || binding.Inline != nil || binding.Refuse != "") {
		return nil
	}
	resource := w.Score.Resources[key]
	hasBlueprint := e.Catalog.HasBlueprintFor(resource.Type)
	if hasBlueprint && (usual == nil || slices.Contains(e.classes(resource, binding, usual), resource.Class)) {
		return nil
	}
	return e.Catalog.FirstProvisioner(func(p catalog.Provisioner) bool {
		// Beside a blueprint it must name the class. Otherwise a misspelt class would get the provisioner.
		namesClass := slices.Contains(p.Info().Provides.Classes, resource.Class)
		return p.Matches(resource.Type, resource.Class, provisionerID(w, key)) && (namesClass || !hasBlueprint)
	})
}

// provisionerID is the id that score-k8s gives to a resource.
func provisionerID(w *Workload, key string) string {
	return cmp.Or(w.Score.Resources[key].ID, w.Name+"."+key)
}

// provisionerNamed returns the provisioner with a uri, or nil. Of several, it prefers the one for the type.
func (e *Environment) provisionerNamed(uri, resourceType string) provider.Provider {
	return cmp.Or(
		e.Catalog.FirstProvisioner(func(p catalog.Provisioner) bool {
			return p.Info().Name == uri && p.Info().Provides.Resource == resourceType
		}),
		e.Catalog.FirstProvisioner(func(p catalog.Provisioner) bool { return p.Info().Name == uri }))
}

// provisionerOfType returns any provisioner that may serve a type, or nil.
func (e *Environment) provisionerOfType(resourceType string) provider.Provider {
	return e.Catalog.FirstProvisioner(func(p catalog.Provisioner) bool {
		return p.Info().Provides.Resource == resourceType
	})
}

// NoteUnusedProvisioners says which provisioners serve nothing, and why.
func (e *Environment) NoteUnusedProvisioners(workloads []Workload) diag.List {
	if len(e.Catalog.Provisioners()) == 0 {
		return nil
	}
	var log diaglog.Log
	idleByFile := map[string][]string{}
	for _, p := range e.Catalog.Provisioners() {
		info := p.Info()
		used, rival := findUse(p, workloads)
		switch {
		case used:
		case p.Fault() != nil:
			fault := diaglog.Problems(p.Fault())[0]
			log.Notef(fault.Position, "this provisioner is not used, and cannot be read: %s", fault.Message)
		case rival != nil:
			log.Notef(info.Pos, "this provisioner is not used, since %s serves the type %s",
				rival.Info().Name, info.Provides.Resource).
				Hint("to use it, add a binding: {match: {type: " + info.Provides.Resource + `}, blueprint: "` +
					info.Name + `"}`)
		default:
			idleByFile[info.Pos.File] = append(idleByFile[info.Pos.File], info.Provides.Resource)
		}
	}
	for file, types := range idleByFile {
		slices.Sort(types)
		log.Notef(diag.Position{File: file, Line: 1}, "no resource matches this file's provisioners for %s",
			strings.Join(slices.Compact(types), ", "))
	}
	return log.List()
}

// findUse reports whether a provisioner serves a resource. If not, rival is what serves one that it matches.
func findUse(p catalog.Provisioner, workloads []Workload) (used bool, rival provider.Provider) {
	for i := range workloads {
		w := &workloads[i]
		for _, key := range manifest.Keys(w.Choices) {
			chosen := w.Choices[key].Provider
			if chosen == provider.Provider(p) {
				return true, nil
			}
			if resource := w.Score.Resources[key]; p.Matches(resource.Type, resource.Class, provisionerID(w, key)) {
				rival = cmp.Or(rival, chosen)
			}
		}
	}
	return false, rival
}
