// Command score-krm renders Score workloads as Kubernetes manifests: as a
// kustomize plugin, as a KRM function, or by itself.
package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/score-krm/score-krm/pkg/cli"
)

func main() {
	if os.Getenv("GOGC") == "" {
		tuneCollector()
	}
	os.Exit(cli.Main(os.Args, cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}

// tuneCollector puts off the first collection until the heap is 48 MiB, which most renders never reach.
// After that it collects a little less often than Go would, since most of a large render stays in use.
func tuneCollector() {
	const (
		untilFirstCollection = 1200
		afterwards           = 125
	)
	debug.SetGCPercent(untilFirstCollection)
	// Nothing refers to this array, so the first collection frees it and runs the cleanup.
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, afterwards)
}
