package command

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/score-krm/score-krm/pkg/internal/base/printable"
	"github.com/score-krm/score-krm/pkg/internal/tool/golden"
)

func (a *app) blueprintTest() *cobra.Command {
	var update bool
	cmd := &cobra.Command{
		Use:   "test DIR",
		Short: "Render test cases, and compare them with what they expect",
		Long: "Each folder in DIR/testdata is a case, whose inputs are its own files and those of DIR. " +
			"Without testdata,\n" +
			"each folder in DIR is a case by itself. A case expects the objects in expected.yaml and the messages\n" +
			"in expected.txt. A ScoreGenerator in generator.yaml sets the environment, the scope and so on.",
		Example: "  score-krm blueprint test platform\n  score-krm blueprint test platform --update",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return interruptible(cmd.Context(), func(ctx context.Context) error {
				return a.runCases(ctx, args[0], update)
			})
		},
	}
	cmd.Flags().BoolVar(&update, "update", false, "write what each case gives as what it expects")
	return cmd
}

func (a *app) runCases(ctx context.Context, dir string, update bool) error {
	cases, err := golden.Find(dir)
	if err != nil {
		return err
	}
	var text []byte
	var failure error
	for _, c := range cases {
		if update {
			err = c.Update(ctx, &a.disk)
		} else {
			err = c.Compare(&a.disk)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		verdict := paint(a.out, green, "ok  ")
		if err != nil {
			verdict = paint(a.out, red, "FAIL")
			failure = exit{code: exitBadInput}
			a.tell(printable.Lines(err.Error()))
		}
		text = fmt.Appendf(text, "%s  %s\n", verdict, printable.Line(filepath.ToSlash(c.Dir)))
	}
	if err := a.print(text); err != nil {
		return err
	}
	return failure
}
