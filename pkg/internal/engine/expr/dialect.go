package expr

import (
	"slices"
	"strings"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
)

// dialect says how the expressions of a template are read.
type dialect struct {
	trust Trust
	// kro is set by CompileKro.
	kro bool
}

// CompileKro is Compile for a part of kro's definitions. There a ${ that is never closed is text,
// a duration is written as 1m30s and not as 90s, and a time is written in UTC, in whole seconds.
func CompileKro(node *document.Node) *Template {
	return dialect{trust: Custom, kro: true}.compile(node)
}

// isTextToKro reports whether kro leaves a ${ as it is, given all that follows it. Kro knows only double quotes,
// so to it ${it's} is a faulty expression. It also refuses a second ${ before the first is closed.
func isTextToKro(rest string) bool {
	depth := 0
	quoted := false
	for i := 0; i < len(rest); i++ {
		switch c := rest[i]; {
		case quoted && c == '\\':
			i++ // skip the escaped character
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{':
			depth++
		case c == '}' && depth == 0:
			return false
		case c == '}':
			depth--
		case strings.HasPrefix(rest[i:], "${") && !strings.HasSuffix(rest[:i], `"`):
			return false
		}
	}
	return true
}

// writesData reports whether a function turns its arguments into plain data, and so writes out their durations.
func writesData(function string) bool {
	return function == "merge" || function == "deepMerge" || function == "json.marshal"
}

// writeTimesAsKro has kroTimes run wherever a value becomes plain data. Few expressions can hold a time at all.
func (s *syntax) writeTimesAsKro() {
	if !slices.Contains(s.functions, "duration") && !slices.Contains(s.functions, "timestamp") {
		return
	}
	for _, node := range append(s.written, s.tree.Expr()) {
		s.wrap(node, kroTimesFunction)
	}
}

// boundedKroTimes measures a value before it is copied: one whose parts are shared is cheap to make, but not to copy.
func boundedKroTimes(args ...ref.Val) ref.Val {
	if deepSizeOf(args[0]) > limit.Cost {
		return types.WrapErr(ErrCostLimit)
	}
	return kroTimes(args[0])
}

// kroTimes replaces each duration and time in a value with the text that Kubernetes' own types give it.
func kroTimes(val ref.Val) ref.Val {
	switch v := val.(type) {
	case types.Duration:
		return types.String(v.String())
	case types.Timestamp:
		return adapter{}.NativeToValue(metav1.NewTime(v.Time).ToUnstructured())
	case *types.Optional:
		if v.HasValue() {
			return types.OptionalOf(kroTimes(v.GetValue()))
		}
	case traits.Mapper:
		entries := map[ref.Val]ref.Val{}
		for _, key := range itemsOf(v) {
			entries[key] = kroTimes(v.Get(key))
		}
		return types.NewRefValMap(adapter{}, entries)
	case traits.Lister:
		var items []ref.Val
		for _, item := range itemsOf(v) {
			items = append(items, kroTimes(item))
		}
		return types.NewRefValList(adapter{}, items)
	}
	return val
}
