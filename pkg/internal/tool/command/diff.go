package command

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/tool/diff"
)

// The exit codes of diff.
const (
	exitChanged   = 1
	exitTrouble   = 2
	exitDangerous = 3
)

// comparison is what diff has found. Unless it is of a fleet, it has one overlay and shows each field of that.
type comparison struct {
	overlays []diff.Overlay
	isFleet  bool
}

func (a *app) diff() *cobra.Command {
	var flags renderFlags
	var format, ref string
	cmd := &cobra.Command{
		Use:   "diff OLD NEW | --ref GITREF [PATH...]",
		Short: "Show what changes between two renders, and what is dangerous",
		Long: "Compare two overlays or rendered files, or every overlay below the paths at two commits.\n" +
			"Of many overlays it shows the dangers first, then equal changes as one, and then whose pods restart.\n\n" +
			"It exits with 0 for no change, 1 for changes, 3 for dangerous ones, and 2 for trouble.",
		Example: "  score-krm diff overlays/staging overlays/prod\n" +
			"  score-krm diff --ref origin/main --format markdown\n  score-krm diff --ref v1.2..v1.3 overlays/prod",
		Args: func(cmd *cobra.Command, args []string) error {
			if ref != "" {
				return nil
			}
			return cobra.ExactArgs(2)(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			var found comparison
			var err error
			if ref == "" {
				found, err = a.comparePaths(args[0], args[1], flags)
			} else {
				err = interruptible(cmd.Context(), func(ctx context.Context) (err error) {
					found, err = a.compareCommits(ctx, ref, args, flags)
					return cmp.Or(ctx.Err(), err)
				})
			}
			if errors.Is(err, errInterrupted) {
				return err
			}
			if err != nil {
				return exit{exitTrouble, diaglog.Problems(err)}
			}
			return a.report(found, format)
		},
	}
	flags.add(cmd)
	flags.helm.add(cmd)
	addFormat(cmd, &format, "text", "markdown", "json")
	cmd.Flags().StringVar(&ref, "ref", "",
		"compare the paths at this `commit` with the working tree, or at the two commits of A..B")
	return cmd
}

// report prints a comparison, and returns its exit code.
func (a *app) report(found comparison, format string) error {
	fleet := diff.NewFleet(found.overlays)
	var problems diaglog.Log // overlays that share a base have its problems in common
	for _, overlay := range fleet.Failed() {
		problems.Add(overlay.Problems)
	}
	a.show(problems.List())
	var shown printer = fleet
	if !found.isFleet {
		changes := found.overlays[0].Changes
		// Where the fields would not fit in a comment, the fleet's shorter form is shown.
		if format != "markdown" || len(changes.Markdown()) <= diff.CommentLimit {
			shown = changes
		}
	}
	err := a.printAs(shown, format)
	switch {
	case err != nil || len(fleet.Failed()) > 0:
		return exit{exitTrouble, err}
	case len(fleet.Dangers) > 0:
		return exit{code: exitDangerous}
	case len(fleet.Groups) > 0:
		return exit{code: exitChanged}
	}
	return nil
}

// printer is the changes of one overlay, or of a fleet.
type printer interface {
	Text(alarm func(string) string) []byte
	Markdown() []byte
}

func (a *app) printAs(shown printer, format string) error {
	switch format {
	case "json":
		return a.printJSON(shown)
	case "markdown":
		return a.print(shown.Markdown())
	default:
		return a.print(shown.Text(func(label string) string { return paint(a.out, red, label) }))
	}
}
