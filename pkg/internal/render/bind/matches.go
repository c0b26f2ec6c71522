package bind

import (
	"fmt"
	"maps"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
)

// CheckMatches warns of a rule whose match fits no workload among the inputs, but nearly fits one.
// An Environment serves many apps, so a match that fits nothing at all is no fault.
func (e *Environment) CheckMatches(workloads []Workload) diag.List {
	if len(e.Overrides)+len(e.Bindings)+len(e.Profiles) == 0 {
		return nil
	}
	known := namesAmong(workloads)
	var log diaglog.Log
	var rules []*document.Node
	for _, list := range []string{"overrides", "bindings", "profiles"} {
		rules = append(rules, e.Node.Get(list).Elements()...)
	}
	for _, rule := range rules {
		match := rule.Get("match")
		check := func(field, text string, at diag.Position) {
			if meant := known.meant(field, text); meant != "" {
				log.Warnf(at, "this matches no workload, but %q nearly does", text).
					Hint(fmt.Sprintf("did you mean %q?", meant))
			}
		}
		check("name", match.Lookup("name"), match.Locate("name"))
		check("name", match.Lookup("workload"), match.Locate("workload"))
		check("namespace", match.Lookup("namespace"), match.Locate("namespace"))
		check("team", match.Lookup("team"), match.Locate("team"))
		for _, label := range match.Get("labels").Entries() {
			check("labels", label.Key, label.Pos)
			check("label "+label.Key, label.Value.Text, label.Value.Pos)
		}
		for _, expression := range match.Get("matchExpressions").Elements() {
			check("labels", expression.Lookup("key"), expression.Locate("key"))
		}
	}
	e.checkIDs(workloads, known, &log)
	return log.List()
}

// names has the values that the workloads have for each field of a match.
type names map[string]map[string]bool

func (n names) add(field, text string) {
	if n[field] == nil {
		n[field] = map[string]bool{}
	}
	n[field][text] = true
}

func namesAmong(workloads []Workload) names {
	known := names{}
	for _, w := range workloads {
		known.add("name", w.Name)
		known.add("namespace", w.Namespace)
		known.add("team", w.Options.Team)
		for key, text := range w.Labels {
			known.add("labels", key)
			known.add("label "+key, text)
		}
		for _, resource := range w.Score.Resources {
			known.add("id "+resource.Type, resource.ID)
		}
	}
	return known
}

// meant returns the value of which text is a misspelling, or "" if there is none or a workload has text itself.
func (n names) meant(field, text string) string {
	if text == "" || n[field][text] {
		return ""
	}
	return hints.Misspelt(text, maps.Keys(n[field]))
}

// checkIDs warns of a shared resource that misses its binding by a letter, and so is made anew.
func (e *Environment) checkIDs(workloads []Workload, known names, log *diaglog.Log) {
	fallenBack := names{}
	for _, w := range workloads {
		for key, resource := range w.Score.Resources {
			if binding := w.Choices[key].Binding; resource.ID != "" && (binding == nil || binding.Match.ID == "") {
				fallenBack.add(resource.Type, resource.ID)
			}
		}
	}
	for _, binding := range e.Bindings {
		match := binding.Match
		if id := fallenBack.meant(match.Type, match.ID); id != "" && !known["id "+match.Type][match.ID] {
			log.Warnf(binding.Node.Locate("match", "id"),
				"this binds the id %q, so the %s %q falls back to a new one", match.ID, match.Type, id).
				Hint(fmt.Sprintf("did you mean %q? If not, give that id a binding of its own", id))
		}
	}
}
