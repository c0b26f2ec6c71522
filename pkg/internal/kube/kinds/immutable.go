package kinds

import (
	"reflect"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// Immutable is a field that cannot be updated.
type Immutable struct {
	Path    Path `json:"path" shape:"format=field required=true"`
	Default any  `json:"default" doc:"The value that it has when it is left out."`

	// When says whether the rule holds for this update. Without it, it always does.
	When func(before, after manifest.Object) bool
}

// ImmutableChanges lists the fields that an update changes although they cannot change.
func (k *Kind) ImmutableChanges(before, after manifest.Object) []string {
	var changed []string
	for _, field := range k.Immutable {
		applies := field.When == nil || field.When(before, after)
		if applies && !reflect.DeepEqual(field.valuesIn(before), field.valuesIn(after)) {
			changed = append(changed, string(field.Path))
		}
	}
	slices.Sort(changed)
	return changed
}

func (i Immutable) valuesIn(o manifest.Object) []any {
	if values := i.Path.All(o); values != nil {
		return values
	}
	return []any{i.Default}
}
