package environment

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
)

// checkNothingUnderMetadata finds a part of the spec that is indented under metadata, where any key is allowed.
func checkNothingUnderMetadata(root *document.Node, log *diaglog.Log) {
	spec := Shape.Type().Field("spec")
	for _, field := range root.Get("metadata").Entries() {
		isPart := spec.Field(field.Key) != nil && root.Get("spec") == nil
		if field.Key == "spec" || isPart {
			log.Errorf(field.Pos, "metadata.%s would be ignored", field.Key).
				Hint("spec starts at the left margin, and its fields are indented below it")
		}
	}
}

// checkMatch refuses a match with a blank in it. That would count as no condition, and so pick too much.
func checkMatch(rule *document.Node, log *diaglog.Log) {
	const hint = "give it a value, or remove it to match everything"
	match := rule.Get("match")
	if match.Is(document.Null) {
		log.Errorf(rule.Locate("match"), "this match is empty, so the rule would apply to every workload").Hint(hint)
	}
	for _, field := range slices.Concat(match.Entries(), match.Get("labels").Entries()) {
		if field.Value.Absent() {
			log.Errorf(field.Pos, "%s has no value in this match", field.Key).Hint(hint)
		}
	}
	if labels := match.Get("labels"); labels.Is(document.Map) && len(labels.Entries()) == 0 {
		log.Warnf(labels.Pos, "labels is empty in this match, so every workload has them").Hint(hint)
	}
	expressions := match.Get("matchExpressions")
	if expressions.Is(document.List) && len(expressions.Items) == 0 {
		log.Warnf(expressions.Pos, "matchExpressions is empty in this match, so every workload meets it").Hint(hint)
	}
	CheckExpressions(expressions, log)
}

// checkEffect refuses an override that changes nothing. Most likely a stray dash has cut it from its options,
// which then apply to every workload.
func checkEffect(override *document.Node, log *diaglog.Log) {
	platform := override.Get("platform")
	patch := override.Get("score")
	switch {
	case platform.Absent() && patch.Absent():
		log.Errorf(override.Pos, "this override has neither platform nor score, so it changes nothing").
			Hint("if the next lines belong to it, remove the dash before them")
	case len(platform.Entries())+len(patch.Entries()) == 0:
		log.Warnf(override.Pos, "this override is empty, so it changes nothing").
			Hint("give it options under platform, or remove it")
	}
}

// checkBindingsAct warns of a binding that has only a match. Such a one is right where it exempts some resources
// from another binding of its type, or where it lets a class through.
func checkBindingsAct(bindings *document.Node, log *diaglog.Log) {
	count := map[string]int{}
	for _, binding := range bindings.Elements() {
		count[binding.Lookup("match", "type")]++
	}
	for _, binding := range bindings.Elements() {
		alone := count[binding.Lookup("match", "type")] == 1
		if alone && len(binding.Entries()) == 1 && binding.Get("match", "class") == nil {
			log.Warnf(binding.Pos, "this binding has only a match, so it changes nothing").
				Hint("add blueprint, settings, params, outputs or refuse beside the match, or remove it")
		}
	}
}

// checkReachable warns of a binding that an earlier one in the same list always wins over.
func checkReachable(bindings *document.Node, log *diaglog.Log) {
	byType := map[string][]*document.Node{}
	for _, binding := range bindings.Elements() {
		match := binding.Get("match")
		same := byType[match.Lookup("type")]
		if i := slices.IndexFunc(same, func(earlier *document.Node) bool { return covers(earlier, match) }); i >= 0 {
			log.Warnf(binding.Pos, "this binding never applies, since the first match wins").
				Hint("move it ahead of the one at " + same[i].Pos.String())
		} else if len(same) < mostCompared {
			byType[match.Lookup("type")] = append(same, match)
		}
	}
}

// mostCompared bounds the earlier bindings that each is compared with, since thousands may have one type.
const mostCompared = 100

// covers reports whether the other match has every condition of the first.
func covers(first, other *document.Node) bool {
	if first.Is(document.List) {
		return other != nil && reflect.DeepEqual(first.Value(), other.Value())
	}
	for _, field := range first.Entries() {
		if !covers(field.Value, other.Get(field.Key)) {
			return false
		}
	}
	return !first.IsScalar() || first.Text == other.Lookup()
}

// checkValueNames warns of a value that nearly replaces one of the parent's, which then stays in force.
func checkValueNames(inherited, own *document.Node, log *diaglog.Log) {
	if len(inherited.Entries()) > hints.MostNames {
		return
	}
	names := inherited.Keys()
	for _, field := range own.Entries() {
		meant := hints.Misspelt(field.Key, slices.Values(names))
		if meant != "" && inherited.Get(field.Key) == nil && own.Get(meant) == nil {
			log.Warnf(field.Pos, "this adds the value %s, and leaves the inherited %s as it is", field.Key, meant).
				Hint(fmt.Sprintf("did you mean %q? If not, set that here too", meant))
		}
	}
}
