// Package collector tunes Go's garbage collector for a process that renders once and ends.
// It is a package of its own so that it starts early: the other packages' start-up alone would cause a collection.
package collector

import (
	"os"
	"runtime"
	"runtime/debug"
)

// The first collection is put off until the heap is 48 MiB, which most renders never reach.
// After that it collects a little less often than Go would, since most of a large render stays in use.
func init() {
	const (
		untilFirstCollection = 1200
		afterwards           = 125
	)
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(untilFirstCollection)
	// Nothing refers to this array, so the first collection frees it and runs the cleanup.
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, afterwards)
}
