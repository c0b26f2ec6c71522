// Command score-krm renders Score workloads as Kubernetes manifests: as a
// kustomize plugin, as a KRM function, or by itself.
package main

import (
	"os"

	_ "github.com/score-krm/score-krm/fn/score-krm/internal/collector" // tunes it before other packages start
	"github.com/score-krm/score-krm/pkg/cli"
)

func main() {
	os.Exit(cli.Main(os.Args, cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}
