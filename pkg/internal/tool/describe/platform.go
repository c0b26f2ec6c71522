package describe

import (
	"fmt"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
)

// Capability is what serves one capability of a Platform, in one of its environments.
type Capability struct {
	Name        string `json:"name"`
	Platform    string `json:"platform"`
	Environment string `json:"environment,omitempty"`
	Blueprint   string `json:"blueprint"`
	// Binding won, with Precedence, at Source. Losers map the capability too.
	Binding    string   `json:"binding"`
	Precedence int      `json:"precedence"`
	Source     string   `json:"source"`
	Losers     []Loser  `json:"losers,omitempty"`
	Requires   []string `json:"requires,omitempty"`
	// Fields are the status fields that later capabilities see.
	Fields  map[string]string `json:"fields,omitempty"`
	Objects []string          `json:"objects"`
}

// Loser is a binding that does not serve a capability, and why.
type Loser struct {
	Binding string `json:"binding"`
	Source  string `json:"source"`
	Reason  string `json:"reason"`
}

func (v *View) describeCapability(c model.Capability) Capability {
	info := c.Use.Provider.Info()
	described := Capability{
		Name:        c.Choice.Capability,
		Platform:    c.Site.Platform.Name,
		Environment: c.Site.Environment.Name,
		Blueprint:   fmt.Sprintf("%s (%s)", info.Name, info.Pos.File),
		Binding:     c.Choice.Binding.Name,
		Precedence:  c.Choice.Binding.Spec.Precedence,
		Source:      line(c.Choice.Pos),
		Requires:    info.Requires,
		Fields:      map[string]string{},
		Objects:     names(v.Final(c.Part)),
	}
	for _, loser := range c.Choice.Losers {
		described.Losers = append(described.Losers, Loser{loser.Binding.Name, line(loser.Binding.Pos), loser.Reason})
	}
	started := c.Use.Start()
	if included, _ := started.Included(); !included {
		return described
	}
	for name, data := range started.Status(c.Use.Cluster) {
		described.Fields[name] = show(data)
	}
	return described
}

func (c Capability) addTo(t *Table) {
	t.Row("capability %s of %s", c.Name, strings.TrimSuffix(c.Platform+" in "+c.Environment, " in "))
	t.Row("  blueprint\t%s", c.Blueprint)
	why := "no other maps it"
	if len(c.Losers) > 0 {
		why = fmt.Sprintf("it applies, with the precedence %d", c.Precedence)
	}
	t.Row("  binding\t%s (%s): %s", c.Binding, c.Source, why)
	for _, loser := range c.Losers {
		t.Row("  not\t%s (%s): %s", loser.Binding, loser.Source, loser.Reason)
	}
	if len(c.Requires) > 0 {
		t.Row("  requires\t%s", strings.Join(c.Requires, ", "))
	}
	t.Row("  objects\t%s", strings.Join(c.Objects, ", "))
	if len(c.Fields) > 0 {
		t.Row("  status fields")
	}
	for _, name := range manifest.Keys(c.Fields) {
		t.Row("    %s\t%s", name, oneLine(c.Fields[name]))
	}
	t.Row("")
}
