package diff

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// phrases says what a change does, in words that are the same for whichever object has it.
func (c Change) phrases() []string {
	if c.Action != changed {
		return []string{c.Action}
	}
	var phrases []string
	for _, field := range c.Fields {
		before, after := aroundDifference(plainValues(field))
		phrases = append(phrases, fmt.Sprintf("%s %s -> %s", c.nameOf(field.Path), before, after))
	}
	if c.Replaced {
		phrases = append(phrases, replacedNote)
	}
	return phrases
}

// nameOf leaves out where a kind keeps its pods, and what a container is called.
func (c Change) nameOf(path string) string {
	inPod, isInPod := strings.CutPrefix(path, string(c.identity.kind.Pods.Template)+".")
	if !isInPod {
		return path
	}
	rest, isInContainer := strings.CutPrefix(inPod, "spec.containers[")
	_, field, hasField := strings.Cut(rest, "].")
	if !isInContainer || !hasField {
		return "pod " + strings.TrimPrefix(inPod, "spec.")
	}
	if resource, found := strings.CutPrefix(field, "resources.limits."); found {
		return resource + " limit"
	}
	if resource, found := strings.CutPrefix(field, "resources.requests."); found {
		return resource + " request"
	}
	if variable, found := strings.CutPrefix(field, "env["); found {
		return "variable " + strings.Replace(strings.TrimSuffix(variable, ".value"), "]", "", 1)
	}
	return field
}

// plainValues drops the quotes around single words, unless they are all that differs.
func plainValues(field Field) (before, after string) {
	plain := func(text string) string {
		word, err := strconv.Unquote(text)
		if err != nil || word == "" || strings.ContainsAny(text, ` \`) {
			return cmp.Or(text, "(none)")
		}
		return word
	}
	before = plain(field.Old)
	after = plain(field.New)
	if before == after {
		return cmp.Or(field.Old, "(none)"), cmp.Or(field.New, "(none)")
	}
	return before, after
}

// aroundDifference cuts from two long values, such as files, most of what they start and end with alike.
func aroundDifference(before, after string) (string, string) {
	const (
		long   = 100
		margin = 20 // letters that are kept on each side of the difference
	)
	old := []rune(before)
	current := []rune(after)
	shorter := min(len(old), len(current))
	if shorter < long {
		return before, after
	}
	start := 0
	for start < shorter && old[start] == current[start] {
		start++
	}
	end := 0
	for start+end < shorter && old[len(old)-1-end] == current[len(current)-1-end] {
		end++
	}
	cut := func(letters []rune) string {
		text := string(letters[max(0, start-margin) : len(letters)-max(0, end-margin)])
		if start > margin {
			text = "…" + text
		}
		if end > margin {
			text += "…"
		}
		return text
	}
	return cut(old), cut(current)
}
