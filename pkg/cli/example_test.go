package cli_test

import (
	"fmt"
	"os"
	"strings"

	"github.com/score-krm/score-krm/pkg/cli"
)

func ExampleMain() {
	workload := "{apiVersion: score.dev/v1b1, metadata: {name: web}, containers: {main: {image: nginx}}}"
	code := cli.Main([]string{"score-krm", "describe", "-", "--format", "mermaid"},
		cli.Streams{In: strings.NewReader(workload), Out: os.Stdout, Err: os.Stderr})
	fmt.Println("exit", code)
	// Output:
	// flowchart LR
	//   n1["web"]
	// exit 0
}
