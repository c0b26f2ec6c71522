package command

import (
	"github.com/spf13/cobra"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/tool/publish"
)

func (a *app) blueprintPublish() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "publish FILE...",
		Short: "Print the CRD of each kro definition, or its API for kcp",
		Long: "Print what makes the kind of each kro or krop definition known to a server. Nothing is applied.\n\n" +
			"  crd   a CustomResourceDefinition\n" +
			"  kcp   an APIResourceSchema, and an APIExport that claims the types of the consumer's objects\n\n" +
			"A claim takes its identity hash from an APIBinding among the inputs, and its plural from a CRD.",
		Example: "  score-krm blueprint publish platform/database.yaml\n" +
			"  score-krm blueprint publish platform/database.yaml bindings.yaml --format kcp",
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, paths []string) error {
			job, err := a.job(paths, renderFlags{})
			if err != nil {
				return err
			}
			objects, problems := publish.Publish(job.Sources, format)
			if diaglog.HasError(problems) {
				return problems
			}
			a.show(problems)
			return a.print(manifest.StreamOf(objects...))
		},
	}
	addFormat(cmd, &format, publish.CRD, publish.KCP)
	return cmd
}
