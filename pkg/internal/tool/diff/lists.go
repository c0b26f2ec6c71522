package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

func joinAll[T fmt.Stringer](items []T) string {
	var words []string
	for _, item := range items {
		words = append(words, item.String())
	}
	return cmp.Or(strings.Join(words, " and "), "none")
}

// without returns the items that are not among the others, each once.
func without(items, others []string) []string {
	var left []string
	for _, item := range items {
		if !slices.Contains(others, item) && !slices.Contains(left, item) {
			left = append(left, item)
		}
	}
	return left
}

// read calls one of a kind's functions, if the kind has it and the side has the object.
func read[T any](function func(manifest.Object) []T, o manifest.Object) []T {
	if function == nil || o == nil {
		return nil
	}
	return function(o)
}
