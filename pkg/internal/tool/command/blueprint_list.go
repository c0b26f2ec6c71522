package command

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/engine/catalog"
	"github.com/score-krm/score-krm/pkg/internal/tool/describe"
)

func (a *app) blueprintList() *cobra.Command {
	return &cobra.Command{
		Use:     "list [PATH...]",
		Short:   "List the built-in blueprints, and the blueprints and provisioners in the paths",
		Example: "  score-krm blueprint list platform",
		RunE: func(_ *cobra.Command, paths []string) error {
			blueprints, err := a.catalogOf(paths)
			if err != nil {
				return err
			}
			var table describe.Table
			table.Row("NAME\tPROVIDES\tFROM\tDESCRIPTION")
			for _, p := range blueprints.All() {
				b := p.Info()
				from := b.Pos.File
				if document.IsBuiltIn(from) {
					from = "built-in"
				}
				summary, _, _ := strings.Cut(b.Description, ". ")
				table.Row("%s\t%s\t%s\t%s", b.Name, b.Role(), from, strings.TrimSuffix(summary, "."))
			}
			a.show(faultsOf(blueprints.Provisioners()))
			return a.print(table.Bytes())
		},
	}
}

// faultsOf returns notes, since a provisioner's fault only fails a render that needs it.
func faultsOf(provisioners []catalog.Provisioner) diag.List {
	var log diaglog.Log
	for _, p := range provisioners {
		for _, fault := range diaglog.Problems(p.Fault()) {
			log.Notef(fault.Position, "%s", fault.Message).Hint(fault.Hint)
		}
	}
	return log.List()
}
