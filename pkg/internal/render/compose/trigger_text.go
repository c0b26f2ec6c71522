package compose

import (
	"reflect"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/value"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/spec/environment"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// expandTrigger replaces the placeholders in a trigger. node is where it was written.
func (c *composer) expandTrigger(written options.Trigger, node *document.Node) trigger {
	t := trigger{secrets: map[string]value.Part{}, Trigger: provider.Trigger{
		Type:       written.Type,
		Name:       written.Name,
		MetricType: written.MetricType,
		Metadata:   map[string]string{},
		Values:     map[string]string{},
	}}
	if reference := written.AuthenticationRef; reference != nil {
		t.AuthenticationRef = map[string]string{"name": reference.Name, "kind": reference.Kind}
		if len(written.Secrets) > 0 {
			c.log.Errorf(node.Locate("secrets"), "a trigger has either secrets or an authenticationRef")
		}
	}
	for _, name := range manifest.Keys(written.Metadata) {
		at := node.Locate("metadata", name)
		text, isLiteral := c.triggerText(written.Metadata[name], at, &t).Literal()
		t.Metadata[name] = text
		if !isLiteral || environment.HoldsCredential(name, written.Metadata[name]) {
			c.log.Errorf(at, "metadata.%s holds a secret, which would be written into the manifests", name).
				Hint("move it under the trigger's secrets, as one ${resources.…} placeholder")
		}
	}
	for _, name := range manifest.Keys(written.Secrets) {
		at := node.Locate("secrets", name)
		added := t.addSecret(name, c.triggerText(written.Secrets[name], at, &t))
		if !added || !readsResources(written.Secrets[name]) {
			c.log.Errorf(at, "secrets.%s must be one ${resources.…} placeholder, for a whole secret", name).
				Hint("KEDA cannot join a secret with text; most scalers take a user and a password beside the address")
		}
	}
	return t
}

// addSecret reports whether KEDA can be given the text. An output may be plain, as the name of a user often is.
func (t *trigger) addSecret(name string, text value.Text) bool {
	if literal, isLiteral := text.Literal(); isLiteral {
		t.Values[name] = literal
		return true
	}
	switch text[0].(type) {
	case value.ClusterSecret, value.StoreSecret:
		t.secrets[name] = text[0]
		return len(text) == 1
	}
	return false
}

func readsResources(text string) bool { return strings.Contains(text, "${"+score.Resources+".") }

// triggerText expands text with ${resources.…} or ${metadata.…} as a container's variable would be, and any other
// text as an option would be. It notes what the workload calls for each resource, since KEDA will call the same.
func (c *composer) triggerText(written string, at diag.Position, t *trigger) value.Text {
	if !readsResources(written) && !strings.Contains(written, "${metadata.") {
		expanded, err := c.Placeholders.Expand(document.Text(written, at))
		c.log.Collect(err)
		return value.Plain(expanded.Lookup())
	}
	pieces, err := score.Split(written)
	c.log.Fail(at, err)
	var whole value.Builder
	for _, piece := range pieces {
		text, err := c.expander.Text([]score.Piece{piece}, at)
		c.log.Collect(err)
		if err == nil && len(piece.Path) == 3 && piece.Path[0] == score.Resources {
			text = c.fromAnotherNamespace(piece, text, at)
			t.Calls = appendNew(t.Calls, c.Needs[piece.Path[1]].Contribution.Calls)
		}
		whole.Write(text)
	}
	return whole.Text()
}

func appendNew(calls, more []provider.Call) []provider.Call {
	for _, call := range more {
		if !slices.ContainsFunc(calls, func(other provider.Call) bool { return reflect.DeepEqual(call, other) }) {
			calls = append(calls, call)
		}
	}
	return calls
}
