// Package collector tunes Go's garbage collector for a process that renders once and ends.
// It is a package of its own so that it starts early: the other packages' start-up alone would cause a collection.
package collector

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// firstCollectionAt is more memory than most renders ever use.
	firstCollectionAt = 56 << 20
	// laterPercent collects a little less often than Go would, since most of a large render stays in use.
	laterPercent = 125
)

func init() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		putOffFirstCollection()
	}
}

// putOffFirstCollection sets a size, not a high percentage. A busy process may be late to undo it,
// and a percentage would let the heap grow many times over meanwhile.
func putOffFirstCollection() {
	const off = -1
	debug.SetGCPercent(off)
	debug.SetMemoryLimit(firstCollectionAt)
	// Nothing refers to this array, so the first collection frees it and runs the cleanup.
	runtime.AddCleanup(new([64]byte), collectByGrowth, laterPercent)
}

func collectByGrowth(percent int) {
	debug.SetGCPercent(percent)
	debug.SetMemoryLimit(math.MaxInt64)
}
