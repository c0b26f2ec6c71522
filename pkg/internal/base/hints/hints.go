// Package hints writes the advice that goes with an error, such as the nearest known name.
package hints

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
)

type hinted struct {
	error
	hint string
}

func (h hinted) Unwrap() error { return h.error }

// Add attaches advice to an error.
func Add(err error, hint string) error { return hinted{err, hint} }

// Of returns the advice attached to err, if any.
func Of(err error) string {
	h, _ := errors.AsType[hinted](err)
	return h.hint
}

// Suggest returns the hint for an unknown name: the nearest known one, or else a list of them.
func Suggest(name string, known []string) string {
	if nearest := Nearest(name, known); nearest != "" {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return Known(known)
}

// MostNames bounds the names that a hint is looked for among. With thousands of faults among thousands of names,
// the hints would otherwise take longer than all else.
const MostNames = 500

// SuggestKey is Suggest among the keys of a map.
func SuggestKey[V any](name string, known map[string]V) string {
	if len(known) > MostNames {
		return ""
	}
	return Suggest(name, slices.Collect(maps.Keys(known)))
}

// Choices is Suggest for a short, closed set, whose members are always listed.
func Choices(name string, known []string) string {
	if nearest := Nearest(name, known); nearest != "" {
		return fmt.Sprintf("did you mean %q? (%s)", nearest, Known(known))
	}
	return Known(known)
}

// Known lists names in a hint.
func Known(names []string) string {
	const most = 30
	if len(names) == 0 {
		return "there are none"
	}
	if len(names) > MostNames {
		return ""
	}
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	if len(names) > most {
		names = append(names[:most], "…")
	}
	return "known: " + strings.Join(names, ", ")
}

// Nearest returns the known name of which name is probably a misspelling, or "".
func Nearest(name string, known []string) string {
	const longest = 256
	if len(name) > longest || len(known) > MostNames {
		return ""
	}
	typed := strings.ToLower(strings.TrimSpace(name))
	// One slip is forgiven for every three letters: at least one, and at most three.
	forgiven := min(3, max(1, len(typed)/3))
	best := ""
	bestDistance := forgiven + 1
	for _, candidate := range known {
		if gap := len(candidate) - len(typed); gap > forgiven || -gap > forgiven {
			continue
		}
		d := distance(typed, strings.ToLower(candidate))
		if d < bestDistance || (d == bestDistance && d <= forgiven && candidate < best) {
			best = candidate
			bestDistance = d
		}
	}
	return best
}

// Misspelt is Nearest for a name that may just as well be meant as it is, so it forgives much less: one slip, and
// in a name below five letters only two that are swapped. Names that differ in a digit, as db1 and db2, are no slips.
func Misspelt(name string, known iter.Seq[string]) string {
	const shortest = 5
	best := ""
	for candidate := range known {
		start, typed, meant := splitAtDifference(name, candidate)
		swapped := len(typed) == 2 && len(meant) == 2 && typed[0] == meant[1] && typed[1] == meant[0]
		oneLetter := len(typed) <= 1 && len(meant) <= 1 && max(len(name), len(candidate)) >= shortest
		// A last letter by itself numbers things too, as in zone-a and zone-b.
		numbered := strings.ContainsAny(typed+meant, "0123456789") || (start+typed == name && endsInSeparator(start))
		if (swapped || oneLetter) && name != candidate && !numbered && (best == "" || candidate < best) {
			best = candidate
		}
	}
	return best
}

func endsInSeparator(text string) bool { return strings.TrimRight(text, "-_.") != text }

// splitAtDifference returns the start that two names share, and what each has between that and the end that they share.
func splitAtDifference(a, b string) (start, inA, inB string) {
	i := 0
	for i < min(len(a), len(b)) && a[i] == b[i] {
		i++
	}
	start = a[:i]
	inA = a[i:]
	inB = b[i:]
	for inA != "" && inB != "" && inA[len(inA)-1] == inB[len(inB)-1] {
		inA = inA[:len(inA)-1]
		inB = inB[:len(inB)-1]
	}
	return start, inA, inB
}

// distance counts insertions, deletions, substitutions and swaps of neighbours.
func distance(a, b string) int {
	_, a, b = splitAtDifference(a, b)
	// These are the last three rows of the table of distances between the prefixes of a and of b.
	width := len(b) + 1
	rows := make([]int, 3*width)
	older := rows[:width]
	previous := rows[width : 2*width]
	current := rows[2*width:]
	for j := range previous {
		previous[j] = j
	}
	for i := 1; i <= len(a); i++ {
		current[0] = i
		for j := 1; j <= len(b); j++ {
			substitution := previous[j-1]
			if a[i-1] != b[j-1] {
				substitution++
			}
			current[j] = min(substitution, previous[j]+1, current[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				current[j] = min(current[j], older[j-2]+1)
			}
		}
		older, previous, current = previous, current, older
	}
	return previous[len(b)]
}

// Cycle prints the loop that closes when name is reached again along path, as "a -> b -> a".
func Cycle(path []string, name string) string {
	loop := path[max(0, slices.Index(path, name)):]
	return strings.Join(append(slices.Clone(loop), name), " -> ")
}
