package model

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// Names in the output that overlays must leave intact, or replace.
const (
	// PlaceholderRegistry starts the image of a container whose image is set later. No registry can have that name.
	PlaceholderRegistry = "score.invalid/"
	// HelperPrefix starts the name of a variable that only brings a secret into the text of another.
	HelperPrefix = "SCORE_SECRET_"
	// ValuePrefix is HelperPrefix for a key of a ConfigMap, or a fact about the pod.
	ValuePrefix = "SCORE_VALUE_"
)

// UnsetImageHint says how to set the image of WORKLOAD/CONTAINER.
func UnsetImageHint(container string) string {
	return fmt.Sprintf("use --image %s=REF, the generator's images, or an overlay's images: with the name %s%s",
		container, PlaceholderRegistry, container)
}

// Origin says what an object was made for.
type Origin struct {
	// At is the user's line that asked for the object.
	At diag.Position
	// Subject is what asked for it, as messages name it: resource "db".
	Subject string
	// Workload is the owner, as namespace/name or name. It is empty for what no one workload owns.
	Workload string
	// Step is the object's id in its blueprint.
	Step string
	// Nested is the instance whose definition made it, where a template made that instance. It is usually nil.
	Nested *provider.Use
	// Template is what its blueprint made it from, for the positions of its fields. It may be nil.
	Template *document.Node
	// Target is the part of the output that the object belongs to, if its blueprint names one.
	Target string
	// NamePin and NamespacePin say why an overlay must not change those: they are written into text.
	NamePin, NamespacePin string
	// PodSecurity is the standard that the object's pods must meet, if they are a workload's or a built-in resource's.
	PodSecurity string
	// PodSecurityImplied says that nobody has asked that standard of these pods.
	PodSecurityImplied bool
	// HasKubernetesFields says that its pods have fields from the option kubernetes, or from contributes.kubernetes.
	HasKubernetesFields bool
	// FoundPods are pod templates that the description of its kind does not mention.
	FoundPods []kinds.Path
	// Turn is above zero for a provisioner's object. Of several with one identity, that of the last turn is kept.
	Turn int
	// Private objects belong to one of the owner's resources.
	Private bool
	// Custom objects hold something from a team's own blueprint, so their fields are checked too.
	Custom bool
	// Settings is where an Environment has settings for the built-in that made it. Its fields are then checked too.
	Settings diag.Position
	// Foreign objects may refer to anything in the cluster, as those of a kro definition do.
	Foreign bool
}

// MustResolve reports whether an object of this origin has to find a target among the output.
func (o Origin) MustResolve(target kinds.Target) bool {
	return !o.Foreign && (!target.Optional || !o.Custom)
}

// Draft is an object that is still a value.
type Draft struct {
	manifest.Object
	Origin
}

// Object is a finished object. It is text, beside the facts that are needed to check it against the others.
type Object struct {
	manifest.Rendered
	Origin
	// Needs are the objects that it refers to.
	Needs []kinds.Target
	// Makes lists what its operator creates.
	Makes []manifest.ID
	// Ports are the names and numbers of a Service's ports.
	Ports []string
	// Selector is what it selects pods by, and PodLabels are those of its own pods.
	Selector, PodLabels []Label
	// Wave is its sync wave.
	Wave        int
	HasReplicas bool
	// Autoscaler says that it sets the replicas of the first object that it needs.
	Autoscaler bool
}

// Label is one label in a namespace.
type Label struct{ Namespace, Key, Value string }

// PodLabel returns a label of the object's pods, or "".
func (o *Object) PodLabel(key string) string {
	for _, label := range o.PodLabels {
		if label.Key == key {
			return label.Value
		}
	}
	return ""
}

// MoveToWaveOf gives the object the sync wave of another.
func (o *Object) MoveToWaveOf(other *Object) {
	fields := o.Object()
	fields.Annotate(manifest.SyncWaveAnnotation, strconv.Itoa(other.Wave))
	o.Rendered = fields.Render()
	o.Wave = other.Wave
}

// Finish writes the draft out, and notes its facts.
func (d Draft) Finish(known *kinds.Set) *Object {
	rendered := d.Render()
	kind := known.Of(rendered.ID)
	object := &Object{
		Rendered:    rendered,
		Origin:      d.Origin,
		Needs:       kind.Targets(d.Object),
		Makes:       kind.Made(d.Object),
		Selector:    labelsIn(rendered.Namespace, cmp.Or(kind.Selects, kind.Pods.Selector).Map(d.Object)),
		HasReplicas: kind.ReplicasPath().Get(d.Object) != nil,
		Autoscaler:  kind.Autoscaler,
	}
	if keys := kind.Pods.LabelKeys(); keys != nil {
		object.PodLabels = labelsIn(rendered.Namespace, d.Map(keys...))
	}
	if wave := d.Annotation(manifest.SyncWaveAnnotation); wave != "" {
		object.Wave, _ = strconv.Atoi(wave) // Argo CD takes anything else for 0 too
	}
	if kind.Ports != nil {
		object.Ports = kind.Ports(d.Object)
	}
	return object
}

func labelsIn(namespace string, entries manifest.Object) []Label {
	var labels []Label
	for _, key := range manifest.Keys(entries) {
		labels = append(labels, Label{namespace, key, entries.Text(key)})
	}
	return labels
}
