package diff

import (
	"fmt"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
)

// resourceDangers finds the workloads that are pointed at other data. No object shows that: to them, a database that
// is made elsewhere is only text in a variable. Each danger goes to one of the workload's changed objects.
func (c *comparison) resourceDangers(changed []*pair) map[*pair][]string {
	hasPods := func(p *pair) bool { return p.kind.Pods.Template != "" }
	bearers := map[string]*pair{}
	for _, p := range changed {
		owner := c.ownerOf(p)
		isBetter := bearers[owner] == nil || (hasPods(p) && !hasPods(bearers[owner]))
		if p.after != nil && isBetter {
			bearers[owner] = p
		}
	}
	dangers := map[*pair][]string{}
	for _, current := range c.after.workloads {
		bearer := bearers[manifest.Qualified(current.Namespace, current.Name)]
		if bearer == nil {
			continue
		}
		if old := c.formerSelf(current); old != nil {
			dangers[bearer] = otherData(old, current)
		}
	}
	return dangers
}

// formerSelf finds a workload on the old side, where it may have had another namespace or another name.
func (c *comparison) formerSelf(current *model.Workload) *model.Workload {
	if old := findWorkload(c.before.workloads, current); old != nil {
		return old
	}
	var renamed *model.Workload
	for _, old := range c.before.workloads {
		if findWorkload(c.after.workloads, old) != nil {
			continue
		}
		if old.Name == current.Name {
			return old
		}
		if renamed == nil && slices.Equal(imageNames(old), imageNames(current)) {
			renamed = old
		}
	}
	return renamed
}

func findWorkload(workloads []*model.Workload, wanted *model.Workload) *model.Workload {
	for _, w := range workloads {
		if w.Name == wanted.Name && w.Namespace == wanted.Namespace {
			return w
		}
	}
	return nil
}

func imageNames(w *model.Workload) []string {
	var names []string
	for _, container := range w.Score.Containers {
		name, _, _ := manifest.SplitImage(container.Image)
		names = append(names, name)
	}
	slices.Sort(names)
	return names
}

func otherData(old, current *model.Workload) []string {
	var dangers []string
	for _, key := range manifest.Keys(old.Resources) {
		before := locationOf(old.Resources[key], old.Namespace)
		var differences []string
		for _, heir := range heirsOf(key, old, current) {
			differences = append(differences, before.difference(locationOf(heir, current.Namespace)))
		}
		if differences != nil && !slices.Contains(differences, "") {
			dangers = append(dangers, fmt.Sprintf("its %s %q is pointed at other data: %s",
				old.Resources[key].Type, key, differences[0]))
		}
	}
	return dangers
}

// heirsOf returns the resource that has the key now. If none has, any new one of its type may be it under a new key.
func heirsOf(key string, old, current *model.Workload) []*model.Resource {
	if heir := current.Resources[key]; heir != nil {
		return []*model.Resource{heir}
	}
	var heirs []*model.Resource
	for _, newKey := range manifest.Keys(current.Resources) {
		resource := current.Resources[newKey]
		if old.Resources[newKey] == nil && resource.Type == old.Resources[key].Type {
			heirs = append(heirs, resource)
		}
	}
	return heirs
}
