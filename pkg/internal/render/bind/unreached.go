package bind

import (
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/engine/catalog"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// NoteUnreachedSettings finds a setting beyond a built-in's core, such as postgres's backup, where related blueprints
// serve all the resources that it seems to be for. Their data would otherwise pass for backed up.
func (e *Environment) NoteUnreachedSettings(workloads []Workload) diag.List {
	var log diaglog.Log
	for _, written := range e.Node.Get("settings").Entries() {
		core := e.Catalog.CoreFor(written.Key, catalog.Written{})
		if core == nil {
			continue
		}
		for _, setting := range written.Value.Entries() {
			if slices.Contains(core.Info().Settings.Names(), setting.Key) {
				continue
			}
			if w, key := servedByRelative(written.Key, workloads); w != nil {
				relative := w.Choices[key].Provider.Info().Name
				log.Notef(setting.Pos, "settings.%s.%s does not reach the resource %q of %s, which %s serves",
					written.Key, setting.Key, key, w.Subject(), relative).
					Hint("each blueprint has settings of its own; describe shows which data has a backup")
			}
		}
	}
	return log.List()
}

// servedByRelative returns a resource that a blueprint such as postgres-instance or local-postgres serves,
// unless the named blueprint itself serves one.
func servedByRelative(name string, workloads []Workload) (found *Workload, foundKey string) {
	for i := range workloads {
		w := &workloads[i]
		for _, key := range manifest.Keys(w.Choices) {
			serving := w.Choices[key].Provider
			if serving == nil {
				continue
			}
			if serving.Info().Name == name {
				return nil, ""
			}
			if found == nil && slices.Contains(strings.Split(serving.Info().Name, "-"), name) {
				found = w
				foundKey = key
			}
		}
	}
	return found, foundKey
}
