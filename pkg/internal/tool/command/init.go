package command

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"sigs.k8s.io/kustomize/api/konfig"

	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/host/outdir"
	"github.com/score-krm/score-krm/pkg/internal/host/workspace"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/tool/scaffold"
)

func (a *app) initialize() *cobra.Command {
	var service scaffold.Service
	var template string
	var settings []string
	cmd := &cobra.Command{
		Use:   "init [DIR] --name NAME --image REF",
		Short: "Scaffold a service, with overlays for local, dev, staging and prod",
		Long: "Write a Score file, four overlays with their Environments, and an Argo CD ApplicationSet into DIR,\n" +
			"which is the working directory by default. If any of the files exists, nothing is written.",
		Example: "  score-krm init shop --name shop --image registry.example.com/shop:1.0 --with postgres,redis\n" +
			"  score-krm init shop --name shop --template ../golden-path --set owner=payments",
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			dir := dirArgument(args)
			if err := checkService(service, template, settings); err != nil {
				return err
			}
			if template != "" {
				values := templateValues(service, settings)
				files, err := scaffold.Fill(os.DirFS(template), filepath.ToSlash(template), values)
				if err != nil {
					return err
				}
				return a.create(dir, files)
			}
			service.Path = workspace.PathInRepository(dir)
			service.Repository = cmp.Or(service.Repository, "https://git.example.com/"+service.Name+".git")
			files, err := service.Files()
			if err != nil {
				return exit{exitBadUsage, err}
			}
			return a.create(dir, files)
		},
	}
	cmd.Flags().StringVar(&service.Name, "name", "", "the workload's name")
	cmd.Flags().StringVar(&service.Image, "image", "", "its image `reference`")
	cmd.Flags().IntVar(&service.Port, "port", 8080, "the port that it listens on")
	cmd.Flags().StringSliceVar(&service.With, "with", nil,
		"resource `types` to add: "+strings.Join(scaffold.Types(), ", "))
	cmd.Flags().StringVar(&service.Repository, "repo", "", "the Git `URL` for the ApplicationSet")
	cmd.Flags().StringVar(&template, "template", "", "fill in this skeleton `folder` instead of the built-in one")
	cmd.Flags().StringArrayVar(&settings, "set", nil,
		"a value for the template's ${{ values.KEY }}, as `KEY=VALUE`; may be repeated")
	_ = cmd.MarkFlagRequired("name")
	_ = cmd.RegisterFlagCompletionFunc("with",
		cobra.FixedCompletions(scaffold.Types(), cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func checkService(service scaffold.Service, template string, settings []string) error {
	const longestName = manifest.LabelLimit - len("-staging") // it starts the namespaces' names
	for _, setting := range settings {
		if !strings.Contains(setting, "=") {
			return usageError("--set %s: write it as KEY=VALUE", setting)
		}
	}
	switch {
	case !shape.Conforms(service.Name, "name") || len(service.Name) > longestName:
		return usageError("--name must be 2 to %d lower-case letters, digits and dashes", longestName)
	case (template == "" || service.Image != "") && !shape.Conforms(service.Image, "image"):
		return usageError("--image needs an image reference, such as registry.example.com/%s:1.0", service.Name)
	case service.Port < 1 || service.Port > 65535:
		return usageError("--port must be from 1 to 65535")
	case template == "" && settings != nil:
		return usageError("--set needs --template")
	case template != "" && service.With != nil:
		return usageError("--with is for the built-in skeleton; give a template its values with --set")
	}
	return nil
}

func templateValues(service scaffold.Service, settings []string) map[string]string {
	values := map[string]string{
		"name":  service.Name,
		"image": service.Image,
		"port":  strconv.Itoa(service.Port),
		"repo":  service.Repository,
	}
	maps.DeleteFunc(values, func(_, text string) bool { return text == "" })
	for _, setting := range settings {
		key, text, _ := strings.Cut(setting, "=")
		values[key] = text
	}
	return values
}

// create writes new files, or none at all if one of them exists.
func (a *app) create(dir string, files scaffold.Files) error {
	change := outdir.Change{Files: map[string]outdir.File{}}
	for name, data := range files.Content {
		change.Files[name] = outdir.File{
			Data:       data,
			Executable: slices.Contains(files.Executable, name),
			Index:      slices.Contains(konfig.RecognizedKustomizationFileNames(), path.Base(name)),
		}
	}
	err := interruptible(context.Background(), func(ctx context.Context) error {
		return outdir.Write(ctx, dir, change)
	})
	if err != nil {
		return err
	}
	for _, name := range manifest.Keys(files.Content) {
		a.say("created %s", filepath.Join(dir, name))
	}
	return nil
}
