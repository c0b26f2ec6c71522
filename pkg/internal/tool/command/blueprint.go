package command

import (
	"github.com/spf13/cobra"
)

func (a *app) blueprint() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "blueprint",
		Short:   "List, show, test, publish and vendor blueprints",
		Example: "  score-krm blueprint list\n  score-krm blueprint show redis > platform/redis.yaml",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(a.blueprintList(), a.blueprintShow(), a.blueprintTest(), a.blueprintPublish(), a.blueprintVendor())
	return cmd
}
