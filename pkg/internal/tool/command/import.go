package command

import (
	"cmp"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/printable"
	"github.com/score-krm/score-krm/pkg/internal/tool/importer"
	"github.com/score-krm/score-krm/pkg/internal/tool/scaffold"
)

func (a *app) importFiles() *cobra.Command {
	var output, environment string
	cmd := &cobra.Command{
		Use:   "import FILE...",
		Short: "Turn an app's manifests, or a Fawkes file, into standard Score",
		Long: "Write a folder that builds: standard Score for each Deployment, StatefulSet, Job, CronJob or\n" +
			"Fawkes file, an Environment for what they share, and any other objects as they are. It ends with a\n" +
			"report of what stayed raw and what will change. The file - is standard input.\n" +
			"score-orchestrator's OrchestratorConfig, bare or in its ConfigMap, becomes an Environment and its\n" +
			"profiles, in the folder platform. No file is overwritten.",
		Example: "  score-krm import deployment.yaml service.yaml ingress.yaml -o web\n" +
			"  helm template shop ./chart | score-krm import - -o shop\n" +
			"  score-krm import score.yaml -e prod -o standard\n" +
			"  score-krm import orchestrator-config.yaml -e prod",
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, names []string) error {
			var log diaglog.Log
			var documents []*document.Node
			for _, name := range names {
				name, text, err := a.readManifests(name)
				if err != nil {
					return err
				}
				parsed, err := document.Parse(name, text)
				log.Collect(err)
				documents = append(documents, parsed...)
			}
			if log.Failed() {
				return log.Err()
			}
			imported := importer.Import(documents, environment, &log)
			if log.Failed() {
				return log.Err()
			}
			a.show(log.List())
			if err := a.create(cmp.Or(output, imported.Name), scaffold.Files{Content: imported.Files}); err != nil {
				return err
			}
			return a.print([]byte(printable.Lines(imported.Report.String())))
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `folder` to write (default: the workload's name)")
	cmd.Flags().StringVarP(&environment, "environment", "e", "dev", "the `name` of the Environment to write")
	return cmd
}

// readManifests reads a file, or standard input for -. It also returns what messages call it.
func (a *app) readManifests(argument string) (name string, text []byte, err error) {
	if argument == "-" {
		text, err = io.ReadAll(a.in)
		return "stdin", text, err
	}
	text, err = os.ReadFile(argument)
	return argument, text, err
}
