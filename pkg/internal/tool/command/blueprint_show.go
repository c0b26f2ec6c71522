package command

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/engine/catalog"
	"github.com/score-krm/score-krm/pkg/internal/spec/environment"
)

func (a *app) blueprintShow() *cobra.Command {
	names := func() []string { return append(catalog.BuiltInNames(), environment.BuiltInNames()...) }
	return &cobra.Command{
		Use:     "show NAME",
		Short:   "Print a built-in blueprint, or the Environment fawkes or local, to start from",
		Example: "  score-krm blueprint show postgres > platform/postgres.yaml",
		Args:    cobra.ExactArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return names(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(_ *cobra.Command, args []string) error {
			text, found := catalog.Source(args[0])
			if !found {
				err := fmt.Errorf("there is no built-in blueprint %q", args[0])
				return hints.Add(err, hints.Suggest(args[0], names()))
			}
			return a.print(text)
		},
	}
}
