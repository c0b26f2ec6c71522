package gate

import (
	"slices"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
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
