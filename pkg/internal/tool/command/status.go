package command

import (
	"bytes"
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/tool/status"
)

func (a *app) status() *cobra.Command {
	var flags renderFlags
	var format string
	var source liveSource
	var wait time.Duration
	cmd := &cobra.Command{
		Use:   "status [PATH...]",
		Short: "Show the live state of workloads, in Score's terms",
		Long: "Read the live objects through kubectl, and report each workload's conditions, " +
			"endpoint and resources.\n" +
			"A path is an overlay, or what render takes. No Secret is ever read.",
		Example: "  score-krm status overlays/prod --context prod\n" +
			"  score-krm status overlays/prod --live objects.yaml --format yaml",
		RunE: func(cmd *cobra.Command, paths []string) error {
			builds, err := a.load(paths, flags)
			if err != nil && len(builds) > 0 && len(builds[0].Workloads()) > 0 {
				failed := status.OfFailure(builds[0], diaglog.Problems(err))
				return errors.Join(err, a.printStatus([]status.Report{failed}, format))
			}
			if err != nil {
				return err
			}
			observe := func(ctx context.Context) ([]status.Report, error) { return source.observe(ctx, builds) }
			var reports []status.Report
			if cmd.Flags().Changed("wait") {
				reports, err = a.waitFor(cmd.Context(), wait, observe)
			} else {
				reports, err = observe(cmd.Context())
			}
			if reports == nil {
				return err
			}
			return errors.Join(err, a.printStatus(reports, format))
		},
	}
	flags.add(cmd)
	flags.helm.add(cmd)
	addFormat(cmd, &format, "text", "json", "yaml")
	cmd.Flags().StringVar(&source.file, "live", "", "read the live objects from this `file`, and run no kubectl")
	cmd.Flags().StringVar(&source.kubeconfig, "kubeconfig", "", "the `file` to pass to kubectl")
	cmd.Flags().StringVar(&source.kubeContext, "context", "", "the context to pass to kubectl")
	cmd.Flags().DurationVar(&wait, "wait", 0,
		"wait this `long`, as in 10m, for all to be ready; exit with 1 on a failure or a time-out")
	return cmd
}

func (a *app) printStatus(reports []status.Report, format string) error {
	var objects []manifest.Object
	var texts [][]byte
	for _, report := range reports {
		objects = append(objects, report.Objects()...)
		texts = append(texts, report.Text())
	}
	switch format {
	case "json":
		return a.printJSON(reports)
	case "yaml":
		return a.print(manifest.StreamOf(objects...))
	default:
		return a.print(bytes.Join(texts, []byte("\n")))
	}
}
