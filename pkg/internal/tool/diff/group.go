package diff

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
)

// Group is one change, or one danger, with all the objects that have it.
type Group struct {
	// Subject counts the members, as in "212 workloads".
	Subject string `json:"subject"`
	// Change is in words, such as "memory limit 256Mi -> 512Mi".
	Change  string   `json:"change"`
	Members []Member `json:"members"`
}

// identity is what sets an object apart from others that have the same change.
type identity struct {
	kind *kinds.Kind
	// name is that of its workload, if that is known, and else its own.
	name   string
	routes []string
}

func (c *comparison) identityOf(p *pair) identity {
	_, workload := path.Split(c.ownerOf(p))
	found := identity{kind: p.kind, name: cmp.Or(workload, p.id.Name)}
	for _, route := range routesOf(p.after, p) {
		found.routes = append(found.routes, route.String())
	}
	return found
}

// generalize puts placeholders for the object's own name and routes.
func (i identity) generalize(text string) string {
	for _, route := range i.routes {
		text = replaceWord(text, route, "<route>")
	}
	return replaceWord(text, i.name, "<name>")
}

// finding is one thing that is said of one object.
type finding struct {
	member Member
	// noun is what the object counts as.
	noun string
	// text is what is said. general is the same with placeholders for its workload's name and its routes.
	text, general, name string
}

func findingsOf(overlay Overlay, change Change, texts []string) []finding {
	noun := change.identity.kind.Kind + " object"
	if change.identity.kind.Pods.Template != "" {
		noun = "workload"
	}
	var findings []finding
	for _, text := range texts {
		findings = append(findings, finding{
			member:  Member{overlay.Path, change.Object},
			noun:    noun,
			text:    text,
			general: change.identity.generalize(text),
			name:    change.identity.name,
		})
	}
	return findings
}

// replaceWord replaces a word wherever no letter or digit touches it.
func replaceWord(text, word, replacement string) string {
	touches := func(i int) bool {
		return i >= 0 && i < len(text) && (unicode.IsLetter(rune(text[i])) || unicode.IsDigit(rune(text[i])))
	}
	var result strings.Builder
	for i := 0; i < len(text); {
		if word != "" && strings.HasPrefix(text[i:], word) && !touches(i-1) && !touches(i+len(word)) {
			result.WriteString(replacement)
			i += len(word)
		} else {
			result.WriteByte(text[i])
			i++
		}
	}
	return result.String()
}

// group puts equal findings together, the largest group first. Findings that differ only in their workload's name
// or their route are equal too, as when every image moves to another registry.
func group(findings []finding) []Group {
	// A text that several workloads have word for word stays as it is. Only the others are generalized.
	namesByText := varieties{}
	for _, f := range findings {
		namesByText.add(f.text, f.name)
	}
	textsByGeneral := varieties{}
	for _, f := range findings {
		if !namesByText.several(f.text) {
			textsByGeneral.add(f.general, f.text)
		}
	}
	type key struct{ noun, text string }
	members := map[key][]Member{}
	for _, f := range findings {
		k := key{f.noun, f.text}
		if !namesByText.several(f.text) && textsByGeneral.several(f.general) {
			k.text = f.general
		}
		members[k] = append(members[k], f.member)
	}
	groups := []Group{}
	for k, all := range members {
		all = slices.Compact(all) // two containers of one pod may have the same change
		groups = append(groups, Group{Subject: count(len(all), k.noun), Change: k.text, Members: all})
	}
	slices.SortFunc(groups, func(a, b Group) int {
		return cmp.Or(
			len(b.Members)-len(a.Members),
			strings.Compare(a.Members[0].Overlay, b.Members[0].Overlay),
			strings.Compare(a.Members[0].Object, b.Members[0].Object),
			strings.Compare(a.Change, b.Change),
		)
	})
	return groups
}

// varieties has the different values that were seen for each key.
type varieties map[string]map[string]bool

func (v varieties) add(key, value string) {
	if v[key] == nil {
		v[key] = map[string]bool{}
	}
	v[key][value] = true
}

func (v varieties) several(key string) bool { return len(v[key]) > 1 }
