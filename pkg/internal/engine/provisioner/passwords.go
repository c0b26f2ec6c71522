package provisioner

import (
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/pattern"
)

// passwordName matches the names of fields and variables that hold a credential, and not the name of a Secret.
var passwordName = pattern.Lazy(`(?i)(password|passwd|token|(secret|api|access)[_-]?key)$`)

// checkNoDrawnPassword refuses a short draw, or the guid, that becomes a password. Under score-k8s it was random.
// Here anyone can compute it, and it is the same in every environment.
func (e *evaluation) checkNoDrawnPassword(node *document.Node) error {
	if name := node.Lookup("name"); e.isDrawnPassword(name, node.Get("value")) { // a container's variable
		return secretError("it makes " + name + " of a random value")
	}
	children := slices.Clone(node.Elements())
	for _, field := range node.Entries() {
		if e.isDrawnPassword(field.Key, field.Value) {
			return secretError("it makes " + field.Key + " of a random value")
		}
		children = append(children, field.Value)
	}
	for _, child := range children {
		if err := e.checkNoDrawnPassword(child); err != nil {
			return err
		}
	}
	return nil
}

func (e *evaluation) isDrawnPassword(name string, given *document.Node) bool {
	// A reference to a Secret may have a draw in that Secret's name.
	if !given.IsScalar() || hasMark(given.Text) || !passwordName().MatchString(name) {
		return false
	}
	const guidPrefix = 8
	text := strings.ToLower(given.Text)
	isInText := func(draw string) bool { return len(draw) >= shortestFound && strings.Contains(text, draw) }
	return slices.ContainsFunc(e.drawn, isInText) || slices.ContainsFunc(e.drawnForAll, isInText) ||
		isInText(guidOf(e.in.seed)[:guidPrefix])
}
