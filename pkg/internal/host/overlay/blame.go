package overlay

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
)

// blame returns the line of the patch that a problem of an object is most likely about: the one that shares the most
// words with its message. If no patch of the object shares any, it returns the kustomization.
func (j *judgement) blame(object Object, message string) diag.Position {
	// The message starts with the object's name, which says nothing about a patch.
	_, problem, _ := strings.Cut(message, ": ")
	words := wordsOf(cmp.Or(problem, message))
	at := j.At
	best := 0
	for _, p := range j.patches {
		if !p.mayApplyTo(object) {
			continue
		}
		visitPaths(p.fields(), nil, func(path []string, leaf *document.Node) {
			// Every path to a pod starts alike, so only its end counts.
			lastKeys := path[max(0, len(path)-2):]
			said := strings.Join(lastKeys, " ") + " " + leaf.Text
			shared := 0
			for word := range wordsOf(said) {
				if words[word] && word != "spec" && word != "template" {
					shared++
				}
			}
			if shared >= max(best, 1) { // of two patches, the later has the last word
				best = shared
				at = lineOf(leaf.Pos)
			}
		})
	}
	return at
}

func wordsOf(text string) map[string]bool {
	words := map[string]bool{}
	isBreak := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_' }
	for word := range strings.FieldsFuncSeq(text, isBreak) {
		if len(word) > 1 {
			words[word] = true
		}
	}
	return words
}

// visitPaths calls found for each plain value in a tree, with the keys that lead to it.
func visitPaths(node *document.Node, path []string, found func(path []string, leaf *document.Node)) {
	for _, field := range node.Entries() {
		visitPaths(field.Value, append(path, field.Key), found)
	}
	for _, item := range node.Elements() {
		visitPaths(item, path, found)
	}
	if node != nil && len(node.Entries())+len(node.Elements()) == 0 {
		found(path, node)
	}
}

// blameAll points each problem at its patch.
func (j *judgement) blameAll(object Object, problems diag.List) diag.List {
	for i, problem := range problems {
		problems[i].Position = j.blame(object, problem.Message)
	}
	return problems
}

// refusePatch logs an error about an object, at the patch that caused it.
func (j *judgement) refusePatch(object Object, format string, args ...any) *diaglog.Entry {
	message := fmt.Sprintf(format, args...)
	return j.log.Errorf(j.blame(object, message), "%s", message)
}
