package describe

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// Text is the description for people.
func (d Description) Text() []byte {
	var t Table
	for _, w := range d.Workloads {
		t.Row("%s in %s (%s)", manifest.Qualified(w.Namespace, w.Name), w.Environment, w.Source)
		t.Row("  profile\t%s", w.Profile)
		if w.Endpoint != "" {
			t.Row("  endpoint\t%s", w.Endpoint)
		}
		t.Row("  selector\t%s", w.Selector)
		t.Row("  objects\t%s", strings.Join(w.Objects, ", "))
		addStored(&t, "  ", w.Data)
		for _, r := range w.Resources {
			r.addTo(&t)
		}
		addDecided(&t, "options", w.Options)
		addDecided(&t, "variables", w.Variables)
		t.Row("")
	}
	for _, other := range d.Others {
		t.Row("%s (%s)\n  objects\t%s", other.Name, other.Source, strings.Join(other.Objects, ", "))
		addStored(&t, "  ", other.Data)
		t.Row("")
	}
	for _, capability := range d.Capabilities {
		capability.addTo(&t)
	}
	return bytes.TrimSuffix(t.Bytes(), []byte("\n"))
}

func (r Resource) addTo(t *Table) {
	how := "by " + r.Blueprint
	if r.Binding != "" {
		how += " (" + r.Binding + ")"
	}
	t.Row("  resource %s: %s, %s", r.Key, strings.TrimSpace(r.Type+" "+r.ID), how)
	for _, name := range manifest.Keys(r.Outputs) {
		t.Row("    %s\t%s", name, oneLine(r.Outputs[name]))
	}
	if len(r.Objects) > 0 {
		t.Row("    objects\t%s", strings.Join(r.Objects, ", "))
	}
	addStored(t, "    ", r.Data)
}

func addDecided(t *Table, title string, all []Decided) {
	if len(all) > 0 {
		t.Row("  %s", title)
	}
	for _, decided := range all {
		t.Row("    %s\t%s\t%s", decided.Name, oneLine(decided.Value), decided.Source)
	}
}

func oneLine(text string) string {
	if text == "" || strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}
