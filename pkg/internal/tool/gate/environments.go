package gate

import (
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/spec/environment"
)

// Leaves names the Environments that no other extends, which are those meant to be deployed.
func Leaves(environments []*document.Node) []string {
	extended := map[string]bool{}
	for _, root := range environments {
		for _, parent := range environment.Parents(root) {
			if parent.Name != root.Lookup("metadata", "name") { // its own name means a built-in
				extended[parent.Name] = true
			}
		}
	}
	var names []string
	for _, root := range environments {
		name := root.Lookup("metadata", "name")
		if !extended[name] {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
