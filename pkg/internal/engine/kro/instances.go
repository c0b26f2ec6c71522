package kro

import (
	"cmp"
	"path"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/spec/apigroup"
)

// Instances finds the objects that are instances of the definitions, and validates them.
// It also refuses an object that was probably meant as one.
func Instances(providers []provider.Provider, objects []*document.Node) ([]provider.Instance, error) {
	f := &finder{byType: map[kinds.Type]provider.Provider{}}
	for _, p := range providers {
		if _, isDefinition := p.(definition); isDefinition {
			f.declare(p)
		}
	}
	var instances []provider.Instance
	for _, root := range objects {
		isEarlierOutput := root.Lookup("metadata", "labels", manifest.ManagedByLabel) == manifest.Manager
		if isEarlierOutput {
			continue
		}
		if p := f.definitionOf(root); p != nil {
			instance, err := provider.ReadInstance(p, root)
			f.log.Collect(err)
			if err == nil && !p.Info().Broken {
				instances = append(instances, instance)
			}
		}
	}
	return instances, f.log.Err()
}

type finder struct {
	definitions []provider.Provider
	byType      map[kinds.Type]provider.Provider
	kindNames   []string
	log         diaglog.Log
}

func (f *finder) declare(p provider.Provider) {
	declared := p.Info().Instance.Type()
	if first := f.byType[declared]; first != nil {
		f.log.Errorf(p.Info().Pos, "two definitions declare the kind %s", declared.Kind).
			Hint("the other is at " + first.Info().Pos.String())
	}
	f.definitions = append(f.definitions, p)
	f.byType[declared] = p
	f.kindNames = append(f.kindNames, declared.Kind)
}

// definitionOf returns nil for an object that is no instance.
func (f *finder) definitionOf(root *document.Node) provider.Provider {
	apiVersion := root.Lookup("apiVersion")
	written := kinds.Type{Group: manifest.GroupOf(apiVersion), Kind: root.Lookup("kind")}
	p := cmp.Or(f.byType[written], f.inSimilarGroup(written))
	if p == nil {
		nearest := kinds.Type{Group: written.Group, Kind: hints.Nearest(written.Kind, f.kindNames)}
		if written.Group == apigroup.KroGroup || written.Group == apigroup.KropGroup || f.byType[nearest] != nil {
			f.log.Errorf(root.Locate("kind"), "no definition among the inputs declares the kind %s", written.Kind).
				Hint(hints.Suggest(written.Kind, f.kindNames))
		}
		return nil
	}
	return p
}

// inSimilarGroup finds a definition of this kind whose group was probably meant, as acme.io for acme.com.
func (f *finder) inSimilarGroup(written kinds.Type) provider.Provider {
	withoutEnding := func(group string) string { return strings.TrimSuffix(group, path.Ext(group)) }
	for _, p := range f.definitions {
		declared := p.Info().Instance.Type()
		similar := written.Group == apigroup.KroGroup ||
			withoutEnding(written.Group) == withoutEnding(declared.Group) ||
			hints.Nearest(written.Group, []string{declared.Group}) != ""
		if declared.Kind == written.Kind && similar {
			return p
		}
	}
	return nil
}
