package kcl

import "github.com/score-krm/score-krm/pkg/internal/base/limit"

const (
	// maxDepth bounds calls, expressions and values inside each other, taken together.
	maxDepth = 5_000
	// A step or a list's element costs 1. These are the prices of what takes more memory, or less.
	bytesPerStep = 8
	entryCost    = 4
	// batch is how much is spent before the shared meter is told, since it is slow to update from many runs.
	batch = 1024
)

// budget bounds the time and memory of one check or run.
type budget struct {
	// here is the place of the step in hand, for errors.
	here   place
	shared *limit.Meter

	most, spent, reported, depth int
}

// readingBudget is that of parsing or checking. No shared meter counts these, so it grows with the source.
func readingBudget(source string) budget {
	const least, perByte = 1_000, 50
	return budget{here: place{1, 1}, most: min(least+perByte*len(source), limit.Cost)}
}

func (b *budget) spend(amount int) {
	b.spent += min(amount, b.most+1)
	if b.spent > b.most {
		fail(b.here, "the program takes more than %d steps", b.most)
	}
	if b.spent-b.reported >= batch {
		b.tell()
	}
}

func (b *budget) spendBytes(count int) { b.spend(1 + count/bytesPerStep) }

func (b *budget) tell() {
	amount := b.spent - b.reported
	b.reported = b.spent
	if !b.shared.Spend(amount) {
		fail(b.here, "the blueprints of this render take more than %d steps together", b.shared.Size())
	}
}

// settle charges the shared meter for the rest of a run that may have failed.
func (b *budget) settle() { b.shared.Spend(min(b.spent, b.most) - b.reported) }

// enter begins a step that may hold others. leave ends it.
func (b *budget) enter() {
	b.spend(1)
	b.depth++
	if b.depth > maxDepth {
		fail(b.here, "calls, expressions or values are nested more than %d deep", maxDepth)
	}
}

func (b *budget) leave() { b.depth-- }
