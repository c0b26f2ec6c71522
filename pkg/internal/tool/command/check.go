package command

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/score-krm/score-krm/pkg/internal/base/printable"
	"github.com/score-krm/score-krm/pkg/internal/host/overlay"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/render/pipeline"
	"github.com/score-krm/score-krm/pkg/internal/tool/gate"
)

type checkFlags struct {
	renderFlags
	format string
	strict bool
}

func (a *app) check() *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Build every overlay below the paths, and show what GitOps would hide",
		Long: "Build every overlay below the paths that uses this generator, and verify the objects after patching.\n" +
			"It also finds a call that its target in another overlay does not admit, and unused Score files.\n" +
			"Notes, which fail nothing, name stale schemas and the files that other Score tools refuse.\n" +
			"Paths that have no such overlay are rendered together, once for each Environment that no other extends.",
		Example: "  score-krm check\n  score-krm check apps --strict --format github",
		RunE: func(_ *cobra.Command, paths []string) error {
			if _, err := flags.overrides(); err != nil {
				return err
			}
			paths = pathsOrHere(paths)
			overlays, bare, err := findOverlays(paths)
			if err != nil {
				return err
			}
			outcomes := a.checkOverlays(overlays, flags)
			outcomes = append(outcomes, a.checkBare(bare, flags)...)
			outcomes = gate.Together(outcomes, without(paths, bare), flags.strict)
			// These notes concern no one overlay. The first carries them, so that they add no verdict.
			outcomes[0].Problems = append(outcomes[0].Problems, gate.StaleSchemas(paths, a.platformOf)...)
			return a.printOutcomes(outcomes, flags.format)
		},
	}
	addFormat(cmd, &flags.format, "text", "json", "github")
	cmd.Flags().BoolVar(&flags.strict, "strict", false, "treat warnings as errors")
	cmd.Flags().StringVarP(&flags.config.Environment, "environment", "e", "",
		"for bare workloads: check this Environment alone")
	flags.addImage(cmd)
	flags.helm.add(cmd)
	return cmd
}

// findOverlays returns the overlays below the paths, and the paths that have none.
func findOverlays(paths []string) (overlays, bare []string, err error) {
	for _, name := range paths {
		var found []string
		if isFolder(name) {
			found, err = gate.Overlays(name)
			if err != nil {
				return nil, nil, err
			}
		}
		if len(found) == 0 {
			bare = append(bare, name)
		}
		overlays = append(overlays, found...)
	}
	slices.Sort(overlays)
	return slices.Compact(overlays), bare, nil
}

func without(all, others []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(name string) bool { return slices.Contains(others, name) })
}

func (a *app) checkOverlays(dirs []string, flags checkFlags) []gate.Outcome {
	progress := a.startProgress("checked", len(dirs))
	defer progress.end()
	var outcomes []gate.Outcome
	for _, dir := range dirs {
		build, err := a.buildOverlay(dir, flags.overrideFlags)
		outcomes = append(outcomes, gate.Judge(filepath.ToSlash(dir), build, err, flags.strict))
		progress.step()
	}
	return outcomes
}

// checkBare renders paths that have no overlay, once for each Environment.
func (a *app) checkBare(paths []string, flags checkFlags) (outcomes []gate.Outcome) {
	if len(paths) == 0 {
		return nil
	}
	label := strings.Join(paths, " ")
	job, err := a.job(paths, flags.renderFlags)
	if err != nil {
		return []gate.Outcome{gate.Judge(label, nil, err, false)}
	}
	job.Images.Unset = pipeline.Refuse
	names := []string{job.Environment.Name}
	inputs, _ := load.Load(job.Sources) // the render below reports the problems
	if leaves := gate.Leaves(inputs.Environments); job.Environment.Name == "" && len(leaves) > 0 {
		names = leaves
	}
	for _, name := range names {
		job.Environment.Name = name
		var build *overlay.Result
		rendered, err := pipeline.Run(*job)
		if err == nil {
			build = overlay.Bare(rendered)
		}
		title := label
		if name != "" {
			title += " in " + name
		}
		outcomes = append(outcomes, gate.Judge(title, build, err, flags.strict))
	}
	return outcomes
}

func (a *app) printOutcomes(outcomes []gate.Outcome, format string) error {
	var err error
	switch format {
	case "json":
		err = a.printJSON(outcomes)
	case "github":
		var commands []byte
		for _, problem := range gate.Problems(outcomes) {
			commands = append(commands, gate.GitHub(problem)...)
		}
		err = a.print(append(commands, a.verdicts(outcomes)...))
	default:
		a.show(gate.Problems(outcomes))
		err = a.print(a.verdicts(outcomes))
	}
	if err != nil {
		return err
	}
	if slices.ContainsFunc(outcomes, func(outcome gate.Outcome) bool { return !outcome.OK }) {
		return exit{code: exitBadInput}
	}
	return nil
}

// verdicts returns one line for each outcome.
func (a *app) verdicts(outcomes []gate.Outcome) []byte {
	var text []byte
	for _, outcome := range outcomes {
		path := printable.Line(outcome.Path)
		if outcome.OK {
			ok := paint(a.out, green, "ok")
			text = fmt.Appendf(text, "%s    %s (%d objects)\n", ok, path, outcome.Objects)
		} else {
			text = fmt.Appendf(text, "%s  %s\n", paint(a.out, red, "FAIL"), path)
		}
	}
	return text
}
