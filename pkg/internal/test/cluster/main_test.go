//go:build cluster

package cluster

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

var (
	kubeconfig = flag.String("kubeconfig", "", "the kubeconfig of a disposable cluster")
	binary     = flag.String("score-krm", "", "the program to test")
	imageFile  = flag.String("write-image", "", "write the tests' images to this archive, and run no test")
	pgConfig   = flag.String("pg-config", "pg_config", "the pg_config of the PostgreSQL to put in an image")

	cnpgProgram = flag.String("cnpg-program", "", "CloudNativePG's manager, to put in an image")
	cnpgRelease = flag.String("cnpg-release", "", "the file of objects that installs CloudNativePG")
)

func TestMain(m *testing.M) {
	flag.Parse()
	var err error
	switch {
	case *imageFile != "":
		err = writeImages(*imageFile)
	case *kubeconfig == "" || *binary == "":
		err = errors.New("these tests change the cluster, so it must be named: run make e2e-cluster")
	default:
		if err = installOperatorKinds(); err == nil {
			os.Exit(m.Run())
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// run runs a program whose only kubeconfig is the one that was named. Its error has what the program printed.
func run(dir, input, program string, args ...string) (string, error) {
	cmd := exec.CommandContext(context.Background(), program, args...)
	var complaints strings.Builder
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "KUBECONFIG="+*kubeconfig)
	cmd.Stdin = strings.NewReader(input)
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s %s: %w\n%s", program, strings.Join(args, " "), err, &complaints)
	}
	return string(out), err
}

func kubectl(input string, args ...string) (string, error) {
	return run("", input, "kubectl", append([]string{"--kubeconfig=" + *kubeconfig}, args...)...)
}

const patience = 2 * time.Minute

// await calls attempt until it returns nil. It returns the last error if that takes too long.
func await(attempt func() error) error {
	deadline := time.Now().Add(patience)
	for {
		err := attempt()
		if err == nil || time.Now().After(deadline) {
			return err
		}
		time.Sleep(time.Second)
	}
}
