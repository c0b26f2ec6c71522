package command

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/score-krm/score-krm/pkg/internal/host/overlay"
	"github.com/score-krm/score-krm/pkg/internal/tool/schemagen"
)

// The files for kustomize.
const (
	nameReferences = "name-references"
	openAPI        = "openapi"
)

func (a *app) schema() *cobra.Command {
	return &cobra.Command{
		Use:   "schema NAME [PATH...]",
		Short: "Print a JSON Schema, the Workload CRD, or a file for kustomize",
		Long: "Print one of:\n\n" +
			"  score, environment, blueprint, generator   a JSON Schema, for editors\n" +
			"  crd                                        the Workload CustomResourceDefinition\n" +
			"  name-references                            a file for kustomize's configurations\n" +
			"  openapi                                    a file for kustomize's openapi, so that patches merge\n\n" +
			"With paths, score and environment also know the resource types, classes, params and settings of the\n" +
			"built-in blueprints, and of the blueprints and Environments there. The last two know their kinds.",
		Example: "  score-krm schema score platform > .schemas/score.json\n" +
			"  score-krm schema name-references platform > name-references.yaml",
		ValidArgs: append(schemagen.Names(), "crd", nameReferences, openAPI),
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 && takesPaths(args[0]) {
				return nil
			}
			return cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs)(cmd, args)
		},
		RunE: func(_ *cobra.Command, args []string) error {
			switch args[0] {
			case "crd":
				return a.print(schemagen.WorkloadCRD().YAML())
			case nameReferences:
				blueprints, err := a.catalogOf(args[1:])
				if err != nil {
					return err
				}
				return a.print(blueprints.Kinds().Configurations())
			case openAPI:
				blueprints, err := a.catalogOf(args[1:])
				if err != nil {
					return err
				}
				var versions []string
				for _, p := range blueprints.All() {
					versions = append(versions, p.Info().APIVersions...)
				}
				return a.print(overlay.OpenAPI(blueprints.Kinds(), versions))
			default:
				return a.printSchema(args[0], args[1:])
			}
		},
	}
}

func takesPaths(schema string) bool {
	return schema == nameReferences || schema == openAPI || schemagen.KnowsPlatform(schema)
}

func (a *app) printSchema(name string, paths []string) error {
	if len(paths) == 0 {
		return a.print(schemagen.JSON(name))
	}
	platform, err := a.platformOf(paths)
	if err != nil {
		return err
	}
	here, err := os.Getwd()
	if err != nil {
		return err
	}
	// The schema is committed, so the paths that it records must hold on any machine.
	var portable []string
	for _, name := range paths {
		if relative, err := filepath.Rel(here, name); err == nil {
			name = relative
		}
		portable = append(portable, filepath.ToSlash(filepath.Clean(name)))
	}
	return a.print(platform.JSON(name, portable))
}

func (a *app) platformOf(paths []string) (*schemagen.Platform, error) {
	inputs, err := a.inputsOf(paths)
	if err != nil {
		return nil, err
	}
	return schemagen.ReadPlatform(inputs)
}
