package gate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/printable"
	"github.com/score-krm/score-krm/pkg/internal/host/overlay"
)

// Outcome is what checking one overlay, or one render of bare workloads, found.
type Outcome struct {
	Path     string    `json:"path"`
	OK       bool      `json:"ok"`
	Objects  int       `json:"objects"`
	Problems diag.List `json:"problems"`
	// Facts are nil if the build failed.
	Facts *Facts `json:"-"`
}

// Judge turns a build into an outcome. Unlike a build, it holds the pods to the default Pod Security Standard too.
func Judge(path string, build *overlay.Result, err error, strict bool) Outcome {
	var log diaglog.Log
	outcome := Outcome{Path: path}
	if err != nil {
		log.Add(diaglog.Problems(err))
	} else {
		outcome.Objects = len(build.Objects)
		outcome.Facts = factsOf(build)
		if build.At.File != "" {
			checkGeneratorRuns(path, build, &log)
		}
		for _, w := range build.Workloads() {
			noteIfUnofficial(w.Written, &log)
		}
		for _, problem := range build.Warnings {
			if slices.Contains(build.Breaches, problem) {
				problem.Severity = diag.Error
			}
			log.Add(diag.List{problem})
		}
	}
	outcome.Problems = append(diag.List{}, log.List()...) // never nil, so that JSON shows []
	if strict {
		outcome.Problems = diaglog.Strict(outcome.Problems)
	}
	outcome.OK = !diaglog.HasError(outcome.Problems)
	return outcome
}

// Problems returns those of all outcomes, each once: overlays share their bases.
func Problems(outcomes []Outcome) diag.List {
	var log diaglog.Log
	for _, outcome := range outcomes {
		log.Add(outcome.Problems)
	}
	return log.List()
}

// GitHub writes a problem as a workflow command, which shows it on its line in a pull request.
func GitHub(problem diag.Diagnostic) string {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	place := ""
	if problem.File != "" {
		file := strings.NewReplacer(":", "%3A", ",", "%2C").Replace(data.Replace(printable.Line(problem.File)))
		place = fmt.Sprintf(" file=%s,line=%d,col=%d", file, max(1, problem.Line), max(1, problem.Column))
	}
	message := strings.TrimSpace(problem.Message + "\n" + problem.Hint)
	level := string(problem.Severity)
	if problem.Severity == diag.Note {
		level = "notice"
	}
	return fmt.Sprintf("::%s%s::%s\n", level, place, data.Replace(printable.Lines(message)))
}
