package kinds

import (
	"slices"
)

// Grant is something that an object opens or permits, in words.
type Grant struct {
	What string
	// PartOf has the words of wider grants. Where one of them held before, this one is nothing new.
	PartOf []string
}

// Within reports whether some of the others grant as much.
func (g Grant) Within(others map[string]bool) bool {
	return others[g.What] || slices.ContainsFunc(g.PartOf, func(wider string) bool { return others[wider] })
}
