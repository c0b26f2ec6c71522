// Package pod builds a workload's pod template, and the objects that only it needs:
// the ServiceAccount, the ConfigMap of its files, and the wiring of its secrets.
package pod

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/value"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/kubefields"
	"github.com/score-krm/score-krm/pkg/internal/spec/environment"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// Input is a workload whose resources are resolved.
type Input struct {
	*score.Workload
	Options options.Resolved
	Labels  map[string]string
	// Images replace the containers' own, by container name.
	Images        map[string]string
	Mounts        []Mount
	Contributions []provider.Contribution
	Fields        kubefields.Sources
	// Expand replaces the placeholders among pieces that were written at a position.
	Expand     func(pieces []score.Piece, at diag.Position) (value.Text, error)
	ReadSource func(name string) ([]byte, error)
	// Secrets are for others than the containers, such as KEDA. They are fetched with the containers' own.
	Secrets []value.Part
	// Store is only called if the pod needs a secret from it.
	Store func() (environment.SecretStore, error)
	// WithoutStore says that there is no store, so that the user makes a Secret for each of its paths.
	WithoutStore bool
	// Kustomize says that the output passes through kustomize.
	Kustomize bool
}

// Pod is the result of Build.
type Pod struct {
	Template manifest.Object
	// Claims are the claim templates that the pod mounts.
	Claims  []any
	Objects []manifest.Object
	// FilesName names the ConfigMap among Objects, if there is one. It ends in a hash of the content.
	FilesName string
	// Variables has what each container's variables expanded to, by container and name.
	Variables map[string]map[string]value.Text
	// Secrets says where each of Input.Secrets is found.
	Secrets map[value.Part]value.ClusterSecret
	// HandMade are the keys that it reads from Secrets which the user must make.
	HandMade []value.ClusterSecret
	// Sources has the files that were read, by the name that the Score file gives.
	Sources map[string][]byte
}

type builder struct {
	Input
	name    string
	spec    corev1.PodSpec
	files   fileSet
	secrets secretSet
	pod     Pod
	log     diaglog.Log
}

// Build makes the pod. After an error it carries on, to find the others.
func Build(in Input) (Pod, diag.List) {
	b := &builder{Input: in, name: in.Metadata.Name}
	b.pod = Pod{Variables: map[string]map[string]value.Text{}, Sources: map[string][]byte{}}
	b.spec = corev1.PodSpec{ServiceAccountName: in.Options.Account(b.name)}
	b.addContainers()
	b.addPorts()
	b.addShutdown()

	b.locateOtherSecrets()

	pod := b.pod
	pod.Objects = append(b.secretObjects(), b.accountObjects()...)
	if files := b.configMap(); files != nil {
		pod.Objects = append(pod.Objects, files)
		pod.FilesName = files.ID().Name
	}
	b.addFileVolumes(pod.FilesName)
	volumes, claims := b.resourceVolumes()
	b.secure(len(volumes)+len(claims) > 0)

	pod.Claims = claims
	pod.Template = b.template()
	extend(pod.Template, "spec", map[string]any{"volumes": volumes})
	b.addContributedFields(pod.Template)
	b.applyKubernetesFields(pod.Template)
	return pod, b.log.List()
}

func (b *builder) template() manifest.Object {
	labels := func(c provider.Contribution) map[string]string { return c.PodLabels }
	annotations := func(c provider.Contribution) map[string]string { return c.PodAnnotations }
	template := toObject(&corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{
			Labels:      b.podMetadata("podLabels", labels, b.Labels),
			Annotations: b.podMetadata("podAnnotations", annotations, b.PodAnnotations()),
		},
		Spec: b.spec,
	})
	for _, container := range template.Containers() {
		dropEmptyResources(container)
	}
	return template
}

// toObject takes a pointer to one of the API's own types. It goes through JSON, since Kubernetes' own converter
// is slow the first time that it meets a type, and a small render meets each type once.
func toObject(typed any) manifest.Object {
	var fields map[string]any
	encoded, err := json.Marshal(typed)
	if err == nil {
		err = json.Unmarshal(encoded, &fields)
	}
	if err != nil {
		panic(err) // those always convert
	}
	return fields
}

func dropEmptyResources(container manifest.Object) {
	if len(container.Map("resources")) == 0 {
		delete(container, "resources")
	}
}

func newObject(apiVersion, kind, name string) manifest.Object {
	return manifest.Object{"apiVersion": apiVersion, "kind": kind, "metadata": map[string]any{"name": name}}
}

// expandText resolves the text of a variable or a file.
func (b *builder) expandText(text string, at diag.Position) value.Text {
	pieces, err := score.Split(text)
	if err != nil {
		b.log.Fail(at, err)
	}
	return b.expand(pieces, at)
}

// expand logs the placeholders that cannot be replaced, and carries on with a stand-in.
func (b *builder) expand(pieces []score.Piece, at diag.Position) value.Text {
	text, err := b.Expand(pieces, at)
	b.log.Collect(err)
	return text
}
