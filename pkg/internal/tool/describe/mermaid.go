package describe

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// The outlines of the nodes, around their labels.
const (
	workloadOutline  = `["%s"]`
	elsewhereOutline = `[["%s"]]`
	routeOutline     = `(["%s"])`
	dataOutline      = `[("%s")]`
	resourceOutline  = `("%s")`
)

// Mermaid draws the routes that lead in, who calls whom, and what they use, with a box for each namespace.
func (d Description) Mermaid() []byte {
	c := chart{ids: map[string]string{}, nodes: map[string][]string{}}
	for _, w := range d.Workloads {
		c.node(w.Namespace, manifest.Qualified(w.Namespace, w.Name), workloadOutline, w.Name)
	}
	for _, w := range d.Workloads {
		for _, r := range w.Resources {
			c.addResource(w, r)
		}
	}
	for _, other := range d.Others {
		if len(other.Data) > 0 {
			c.node("", "other "+other.Name, dataOutline, other.Name, backupLabel(other.Data))
		}
	}
	return c.text()
}

// chart is a flowchart that is being drawn.
type chart struct {
	ids map[string]string
	// nodes has the lines of each namespace. Those under "" are in no box.
	nodes  map[string][]string
	arrows []string
}

// node returns the id of the node with that key, and draws it the first time. Each line of its label is text.
func (c *chart) node(namespace, key, outline string, lines ...string) string {
	if c.ids[key] == "" {
		c.ids[key] = "n" + strconv.Itoa(len(c.ids)+1)
		lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
		for i, line := range lines {
			lines[i] = escapeLabel(line)
		}
		c.nodes[namespace] = append(c.nodes[namespace], c.ids[key]+fmt.Sprintf(outline, strings.Join(lines, "<br>")))
	}
	return c.ids[key]
}

var escapeLabel = strings.NewReplacer(`"`, "#quot;", "#", "#35;", "<", "#lt;", ">", "#gt;", "`", "#96;").Replace

func (c *chart) arrow(from, style, to string) {
	if line := from + " " + style + " " + to; !slices.Contains(c.arrows, line) {
		c.arrows = append(c.arrows, line)
	}
}

func (c *chart) addResource(w Workload, r Resource) {
	self := c.ids[manifest.Qualified(w.Namespace, w.Name)]
	for _, target := range r.Calls {
		namespace, name, isQualified := strings.Cut(target, "/")
		if !isQualified {
			namespace = w.Namespace
			name = target
		}
		c.arrow(self, "-->", c.node(namespace, manifest.Qualified(namespace, name), elsewhereOutline, name))
	}
	key := "resource " + manifest.Qualified(w.Namespace, r.Name)
	label := r.Type + " " + cmp.Or(r.ID, r.Key)
	switch {
	case r.Route != "":
		c.arrow(c.node("", "route "+r.Route, routeOutline, r.Route), "-->", self)
	case r.Calls != nil: // its arrows are drawn above
	case len(r.Data) > 0:
		c.arrow(self, "-.->", c.node(w.Namespace, key, dataOutline, label, backupLabel(r.Data)))
	default:
		c.arrow(self, "-.->", c.node(w.Namespace, key, resourceOutline, label))
	}
}

func (c *chart) text() []byte {
	var t Table
	t.Row("flowchart LR")
	for i, namespace := range manifest.Keys(c.nodes) {
		indent := "  "
		if namespace != "" {
			t.Row(`  subgraph s%d ["%s"]`, i, escapeLabel(namespace))
			indent = "    "
		}
		for _, line := range c.nodes[namespace] {
			t.Row("%s%s", indent, line)
		}
		if namespace != "" {
			t.Row("  end")
		}
	}
	for _, line := range c.arrows {
		t.Row("  %s", line)
	}
	return t.Bytes()
}
