// Package command is the command line: one file a command. The process's
// arguments, variables and streams go no further than here.
package command

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/host/function"
	"github.com/score-krm/score-krm/pkg/internal/host/overlay"
	"github.com/score-krm/score-krm/pkg/internal/host/workspace"
	"github.com/score-krm/score-krm/pkg/internal/spec/apigroup"
)

// version is set by the linker in a release.
var version string

const (
	exitBadInput = 1
	exitBadUsage = 2
)

// app is one run of the program.
type app struct {
	in       io.Reader
	out, err io.Writer
	disk     workspace.Disk
}

// exit ends a command with a code of its own. Its error, if any, is still printed.
type exit struct {
	code int
	err  error
}

func (e exit) Error() string { return fmt.Sprint("exit ", e.code) }

func (e exit) Unwrap() error { return e.err }

// usageError is a mistake in the arguments that only the command can see.
func usageError(format string, args ...any) error {
	return exit{exitBadUsage, fmt.Errorf(format, args...)}
}

// Main runs the program, and returns its exit code.
func Main(args []string, in io.Reader, out, errOut io.Writer) int {
	a := &app{in: in, out: out, err: errOut}
	if in == nil {
		a.in = strings.NewReader("")
	}
	defer a.disk.Close()
	defer overlay.Release()
	if len(args) == 0 {
		args = []string{"score-krm"}
	}
	if strings.TrimSuffix(filepath.Base(args[0]), ".exe") == apigroup.GeneratorKind {
		return a.conclude(a.plugin(args[1:]))
	}
	root := a.root()
	root.SetArgs(append([]string{}, args[1:]...)) // never nil, or cobra would read os.Args
	// An error from before the command starts is a mistake in its arguments.
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := cmd.ValidateRequiredFlags()
		started = err == nil
		return err
	}
	cmd, err := root.ExecuteC()
	if err != nil && !started {
		err = exit{exitBadUsage, hints.Add(err, "see: "+cmd.CommandPath()+" --help")}
	}
	return a.conclude(err)
}

// conclude prints the error, if any, and returns the exit code.
func (a *app) conclude(err error) int {
	if err == nil {
		return 0
	}
	ending, hasCode := errors.AsType[exit](err)
	if !hasCode {
		ending = exit{exitBadInput, err}
	}
	if ending.err != nil {
		a.show(diaglog.Problems(ending.err))
	}
	return ending.code
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "score-krm",
		Short: "Render Score workloads as Kubernetes manifests",
		Long: "score-krm renders Score workloads as Kubernetes manifests, from files alone.\n\n" +
			"With no command it is a KRM function, and reads a ResourceList from standard input.",
		Example: "  score-krm init shop --name shop --image registry.example.com/shop:1.0\n" +
			"  score-krm build shop/overlays/prod",
		Version:       currentVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if isTerminal(a.in) {
				return cmd.Help()
			}
			warnings, err := function.Serve(a.in, a.out, a.disk.Open)
			a.show(warnings)
			return err
		},
	}
	root.SetIn(a.in)
	root.SetOut(a.out)
	root.SetErr(a.err)
	root.AddCommand(a.render(), a.build(), a.install(), a.initialize(), a.check(), a.describe(), a.diff(), a.status(),
		a.importFiles(), a.blueprint(), a.schema())
	return root
}

// plugin is how kustomize calls us: with the name of a file that holds the config.
func (a *app) plugin(args []string) error {
	if len(args) == 0 {
		return usageError("kustomize runs this plugin, with its config file as the argument")
	}
	config, err := os.ReadFile(args[0])
	if err != nil {
		return err
	}
	in := a.in
	if isTerminal(in) {
		in = strings.NewReader("")
	}
	warnings, err := function.ServePlugin(config, in, a.out, a.disk.Open)
	a.show(warnings)
	return err
}

func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "dev"
}
