package provisioner

import (
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/pattern"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// This file reads what a template will print from its text alone, for what must be known before it runs.

var (
	topKey     = pattern.Lazy(`(?m)^([A-Za-z_][\w-]*):`)
	objectType = pattern.Lazy(`(?m)^- apiVersion: *["']?([\w./-]+)["']?\s+kind: *["']?(\w+)`)
	// fixedName matches an object's own name, if no action is part of it.
	fixedName = pattern.Lazy(`(?m)^  metadata:(?: *\{ *| *\n(?:    .*\n)*?    )name: *["']?[\w.-]+["']? *(?:[,}]|$)`)
)

// topKeys lists the keys that start a line.
func topKeys(source string) []string {
	var keys []string
	for _, match := range topKey().FindAllStringSubmatch(source, -1) {
		keys = append(keys, match[1])
	}
	return keys
}

// typesIn lists the types of the objects that are written in the usual way.
// A template that has only others gets one type with no name, since it does make something.
func typesIn(manifests string) (types []kinds.Type, apiVersions []string) {
	for _, match := range objectType().FindAllStringSubmatch(manifests, -1) {
		apiVersions = append(apiVersions, match[1])
		if made := (kinds.Type{Group: manifest.GroupOf(match[1]), Kind: match[2]}); !slices.Contains(types, made) {
			types = append(types, made)
		}
	}
	if text := strings.TrimSpace(manifests); types == nil && text != "" && text != "[]" {
		types = []kinds.Type{{}}
	}
	return types, apiVersions
}
