package expr

import (
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"

	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/base/value"
)

const (
	// bytesPerCost is how much text costs 1. The largest text that is allowed then costs a quarter of the limit.
	bytesPerCost = 4 * limit.TextBytes / limit.Cost
	// stepsPerCost is how many cheap steps, such as comparing two items, cost 1.
	stepsPerCost = 10
)

// sizeCost charges a call by the size of what it reads and makes. CEL's own
// estimates need type-checked code, and would count every call here as 1.
type sizeCost struct{}

func (sizeCost) CallCost(function, _ string, args []ref.Val, result ref.Val) *uint64 {
	return new(callCost(function, args, result))
}

func callCost(function string, args []ref.Val, result ref.Val) uint64 {
	_, isList := result.(traits.Lister)
	switch {
	case function == "size" && args[0].Type() == types.StringType:
		return 1 + sizeOf(args[0]) // it counts the characters
	case function == "size", function == operators.Add && isList:
		return 1 // neither copies anything
	case function == "cel.@mapInsert":
		// This is one turn of transformMap. It does not copy the map, but the memory limit measures all of it.
		return 1 + sizeOf(result)/stepsPerCost
	case function == checkCostFunction && !types.IsError(args[1]):
		return productCost(textOf(args[0]), itemsOf(args[1]))
	case function == operators.In && args[1].Type() == types.MapType:
		return 1 + sizeOf(args[0]) // it looks up one key
	}
	measure := sizeOf
	if readsDeeply(function) {
		measure = deepSizeOf
	}
	cost := 1 + sizeOf(result)
	for _, arg := range args {
		cost += measure(arg)
	}
	return cost
}

// readsDeeply reports whether a function also reads the lists and maps inside its arguments.
func readsDeeply(function string) bool {
	switch function {
	case operators.Equals, operators.NotEquals, operators.In, "merge", "deepMerge", "json.marshal", "format", "flatten",
		kroTimesFunction:
		return true
	}
	return isProduct(function)
}

// deepSizeOf is the size of a value and of all that it holds. It stops counting once the limit is passed.
func deepSizeOf(val ref.Val) uint64 {
	size := sizeOf(val)
	switch v := val.(type) {
	case *types.Optional:
		if v.HasValue() {
			return deepSizeOf(v.GetValue())
		}
	case traits.Iterable:
		entries, isMap := v.(traits.Mapper)
		for it := v.Iterator(); it.HasNext() == types.True && size <= limit.Cost; {
			item := it.Next()
			if isMap {
				item = entries.Get(item)
			}
			size += deepSizeOf(item)
		}
	}
	return size
}

// sizeOf is the cost of a text's length, or the number of entries in a list or a map.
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

// Weigh returns the cost of writing data out. A list that holds one large value a thousand times is cheap to make,
// since its items share the value, but not to write. Weigh stops counting once the limit is passed.
func Weigh(data any) uint64 {
	weight := uint64(1)
	switch v := data.(type) {
	case string:
		weight += uint64(len(v) / bytesPerCost)
	case value.Text:
		weight += uint64(len(v) + v.Size()/bytesPerCost) //nolint:gosec // a size is not negative
	case []any:
		for i := 0; i < len(v) && weight <= limit.Cost; i++ {
			weight += Weigh(v[i])
		}
	case map[string]any:
		for key, item := range v {
			weight += uint64(len(key)/bytesPerCost) + Weigh(item)
			if weight > limit.Cost {
				break
			}
		}
	}
	return weight
}
