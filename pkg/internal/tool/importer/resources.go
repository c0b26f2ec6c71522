package importer

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// resource adds a resource to the Score file, or finds an equal one, and returns its key.
// wanted is the key that it gets if that is free.
func (w *workload) resource(wanted string, describe func(key string) manifest.Object) string {
	if !isScoreName(wanted) {
		wanted = strings.Trim(strings.ReplaceAll(wanted, ".", "-"), "-")
	}
	key := wanted
	for number := 2; ; number++ {
		if len(key) > manifest.LabelLimit {
			key = manifest.SafeName(key, manifest.LabelLimit)
		}
		existing := w.file.Map("resources", key)
		described := describe(key)
		isFree := existing == nil && isScoreName(key) && !w.hasVolume(key)
		if isFree || reflect.DeepEqual(existing, described) {
			put(w.file, described, "resources", key)
			return key
		}
		key = fmt.Sprint(wanted, "-", number)
	}
}

// existingObject returns the key of a resource that stands for a ConfigMap or a Secret.
func (w *workload) existingObject(resourceType, name string, params manifest.Object) string {
	return w.resource(name, func(key string) manifest.Object {
		resource := manifest.Object{"type": resourceType}
		put(resource, params, "params")
		if key != name {
			resource.Set(name, "params", "name")
		}
		return resource
	})
}
