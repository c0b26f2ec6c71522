package provider

import (
	"fmt"
	"slices"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// Instance is an object that uses a provider directly.
type Instance struct {
	Provider        Provider
	Name, Namespace string
	At              diag.Position
	Metadata        map[string]any
	// Spec is validated, and has its defaults.
	Spec any
}

// Subject is what messages call the instance.
func (i Instance) Subject() string {
	return fmt.Sprintf("%s %q", i.Provider.Info().Instance.Kind, i.Name)
}

// Type returns the kind with its group.
func (k InstanceKind) Type() kinds.Type {
	return kinds.Type{Group: manifest.GroupOf(k.APIVersion), Kind: k.Kind}
}

// ByInstanceType returns those of the providers that declare a kind, by that kind.
func ByInstanceType(providers []Provider) map[kinds.Type]Provider {
	byType := map[kinds.Type]Provider{}
	for _, p := range providers {
		if declared := p.Info().Instance; declared != nil {
			byType[declared.Type()] = p
		}
	}
	return byType
}

// ReadInstance validates an object of the kind that p declares.
func ReadInstance(p Provider, root *document.Node) (Instance, error) {
	instance := Instance{
		Provider:  p,
		Name:      root.Lookup("metadata", "name"),
		Namespace: root.Lookup("metadata", "namespace"),
		At:        root.Locate("metadata", "name"),
	}
	var log diaglog.Log
	declared := p.Info().Instance
	if written := root.Lookup("apiVersion"); written != declared.APIVersion {
		log.Errorf(root.Locate("apiVersion"), "the definition of %s declares %s, not %s",
			declared.Kind, declared.APIVersion, written)
		return instance, log.Err()
	}
	fields := []string{"apiVersion", "kind", "metadata", "spec", "status"}
	for _, field := range root.Entries() {
		if !slices.Contains(fields, field.Key) {
			log.Errorf(field.Pos, "an instance has no field %q", field.Key).Hint(hints.Choices(field.Key, fields))
		}
	}
	if instance.Name == "" {
		log.Errorf(instance.At, "this %s needs metadata.name", declared.Kind)
		return instance, log.Err()
	}
	spec, err := Read(p.Info().Params, root.Get("spec"), "spec", root.Locate("spec"))
	log.Collect(err)
	metadata := root.Get("metadata")
	for _, key := range metadata.Get("annotations").Keys() {
		if manifest.IsBookkeeping(key) {
			metadata = metadata.Without("annotations", key)
		}
	}
	instance.Spec = spec
	instance.Metadata, _ = metadata.Value().(map[string]any)
	return instance, log.Err()
}
