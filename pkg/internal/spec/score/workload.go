package score

import (
	"cmp"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// Workload is a validated workload.
type Workload struct {
	Spec
	// Node is the standard Score that Spec was read from. It gives the positions.
	Node *document.Node
	// Warnings are about a workload that is valid. Those about one that is not come with its errors.
	Warnings diag.List
}

// Decode validates the document. After a fault, the rest of the workload is still filled in.
func (d Document) Decode() (*Workload, error) {
	var log diaglog.Log
	spec, err := Shape.Decode(d.Node, "")
	log.Collect(err)
	w := &Workload{Spec: spec, Node: d.Node}
	w.validate(&log)
	d.validateSchedules(&log)
	if !log.Failed() {
		w.Warnings = log.List()
	}
	return w, log.Err()
}

// Options is Document.Options, with the timings that were written on probes.
func (w *Workload) Options() *document.Node {
	return document.Merge(w.probeTimings(), Document{Node: w.Node}.Options())
}

// Locate returns the position of a part of the workload.
func (w *Workload) Locate(path ...string) diag.Position { return w.Node.Locate(path...) }

// Pos is the position of the workload's name.
func (w *Workload) Pos() diag.Position { return w.Locate("metadata", "name") }

// Standard returns the workload as a Score file that any tool accepts: each value
// has its proper type, and what Score lacks of a probe is in the platform options.
func (w *Workload) Standard() manifest.Object {
	node, platform := w.withStandardProbes()
	if platform != nil {
		node = node.With(platform, "metadata", "platform")
	}
	fields, _ := Shape.Type().Tidy(node).(map[string]any)
	return fields
}

// NamedPort is a Port with its name and its defaults.
type NamedPort struct {
	Name       string `json:"name" shape:"required=true" doc:"The port's name."`
	Port       int    `json:"port" shape:"required=true minimum=1 maximum=65535" doc:"The port that callers use."`
	TargetPort int    `json:"targetPort" shape:"required=true minimum=1 maximum=65535" doc:"The container's port."`
	Protocol   string `json:"protocol" shape:"enum=TCP,UDP default=TCP" doc:"TCP or UDP."`
}

// Ports returns the service's ports in order of name.
func (w *Workload) Ports() []NamedPort {
	var ports []NamedPort
	for _, name := range manifest.Keys(w.Service.Ports) {
		port := w.Service.Ports[name]
		target := cmp.Or(port.TargetPort, port.Port)
		ports = append(ports, NamedPort{Name: name, Port: port.Port, TargetPort: target, Protocol: port.Protocol})
	}
	return ports
}

// PodAnnotations returns the annotations that are not instructions to a Score tool.
func (w *Workload) PodAnnotations() map[string]string {
	annotations := map[string]string{}
	for key, text := range w.Metadata.Annotations {
		if !strings.HasPrefix(key, "k8s.score.dev/") && key != profileAnnotation && !manifest.IsBookkeeping(key) {
			annotations[key] = text
		}
	}
	return annotations
}
