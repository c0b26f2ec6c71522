package bind

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/spec/environment"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// checkProfile refuses an override for a profile that does not exist.
func (e *Environment) checkProfile(override *document.Node, log *diaglog.Log) {
	name := strings.TrimSpace(override.Lookup("match", "profile"))
	if name == "" || e.Catalog.Profile(name) != nil {
		return
	}
	known := e.Catalog.Provided(func(provides provider.Provides) string { return provides.Profile })
	report := log.Warnf // its blueprint may be among the inputs of other apps
	if hints.Nearest(name, known) != "" {
		report = log.Errorf
	}
	report(override.Locate("match", "profile"), "there is no profile %q, so this override never applies", name).
		Hint(hints.Choices(name, known))
}

// checkClass refuses a binding for a class that nearly is one which its type has anyway.
func (e *Environment) checkClass(binding *environment.Binding, log *diaglog.Log) {
	match := binding.Match
	if match.Class == "" {
		return
	}
	classes := []string{score.DefaultClass}
	if p := e.Catalog.ServingFrom(e.getter(binding, nil), match.Type, match.Class); p != nil {
		classes = append(classes, p.Info().Provides.Classes...)
	}
	meant := hints.Misspelt(match.Class, slices.Values(classes))
	if meant != "" && !slices.Contains(classes, match.Class) {
		log.Errorf(binding.Node.Locate("match", "class"), "this binds the class %q, and so not %q", match.Class, meant).
			Hint(fmt.Sprintf("did you mean %q?", meant))
	}
}

// checkPatchNames refuses a patch for a container or a resource that nearly has the name of one that exists.
// It would add a second one, or remove nothing.
func (b *binder) checkPatchNames(workload score.Document, patch *document.Node) {
	for _, group := range []string{"containers", "resources"} {
		existing := workload.Get(group)
		for _, field := range patch.Get(group).Entries() {
			meant := hints.Misspelt(field.Key, slices.Values(existing.Keys()))
			isNew := patch.Get(group, meant) != nil || field.Value.Get("type") != nil // it is a second one on purpose
			if meant != "" && existing.Get(field.Key) == nil && !isNew {
				b.log.Errorf(field.Pos, "workload %q has no %q under %s", workload.Name(), field.Key, group).
					Hint(fmt.Sprintf("did you mean %q?", meant))
			}
		}
	}
}

// checkContainerNames warns where a rule for all workloads nearly names one of this workload's containers.
func (b *binder) checkContainerNames(layer options.Layer) {
	named := slices.Concat(layer.Get("probes").Entries(), layer.Get("kubernetes", "containers").Entries())
	for _, field := range named {
		_, exists := b.Score.Containers[field.Key]
		if meant := hints.Misspelt(field.Key, maps.Keys(b.Score.Containers)); meant != "" && !exists {
			b.log.Warnf(field.Pos, "%s has no container %q, so this passes it by", b.Subject(), field.Key).
				Hint(fmt.Sprintf("did you mean %q?", meant))
		}
	}
}

// misspeltBinding finds a binding that was probably meant for a resource that has none, as postgress for postgres.
func (e *Environment) misspeltBinding(resource score.Resource, matched *environment.Binding) *environment.Binding {
	const shortest = 5 // shorter names, such as dns and sns, are near each other by chance
	resourceType := resource.Type
	if matched != nil || len(resourceType) < shortest {
		return nil
	}
	for i, binding := range e.Bindings {
		bound := binding.Match.Type
		nearMiss := hints.Nearest(bound, []string{resourceType}) != "" && !isVariant(bound, resourceType)
		// A binding for another class would not have served it under the right type either.
		fitsClass := binding.Match.Class == "" || binding.Match.Class == resource.Class
		if nearMiss && fitsClass && e.Catalog.Serving(bound, binding.Match.Class) == nil {
			return &e.Bindings[i]
		}
	}
	return nil
}

// isVariant reports whether two types differ on purpose, as redis7 or redis-ro does from redis.
func isVariant(bound, resourceType string) bool {
	if suffix, extends := strings.CutPrefix(bound, resourceType); extends {
		return suffix == "" || suffix[0] == '-' || unicode.IsDigit(rune(suffix[0]))
	}
	return strings.HasPrefix(resourceType, bound+"-")
}
