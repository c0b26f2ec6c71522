package command

import (
	"context"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/tool/vendoring"
)

func (a *app) blueprintVendor() *cobra.Command {
	var update bool
	cmd := &cobra.Command{
		Use:   "vendor SOURCE DIR",
		Short: "Copy a shared platform into a folder, pinned by a lock file",
		Long: "Copy the Blueprints, KCL packages, kro definitions, provisioners, Environments, admission policies\n" +
			"and CRDs of a source into DIR, record their digests in " + load.LockName + ", " +
			"and say what was left out.\n" +
			"If the source has Platspec's BlueprintBindings, fetch what they name from its BlueprintRegistries.\n" +
			"Run again, it restores exactly what the lock records. A source is one of:\n\n" +
			"  https://HOST/REPO.git//FOLDER?ref=REF   Git; also git@HOST:REPO, or any URL after git::\n" +
			"  oci://HOST/REPO:TAG                     an OCI artifact\n" +
			"  https://HOST/FILE                       a YAML file, or a tar.gz or zip archive\n" +
			"  s3://BUCKET/KEY?region=REGION           the same in S3; the region may be left out\n" +
			"  FOLDER or FILE\n\n" +
			"A Git source's query takes ref or version, submodules=true, and timeout=90s. It ignores depth.",
		Example: "  score-krm blueprint vendor " +
			"'https://git.example.com/platform.git//blueprints?ref=v1.2.0' platform/vendor\n" +
			"  score-krm blueprint vendor platform platform/vendor",
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			source := args[0]
			dir := args[1]
			var result vendoring.Result
			err := interruptible(cmd.Context(), func(ctx context.Context) (err error) {
				result, err = vendoring.Vendor(ctx, source, dir, update)
				return err
			})
			if err != nil {
				return err
			}
			for _, name := range manifest.Keys(result.Spec.Files) {
				a.say("vendored %s", filepath.Join(dir, name))
			}
			if len(result.Spec.Files) == 0 {
				a.say("vendored nothing")
			}
			a.sayLeftOut(result.LeftOut)
			return nil
		},
	}
	cmd.Flags().BoolVar(&update, "update", false, "take what the source has now, and move the lock")
	return cmd
}

func (a *app) sayLeftOut(files []vendoring.LeftOut) {
	const most = 50 // a source may be a whole repository
	for _, file := range files[:min(most, len(files))] {
		a.say("left out %s: %s", file.Name, file.Reason)
	}
	if len(files) > most {
		a.say("left out %d more files", len(files)-most)
	}
}
