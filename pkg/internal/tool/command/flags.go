package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/host/overlay"
	"github.com/score-krm/score-krm/pkg/internal/render/pipeline"
)

// choice is a flag with a fixed set of values.
type choice struct {
	value   *string
	allowed []string
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c choice) Set(text string) error {
	if !slices.Contains(c.allowed, text) {
		return fmt.Errorf("it must be one of %s", strings.Join(c.allowed, ", "))
	}
	*c.value = text
	return nil
}

func addChoice(cmd *cobra.Command, value *string, name, usage string, allowed ...string) {
	cmd.Flags().Var(choice{value, allowed}, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp))
}

// addFormat adds --format, whose first choice is the default.
func addFormat(cmd *cobra.Command, value *string, formats ...string) {
	*value = formats[0]
	addChoice(cmd, value, "format", "how to print the result", formats...)
}

// overrideFlags win over the inputs, in render and in build.
type overrideFlags struct {
	images            []string
	namespace, domain string
	preview           bool
	helm              helmFlags
	// skipPolicies is no flag: the commands that only look at objects set it.
	skipPolicies bool
}

func (f *overrideFlags) add(cmd *cobra.Command) {
	f.addImage(cmd)
	cmd.Flags().StringVar(&f.namespace, "namespace", "", "put every workload in this namespace")
	cmd.Flags().StringVar(&f.domain, "domain", "", "use this domain instead of the Environment's")
	cmd.Flags().BoolVar(&f.preview, "preview", false,
		"move only the rendered workloads to the namespace and the domain; they still reach the others")
}

func (f *overrideFlags) addImage(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.images, "image", nil,
		"set an image, as `[WORKLOAD[/CONTAINER]=]REF`; may be repeated")
}

func (f *overrideFlags) overrides() (overlay.Overrides, error) {
	overrides := overlay.Overrides{
		Images:       map[string]*document.Node{},
		Helm:         f.helm.program(),
		Preview:      f.preview,
		SkipPolicies: f.skipPolicies,
	}
	for _, image := range f.images {
		key, reference, named := strings.Cut(image, "=")
		if !named {
			key = ""
			reference = image
		}
		if !shape.Conforms(reference, "image") || overrides.Images[key] != nil {
			return overrides, usageError("--image %s: give each workload or container one image reference", image)
		}
		overrides.Images[key] = document.Text(reference, diag.Position{})
	}
	var err error
	overrides.Namespace, err = flagValue("namespace", f.namespace, "label")
	if err != nil {
		return overrides, err
	}
	overrides.Domain, err = flagValue("domain", f.domain, "hostname")
	return overrides, err
}

// flagValue checks a flag's text against a format of package shape. It returns nil if the flag is not given.
func flagValue(name, text, format string) (*document.Node, error) {
	if text == "" {
		return nil, nil
	}
	if !shape.Conforms(text, format) {
		return nil, usageError("%q is not a valid %s", text, name)
	}
	return document.Text(text, diag.Position{}), nil
}

// renderFlags say what to render, for every command that takes Score files.
type renderFlags struct {
	overrideFlags
	config pipeline.Config
	edits  editFlags
	// fallback is the built-in Environment to use when the inputs have none.
	fallback string
}

func (f *renderFlags) add(cmd *cobra.Command) {
	f.overrideFlags.add(cmd)
	cmd.Flags().StringVarP(&f.config.Environment, "environment", "e", "",
		"the Environment's `name`, if the inputs have several")
	cmd.Flags().StringSliceVar(&f.config.Only, "only", nil, "these `workloads` alone; the others are context")
	addChoice(cmd, &f.config.Scope, "scope", "the workloads (default), the add-ons that run once, or both",
		pipeline.ScopeWorkloads, pipeline.ScopeEnvironment, pipeline.ScopeAll)
	addChoice(cmd, &f.config.Target, "target", "only the objects of this target",
		provider.ConsumerTarget, provider.ProviderTarget, provider.HostTarget)
}
