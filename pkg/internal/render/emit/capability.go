package emit

import (
	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
)

// Capability makes the objects of one capability of a Platform. With keep, they outlive its BlueprintBinding.
func Capability(use provider.Use, started provider.Run, labels map[string]string, keep bool) (Part, diag.List) {
	var log diaglog.Log
	part := runAddon(use, started, &log)
	part.Use = &use
	for i := range part.Drafts {
		draft := &part.Drafts[i]
		draft.Foreign = true // it may rely on what another capability, or another tool, has made
		for key, text := range labels {
			draft.Set(text, "metadata", "labels", key)
		}
		if keep {
			draft.Keep()
		}
	}
	stampManager(part)
	return part, log.List()
}
