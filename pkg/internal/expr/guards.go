package expr

import (
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"

	"github.com/score-krm/score-krm/pkg/internal/limit"
)

// limits bound the time and memory of one expression.
func limits() []cel.ProgramOption {
	sizes := types.NewSizeCalculator(types.SizeCalculatorStringUnitLength(bytesPerCost),
		types.SizeCalculatorMaxDepth(limit.Nesting), types.SizeCalculatorMaxTraversal(limit.Cost))
	return []cel.ProgramOption{
		cel.CostTracking(sizeCost{}), cel.CostLimit(limit.Cost),
		cel.MemoryTracking(types.MemoryTrackerSizeCalculator(sizes)), cel.MemoryLimit(limit.TextBytes / bytesPerCost),
	}
}

// sizeCost charges a call by the size of what it reads and makes. CEL's own
// estimates need type-checked code, and would count every call here as 1.
type sizeCost struct{}

func (sizeCost) CallCost(function, _ string, args []ref.Val, result ref.Val) *uint64 {
	if _, isList := result.(traits.Lister); isList && function == "_+_" || function == "size" || function == "cel.@mapInsert" {
		return new(uint64(1)) // these do not copy
	}
	cost := 1 + sizeOf(result)
	for _, arg := range args {
		cost += sizeOf(arg)
	}
	return &cost
}

func sizeOf(val ref.Val) uint64 {
	switch v := val.(type) {
	case types.String:
		return uint64(len(v) / bytesPerCost)
	case types.Bytes:
		return uint64(len(v) / bytesPerCost)
	case traits.Sizer:
		size, _ := v.Size().(types.Int)
		return uint64(max(0, size))
	}
	return 0
}

// guardFunctions stand in for calls that could exhaust memory before their cost is counted.
func guardFunctions() []cel.EnvOption {
	return []cel.EnvOption{
		global(orderedFunction, func(args ...ref.Val) ref.Val {
			if entries, ok := args[0].(traits.Mapper); ok {
				return orderedMap{entries}
			}
			return args[0]
		}, dyn),
		global("@replace", boundedReplace, text, text, text),
		global("@replace", boundedReplace, text, text, text, integer),
		global("@join", boundedJoin, list),
		global("@join", boundedJoin, list, text),
	}
}

func boundedReplace(args ...ref.Val) ref.Val {
	source, old, replacement := textOf(args[0]), textOf(args[1]), textOf(args[2])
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
		if joined.WriteString(string(piece)); joined.Len() > limit.TextBytes {
			return types.WrapErr(errTooLarge)
		}
	}
	return types.String(joined.String())
}
