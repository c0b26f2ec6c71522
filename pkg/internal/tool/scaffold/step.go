package scaffold

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
)

const (
	templateFile   = "template.yaml"
	skeletonFolder = "skeleton"
)

// fetchStep is what a Backstage template says about how its skeleton is filled in.
type fetchStep struct {
	// copied matches the files whose content stays as it is, and copiedWithName those whose name does too.
	copied, copiedWithName globs
	// extension, if it is set, marks the only files whose content is filled in. They lose it.
	extension               string
	trimBlocks, stripBlocks bool
}

// isBackstageTemplate reports whether a folder is a whole template, which has its skeleton inside it.
func isBackstageTemplate(folder fs.FS) bool {
	if _, err := fs.Stat(folder, templateFile); err != nil {
		return false
	}
	info, err := fs.Stat(folder, skeletonFolder)
	return err == nil && info.IsDir()
}

// readFetchStep reads the step of a template that fetches its skeleton. With no such step, all is filled in.
func readFetchStep(folder fs.FS, shownAs string, log *diaglog.Log) fetchStep {
	// The file only refines how the skeleton is read, so one that cannot be parsed stops nothing.
	text, _ := fs.ReadFile(folder, templateFile)
	roots, _ := document.Parse(path.Join(shownAs, templateFile), text)
	for _, root := range roots {
		for _, step := range root.Get("spec", "steps").Elements() {
			if step.Lookup("action") == "fetch:template" && path.Clean(step.Lookup("input", "url")) == skeletonFolder {
				return fetchStepOf(step.Get("input"), log)
			}
		}
	}
	return fetchStep{}
}

func fetchStepOf(input *document.Node, log *diaglog.Log) fetchStep {
	isOn := func(key string) bool {
		on, _ := shape.ParseBool(input.Lookup(key))
		return on
	}
	if isOn("cookiecutterCompat") {
		log.Errorf(input.Locate("cookiecutterCompat"), "cookiecutterCompat is not supported")
	}
	step := fetchStep{
		copied:         readGlobs(input.Get("copyWithoutTemplating"), log),
		copiedWithName: readGlobs(input.Get("copyWithoutRender"), log),
		trimBlocks:     isOn("trimBlocks"),
		stripBlocks:    isOn("lstripBlocks"),
	}
	switch extension := input.Lookup("templateFileExtension"); strings.ToLower(extension) {
	case "", "false":
	case "true":
		step.extension = ".njk"
	default:
		step.extension = "." + strings.TrimPrefix(extension, ".")
	}
	return step
}

// globs match paths. One with no wildcard also matches all that is below a folder of that name.
type globs []*regexp.Regexp

func (g globs) match(name string) bool {
	return slices.ContainsFunc(g, func(glob *regexp.Regexp) bool { return glob.MatchString(name) })
}

func readGlobs(list *document.Node, log *diaglog.Log) globs {
	toRegexp := strings.NewReplacer(`\*\*/`, `(.*/)?`, `/\*\*`, `/.*`, `\*`, `[^/]*`, `\?`, `[^/]`)
	var read globs
	for _, item := range list.Elements() {
		glob := path.Clean(item.Lookup())
		if strings.ContainsAny(glob, `![]{}()\`) {
			log.Errorf(item.Pos, "the pattern %q is not supported", glob).Hint("use only *, ** and ?")
			continue
		}
		source := toRegexp.Replace(regexp.QuoteMeta(glob))
		if !strings.ContainsAny(glob, "*?") {
			source += "(/.*)?"
		}
		read = append(read, regexp.MustCompile("^"+source+"$"))
	}
	return read
}
