package command

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/score-krm/score-krm/pkg/internal/host/outdir"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

func (a *app) render() *cobra.Command {
	var flags renderFlags
	var output string
	var scoreFiles []string
	cmd := &cobra.Command{
		Use:   "render [PATH...]",
		Short: "Print the objects of Score files, without kustomize",
		Long: "Print the objects of the Score files, Environments and Blueprints in the paths.\n" +
			"A path is a file, a folder, a glob, or - for standard input. The default is the working directory.",
		Example: "  score-krm render score.yaml --image registry.example.com/web:1.4\n" +
			"  score-krm render apps platform -e prod -o rendered/prod",
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(scoreFiles) > 0 {
				flags.fallback = "fawkes"
			}
			result, err := a.renderPaths(append(scoreFiles, paths...), flags)
			if err != nil {
				return err
			}
			a.show(result.Problems)
			if output != "" {
				return interruptible(cmd.Context(), func(ctx context.Context) error {
					return outdir.WriteRendered(ctx, output, result.Rendered())
				})
			}
			return manifest.WriteStream(a.out, result.Rendered())
		},
	}
	flags.add(cmd)
	flags.edits.add(cmd)
	cmd.Flags().BoolVar(&flags.config.Strict, "strict", false, "treat warnings as errors")
	cmd.Flags().StringVarP(&output, "output", "o", "",
		"write one file an object, and a kustomization.yaml, into this `folder`")
	cmd.Flags().StringArrayVar(&scoreFiles, "score", nil,
		"a Score `file`, as Fawkes's generator takes it: with no Environment among the inputs, fawkes applies")
	return cmd
}
