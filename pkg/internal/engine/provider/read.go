package provider

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/engine/expr"
)

// Read validates params, settings or an instance's spec, validation markers included, and fills in the defaults.
// at is where to point for a fault of the whole, such as a missing field.
func Read(t *shape.Type, node *document.Node, name string, at diag.Position) (any, error) {
	located := document.Node{Kind: document.Map}
	if !node.Absent() {
		located = *node
	}
	located.Pos = at
	data, err := t.Read(&located, name)
	if err != nil {
		return nil, err
	}
	rules := ruleChecker{root: &located, name: name}
	rules.check(t, data, nil)
	return data, rules.log.Err()
}

// ruleChecker runs validation markers. It is their scope too, in which the value is called self.
type ruleChecker struct {
	Budget
	root *document.Node
	name string
	self any
	log  diaglog.Log
}

func (c *ruleChecker) check(t *shape.Type, data any, path []string) {
	if t == nil {
		return
	}
	for _, rule := range t.Rules {
		c.apply(rule, data, path)
	}
	switch v := data.(type) {
	case []any:
		for i, item := range v {
			c.check(t.Elem, item, append(path, strconv.Itoa(i)))
		}
	case map[string]any:
		for key, item := range v {
			c.check(cmp.Or(t.Field(key), t.Elem), item, append(path, key))
		}
	}
}

func (c *ruleChecker) apply(rule string, data any, path []string) {
	c.self = data
	at := c.root.Locate(path...)
	holds, err := expr.Compile(document.Text("${"+rule+"}", at), expr.Custom).Condition(c)
	if err != nil {
		c.log.Fail(at, err)
	} else if !holds {
		c.log.Errorf(at, "%s.%s must satisfy %s", c.name, strings.Join(path, "."), rule)
	}
}

func (c *ruleChecker) Lookup(name string) (any, bool, error) {
	return c.self, name == "self" || name == "oldSelf", nil
}

func (*ruleChecker) Peer(string, string) (any, error) {
	return nil, errors.New("a validation rule cannot use peer")
}
