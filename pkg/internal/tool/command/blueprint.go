package command

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/printable"
	"github.com/score-krm/score-krm/pkg/internal/engine/catalog"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/spec/environment"
	"github.com/score-krm/score-krm/pkg/internal/tool/describe"
	"github.com/score-krm/score-krm/pkg/internal/tool/golden"
	"github.com/score-krm/score-krm/pkg/internal/tool/vendoring"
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

// catalogOf returns the built-in blueprints, with those in the paths.
func (a *app) catalogOf(paths []string) (*catalog.Catalog, error) {
	if len(paths) == 0 {
		return catalog.New(nil)
	}
	var log diaglog.Log
	inputs, err := a.inputsOf(paths)
	log.Collect(err)
	blueprints, err := catalog.New(inputs.Blueprints)
	log.Collect(err)
	return blueprints.WithProvisioners(inputs.Provisioners), log.Err()
}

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

func (a *app) blueprintVendor() *cobra.Command {
	var update bool
	cmd := &cobra.Command{
		Use:   "vendor SOURCE DIR",
		Short: "Copy a shared platform into a folder, pinned by a lock file",
		Long: "Copy the Blueprints, KCL packages, kro definitions, provisioners, Environments, admission policies\n" +
			"and CRDs of a source into DIR, record their digests in " + load.LockName +
			", and say what was left out.\n" +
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
