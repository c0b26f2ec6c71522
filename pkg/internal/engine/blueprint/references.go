package blueprint

import (
	"maps"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/engine/expr"
)

// templates returns the step's body, its merges, and the lists that it loops over.
func (s *step) templates() []*expr.Template {
	templates := append([]*expr.Template{s.body}, s.merges...)
	for _, l := range s.loops {
		templates = append(templates, l.items)
	}
	return templates
}

func (b *Blueprint) stepsNamedIn(templates []*expr.Template) []*step {
	var named []*step
	for _, reference := range referencesOf(templates) {
		if other := b.stepByID[reference.Path[0]]; other != nil && !slices.Contains(named, other) {
			named = append(named, other)
		}
	}
	return named
}

func referencesOf(templates []*expr.Template) []expr.Reference {
	var all []expr.Reference
	for _, template := range templates {
		references, _ := template.References() // Lint reports the faults
		all = append(all, references...)
	}
	return all
}

// workloadFields lists the fields of the variable workload that the steps and the lets name.
func (b *Blueprint) workloadFields() []string {
	templates := slices.Collect(maps.Values(b.lets))
	for _, s := range b.steps {
		templates = append(templates, s.templates()...)
		templates = append(templates, s.includeWhen...)
	}
	var fields []string
	for _, reference := range referencesOf(templates) {
		path := reference.Deep
		if path[0] != "workload" {
			continue
		}
		if len(path) == 1 { // it reads the whole variable
			fields = append(fields, "")
		} else {
			fields = append(fields, path[1])
		}
	}
	return fields
}
