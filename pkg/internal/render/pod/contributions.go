package pod

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// podMetadata returns the pod's labels or its annotations: what blueprints contribute, and then the workload's own.
func (b *builder) podMetadata(
	field string, contributed func(provider.Contribution) map[string]string, own map[string]string,
) map[string]string {
	entries := map[string]string{}
	for _, contribution := range b.Contributions {
		maps.Copy(entries, contributed(contribution))
	}
	maps.Copy(entries, own)
	for _, contribution := range b.Contributions {
		for key, text := range contributed(contribution) {
			if entries[key] != text {
				b.noteOverruled(contribution, field+"."+key)
			}
		}
	}
	return entries
}

// noteOverruled says that a team's contribution has lost to another value. What built-ins contribute are defaults.
func (b *builder) noteOverruled(contribution provider.Contribution, field string) {
	if contribution.Custom {
		b.log.Notef(contribution.Locate(strings.Split(field, ".")...),
			"the contribution %s has no effect on workload %q, which has another value for it", field, b.name)
	}
}

// addContributedFields adds each contributes.pod to the pod's spec.
func (b *builder) addContributedFields(template manifest.Object) {
	for _, contribution := range b.Contributions {
		account, namesAccount := contribution.Pod["serviceAccountName"]
		if namesAccount && account != b.spec.ServiceAccountName {
			b.log.Errorf(contribution.Locate("pod", "serviceAccountName"), "a blueprint cannot set serviceAccountName").
				Hint("use the option serviceAccount.name, which policies and secret stores follow too")
			continue
		}
		for _, lost := range extend(template, "spec", contribution.Pod) {
			b.noteOverruled(contribution, "pod"+strings.TrimPrefix(lost, "spec"))
		}
	}
	// Kubernetes would otherwise give each container variables for every Service in the namespace.
	extend(template, "spec", map[string]any{"enableServiceLinks": false})
}

// extend adds more to the field of target: maps merge, lists add up, and what is set already stays.
// It returns the dotted paths of the values that were not taken.
func extend(target manifest.Object, field string, more any) (lost []string) {
	switch addition := more.(type) {
	case map[string]any:
		if len(addition) == 0 && target[field] != nil {
			return nil
		}
		merged := manifest.Object{}
		maps.Copy(merged, target.Map(field))
		for key, item := range addition {
			for _, path := range extend(merged, key, item) {
				lost = append(lost, field+"."+path)
			}
		}
		target[field] = map[string]any(merged)
	case []any:
		if existing, _ := target[field].([]any); len(addition) > 0 {
			target[field] = slices.Concat(existing, addition)
		}
	default:
		if existing, set := target[field]; !set {
			target[field] = more
		} else if !reflect.DeepEqual(existing, more) {
			lost = append(lost, field)
		}
	}
	return lost
}
