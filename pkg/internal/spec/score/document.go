package score

import (
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
)

// Document is a workload of any dialect, rewritten as standard Score but not yet validated.
type Document struct {
	*document.Node
	// Fawkes is the position of extensions.fawkes, if the file had it.
	Fawkes diag.Position
}

// Standardize rewrites the dialects and older forms. Every value keeps its position.
func Standardize(root *document.Node) (Document, error) {
	var log diaglog.Log
	root = fromResource(root, &log)
	root = fromLists(root, &log)
	root = withUnsetImages(withoutProperties(root))
	var fawkesAt diag.Position
	if root.Get("extensions", "fawkes") != nil {
		fawkesAt = root.Locate("extensions", "fawkes")
	}
	root = fromFawkes(root, &log)
	return Document{Node: root, Fawkes: fawkesAt}, log.Err()
}

// Name returns the workload's name as it was typed.
func (d Document) Name() string { return strings.TrimSpace(d.Lookup("metadata", "name")) }

// HasPorts reports whether the workload's service has any.
func (d Document) HasPorts() bool { return len(d.Get("service", "ports").Entries()) > 0 }

// Options returns the platform options that the file sets, in any of the ways that it can.
func (d Document) Options() *document.Node { return d.withSchedule(d.writtenOptions()) }

// By these annotations, other Score tools set what are options here.
const (
	serviceNameAnnotation = "k8s.score.dev/service-name"
	kindAnnotation        = "k8s.score.dev/kind"
	profileAnnotation     = "score.dev/profile"
)

var optionAnnotations = []string{serviceNameAnnotation, kindAnnotation, profileAnnotation}

// writtenOptions lays metadata.platform over the namespace, the labels and the annotations of other Score tools.
func (d Document) writtenOptions() *document.Node {
	metadata := d.Get("metadata")
	var implied *document.Node
	set := func(value *document.Node, path ...string) {
		if !value.Absent() {
			implied = implied.With(value, path...)
		}
	}
	set(metadata.Get("namespace"), "namespace")
	set(metadata.Get("labels"), "labels")
	set(metadata.Get("annotations", serviceNameAnnotation), "service", "name")
	if kind := metadata.Get("annotations", kindAnnotation); kind.IsScalar() {
		set(document.Text(strings.ToLower(kind.Text), kind.Pos), "profile")
	}
	set(metadata.Get("annotations", profileAnnotation), "profile")
	return document.Merge(implied, metadata.Get("platform"))
}
