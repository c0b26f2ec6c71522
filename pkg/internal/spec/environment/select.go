package environment

import (
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// BuiltInNames lists the Environments that are built in.
func BuiltInNames() []string { return []string{"fawkes", "local"} }

// DefaultName is the name under which the built-in defaults apply.
const DefaultName = "dev"

// Choice says which Environment a render uses.
type Choice struct {
	Name string
	At   diag.Position
	// Lenient lets Name stand for the defaults when the inputs have no Environment.
	Lenient bool
	// Fallback is the built-in Environment to extend when the inputs have none.
	Fallback string
	// Domain wins over the Environment's, if it is set.
	Domain *document.Node
}

// Select finds the chosen Environment among the supplied documents and the built-in ones,
// and lays it over those that it extends. It returns nil after an error.
func Select(
	choice Choice, supplied []*document.Node, builtIn func(name string) *document.Node,
) (*Environment, diag.List) {
	s := &selector{supplied: map[string]*document.Node{}, builtIn: builtIn}
	for _, root := range supplied {
		s.add(root)
	}
	name, documentName := s.choose(choice, len(supplied) > 0)
	chain := s.chain(documentName)
	if s.log.Failed() {
		return nil, s.log.List()
	}
	env, problems := build(name, chain, choice.Domain)
	s.log.Add(problems)
	return env, s.log.List()
}

// selector finds Environment documents by name. A supplied one hides a built-in one.
type selector struct {
	supplied map[string]*document.Node
	builtIn  func(name string) *document.Node
	log      diaglog.Log
}

func (s *selector) add(root *document.Node) {
	name := nameOf(root)
	first := s.supplied[name]
	switch {
	case name == "":
		_, err := Shape.Decode(root.Without("spec"), "") // says what is wrong with the metadata
		s.log.Collect(err)
	case first != nil:
		s.log.Errorf(root.Locate("metadata", "name"), "there are two Environments named %q", name).
			Hint("the other is at " + first.Locate("metadata", "name").String())
	default:
		s.supplied[name] = root
	}
}

func nameOf(root *document.Node) string { return strings.TrimSpace(root.Lookup("metadata", "name")) }

func (s *selector) find(name string) *document.Node {
	if root := s.supplied[name]; root != nil {
		return root
	}
	return s.builtIn(name)
}

// choose returns the Environment's name, and the name of the document to read. They differ when
// the inputs have no Environment: the document is then the fallback, or "" for the defaults alone.
func (s *selector) choose(choice Choice, anySupplied bool) (name, documentName string) {
	names := manifest.Keys(s.supplied)
	switch {
	case choice.Name == "" && len(names) == 0:
		return DefaultName, choice.Fallback
	case choice.Name == "" && len(names) == 1:
		return names[0], names[0]
	case choice.Name == "":
		s.log.Errorf(choice.At, "the inputs have several Environments, and none is chosen").
			Hint("set environment to one of: " + strings.Join(names, ", "))
		return "", ""
	case !anySupplied && choice.Lenient && !s.isBuiltInByNameAlone(choice.Name):
		if choice.Fallback == "" {
			s.log.Warnf(choice.At, "the inputs have no Environment, so %q uses the built-in defaults", choice.Name).
				Hint(s.missingFileHint(choice.Name))
		}
		return choice.Name, choice.Fallback
	case s.find(choice.Name) != nil:
		return choice.Name, choice.Name
	default:
		s.log.Errorf(choice.At, "there is no Environment %q among the inputs", choice.Name).
			Hint(hints.Choices(choice.Name, names))
		return "", ""
	}
}

// isBuiltInByNameAlone reports whether the name picks a built-in where the inputs have no Environment.
// The name local does not: it stands for the defaults there, and the built-in would give users other, empty databases.
func (s *selector) isBuiltInByNameAlone(name string) bool {
	return name != "local" && s.builtIn(name) != nil
}

func (s *selector) missingFileHint(name string) string {
	const hint = "add the Environment's file to the paths"
	if s.builtIn(name) != nil {
		return hint + "; for the built-in one, that file needs only spec: {extends: " + name + "}"
	}
	return hint
}
