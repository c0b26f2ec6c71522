package limit

import "sync/atomic"

// Budget bounds a whole render. The limits on one file or one expression would not do, since there can be
// thousands of each. It grows with the input, so a small input cannot spend what a large one may.
type Budget struct {
	// Cost counts the CEL cost of teams' own blueprints.
	Cost *Meter
	// Output counts the bytes of the objects, of what placeholders give, and of what each workload
	// copies from the Environment.
	Output *Meter
}

// What Output counts beside text, for the memory that it takes.
const (
	BytesPerObject   = 512
	BytesPerValue    = 64
	BytesPerInstance = 2048
)

// Allowance is a part of the budget: so much for each byte of input, between the least and the most.
type Allowance struct{ Least, PerByte, Most int64 }

// The allowances of a render. Values count with aliases expanded, and are spent before there is a Budget.
var (
	RenderValues = Allowance{Least: Values, PerByte: 1, Most: 5_000_000}
	RenderCost   = Allowance{Least: 4 * Cost, PerByte: 50, Most: 1000 * Cost}
	RenderOutput = Allowance{Least: 20 << 20, PerByte: 100, Most: 1 << 30}
)

// For returns the meter of an input of that many bytes.
func (a Allowance) For(inputBytes int64) *Meter {
	return NewMeter(min(max(a.Least, a.PerByte*inputBytes), a.Most))
}

// Meter counts what is spent. It is safe for concurrent use, and a nil Meter has no limit.
// Which spender passes the limit depends on timing, but whether it is passed does not.
type Meter struct {
	size  int64
	spent atomic.Int64
	// Larger gives the true size, where that is costly to find out. It is only asked once the first one is passed.
	Larger func() int64
}

// NewMeter returns a meter of which that much may be spent.
func NewMeter(size int64) *Meter { return &Meter{size: size} }

// Size is the most that may be spent.
func (m *Meter) Size() int64 {
	if m.Larger != nil {
		return m.Larger()
	}
	return m.size
}

// Spend reports whether the meter is still within its size.
func (m *Meter) Spend(amount int) bool {
	if m == nil {
		return true
	}
	spent := m.spent.Add(int64(amount))
	return spent <= m.size || spent <= m.Size()
}

// Spent is what has been counted so far.
func (m *Meter) Spent() int { return int(m.spent.Load()) }

// Exhausted reports whether more was spent than its size.
func (m *Meter) Exhausted() bool { return !m.Spend(0) }

// Copy returns a budget that starts with what has been spent so far, and then counts by itself.
func (b Budget) Copy() Budget { return Budget{Cost: b.Cost.copy(), Output: b.Output.copy()} }

func (m *Meter) copy() *Meter {
	if m == nil {
		return nil
	}
	copied := &Meter{size: m.size, Larger: m.Larger}
	copied.spent.Store(m.spent.Load())
	return copied
}
