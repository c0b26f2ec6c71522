package provider

import (
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/engine/expr"
)

// Budget counts the work of one run against the limit.
type Budget struct {
	spent uint64
	// Render counts that of all runs. It may be nil.
	Render *limit.Meter
}

// Spend charges for work done, and fails once the limit is passed.
func (b *Budget) Spend(cost uint64) error {
	b.spent += cost
	if !b.Render.Spend(int(min(cost, limit.Cost))) || b.spent > limit.Cost {
		return expr.ErrCostLimit
	}
	return nil
}
