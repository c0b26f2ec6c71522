package provider

import (
	"errors"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// Place checks that an object can be told apart from others, and gives it the use's namespace if it needs one.
func (u Use) Place(object manifest.Object) error {
	id := object.ID()
	if object.Text("apiVersion") == "" || id.Kind == "" || id.Name == "" {
		return errors.New("an object needs apiVersion, kind and metadata.name, as text")
	}
	if object.Get("metadata", "namespace") == "" {
		object.Set(nil, "metadata", "namespace")
	}
	if id.Namespace == "" && u.Namespace != "" && !u.Kinds.Of(id).ClusterScoped() {
		object.Set(u.Namespace, "metadata", "namespace")
	}
	return nil
}

// ObjectsOnly is the rest of a Run for a format that has no conditions, checks, contributions or outputs.
type ObjectsOnly struct{}

// Included always holds.
func (ObjectsOnly) Included() (bool, error) { return true, nil }

// Check finds nothing.
func (ObjectsOnly) Check() (diag.List, error) { return nil, nil }

// Contribution is empty.
func (ObjectsOnly) Contribution() (Contribution, error) { return Contribution{}, nil }

// Address is empty.
func (ObjectsOnly) Address() (Address, error) { return Address{}, nil }

// Output is always ErrNoOutput.
func (ObjectsOnly) Output(string) (any, error) { return nil, ErrNoOutput }

// Ready declares no rule.
func (ObjectsOnly) Ready(string, manifest.Object) (ready, declared bool) { return false, false }
