package environment

import (
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// Parent is an Environment that another extends.
type Parent struct {
	Name    string
	written *document.Node
}

// Parents returns what an Environment document extends, in the order written.
func Parents(root *document.Node) []Parent {
	extends := root.Get("spec", "extends")
	written := extends.Elements()
	if extends.IsScalar() {
		written = []*document.Node{extends}
	}
	var parents []Parent
	for _, node := range written {
		if name := strings.TrimSpace(node.Lookup()); name != "" { // validation refuses anything else
			parents = append(parents, Parent{Name: name, written: node})
		}
	}
	return parents
}

// lineage puts Environments in the order in which they are laid over each other.
type lineage struct {
	*selector
	chain []*document.Node
	// place has the index in chain of each Environment that is there.
	place map[string]int
}

// chain returns the named Environment after all that it extends. A common ancestor comes once, at its first place.
func (s *selector) chain(name string) []*document.Node {
	l := &lineage{selector: s, place: map[string]int{}}
	if s.find(name) != nil {
		l.visit([]string{name})
	}
	return l.chain
}

// visit adds the last Environment of a path, in which each extends the next.
func (l *lineage) visit(path []string) {
	name := path[len(path)-1]
	root := l.find(name)
	parents := Parents(root)
	for _, parent := range parents {
		if _, placed := l.place[parent.Name]; placed {
			continue
		}
		switch {
		case parent.Name == name && l.builtIn(name) != nil: // its own name means the built-in that it hides
			l.place[name] = len(l.chain)
			l.chain = append(l.chain, l.builtIn(name))
		case l.canExtend(path, parent):
			l.visit(append(path, parent.Name))
		}
	}
	if !l.log.Failed() {
		l.checkOrder(parents)
	}
	l.place[name] = len(l.chain)
	l.chain = append(l.chain, root)
}

func (l *lineage) canExtend(path []string, parent Parent) bool {
	if slices.Contains(path, parent.Name) {
		cycle := hints.Cycle(path, parent.Name)
		l.log.Errorf(parent.written.Pos, "Environments extend each other in a cycle: %s", cycle).
			Hint("move what they share into a third, which extends neither")
		return false
	}
	if l.find(parent.Name) == nil {
		known := append(manifest.Keys(l.supplied), BuiltInNames()...)
		l.log.Errorf(parent.written.Pos, "there is no Environment %q to extend", parent.Name).
			Hint(hints.Suggest(parent.Name, known) + "; its file must be among the inputs")
		return false
	}
	return true
}

// checkOrder refuses a list in which a later parent could not win, as in [prod, company] where prod extends company.
func (l *lineage) checkOrder(parents []Parent) {
	for i := 1; i < len(parents); i++ {
		earlier := parents[i-1]
		later := parents[i]
		switch {
		case earlier.Name == later.Name:
			l.log.Errorf(later.written.Pos, "extends lists %q twice", later.Name)
		case l.place[later.Name] < l.place[earlier.Name]:
			l.log.Errorf(later.written.Pos, "%q cannot win over %q, since it is already extended before that",
				later.Name, earlier.Name).
				Hint("list it first, or leave it out")
		}
	}
}
