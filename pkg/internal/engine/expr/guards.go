package expr

import (
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"

	"github.com/score-krm/score-krm/pkg/internal/base/limit"
)

// turnsPerSample is how often a loop's result so far is measured. To measure it on every turn would be quadratic.
const turnsPerSample = 100

// limits bound the time and memory of one expression.
func limits() []cel.ProgramOption {
	sizes := types.NewSizeCalculator(
		types.SizeCalculatorStringUnitLength(bytesPerCost),
		types.SizeCalculatorMaxDepth(limit.Nesting),
		types.SizeCalculatorMaxTraversal(limit.Cost),
	)
	return []cel.ProgramOption{
		cel.CostTracking(sizeCost{}),
		cel.CostLimit(limit.Cost),
		cel.MemoryTracking(types.MemoryTrackerSizeCalculator(sizes), types.MemoryTrackerSampleInterval(turnsPerSample)),
		cel.MemoryLimit(limit.TextBytes / bytesPerCost),
	}
}

// guardFunctions are the hidden functions that parse puts into an expression. They keep loops in order, and stop
// a call that would use up time or memory before its cost is counted.
func guardFunctions() []cel.EnvOption {
	return []cel.EnvOption{
		global(orderedFunction, ordered, dyn),
		global(kroTimesFunction, boundedKroTimes, dyn),
		global(checkCostFunction, checkCost, text, list),
		global("@replace", boundedReplace, text, text, text),
		global("@replace", boundedReplace, text, text, text, integer),
		global("@join", boundedJoin, list),
		global("@join", boundedJoin, list, text),
	}
}

func ordered(args ...ref.Val) ref.Val {
	if entries, ok := args[0].(traits.Mapper); ok {
		return orderedMap{entries}
	}
	return args[0]
}

func boundedReplace(args ...ref.Val) ref.Val {
	source := textOf(args[0])
	old := textOf(args[1])
	replacement := textOf(args[2])
	count := strings.Count(source, old)
	if len(args) > 3 && intOf(args[3]) >= 0 {
		count = min(count, intOf(args[3]))
	}
	if len(source)+count*(len(replacement)-len(old)) > limit.TextBytes {
		return types.WrapErr(errTooLarge)
	}
	return types.String(strings.Replace(source, old, replacement, count))
}

func boundedJoin(args ...ref.Val) ref.Val {
	var joined strings.Builder
	for i, item := range itemsOf(args[0]) {
		piece, ok := item.(types.String)
		if !ok {
			return types.NewErr("join needs a list of text")
		}
		if i > 0 && len(args) > 1 {
			joined.WriteString(textOf(args[1]))
		}
		joined.WriteString(string(piece))
		if joined.Len() > limit.TextBytes {
			return types.WrapErr(errTooLarge)
		}
	}
	return types.String(joined.String())
}
