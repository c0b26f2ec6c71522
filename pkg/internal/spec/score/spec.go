// Package score reads a workload in any dialect into one model.
package score

import (
	"maps"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
)

// The API group and version of Score.
const (
	Group      = "score.dev"
	APIVersion = Group + "/v1b1"
)

// Spec is a standard Score file.
type Spec struct {
	APIVersion string   `json:"apiVersion" shape:"required=true enum=score.dev/v1b1"`
	Metadata   Metadata `json:"metadata" open:"true" shape:"required=true" doc:"The workload's name and annotations."`
	Body
}

// Body is what a Workload resource holds under spec.
type Body struct {
	Containers map[string]Container `json:"containers" shape:"required=true minItems=1 keys=name" doc:"The containers of one pod, by name."`
	Service    Service              `json:"service"`
	Resources  map[string]Resource  `json:"resources" shape:"keys=name" doc:"What the workload needs, by the key that placeholders use."`
}

// Metadata may hold more keys, which ${metadata.…} can read.
type Metadata struct {
	Name        string                        `json:"name" shape:"required=true format=name" doc:"The workload's name, which its objects take."`
	Annotations map[string]string             `json:"annotations" shape:"keys=key" doc:"Annotations for the pods."`
	Platform    shape.Later[options.Platform] `json:"platform" doc:"Platform options."`
}

// Service is what the workload offers to others.
type Service struct {
	Ports map[string]Port `json:"ports" shape:"keys=name" doc:"The ports, by name."`
}

// Port is one port of the service.
type Port struct {
	Port       int    `json:"port" shape:"required=true minimum=1 maximum=65535" doc:"The port that callers use."`
	TargetPort int    `json:"targetPort" shape:"minimum=1 maximum=65535" doc:"The container's port, if it differs."`
	Protocol   string `json:"protocol" shape:"enum=TCP,UDP default=TCP"`
}

// Container is one container of the pod.
type Container struct {
	Image          string            `json:"image" shape:"required=true minLength=1" doc:"The image, or . for one that is set later."`
	Command        []string          `json:"command" doc:"Replaces the image's entrypoint."`
	Args           []string          `json:"args" doc:"Arguments of the command."`
	Variables      map[string]string `json:"variables" shape:"keys=variable" doc:"Environment variables."`
	Files          map[string]File   `json:"files" doc:"Files to mount, by path."`
	Volumes        map[string]Volume `json:"volumes" doc:"Volumes to mount, by path."`
	Before         map[string]Before `json:"before" shape:"keys=name" doc:"The containers that wait for this one."`
	Resources      options.Resources `json:"resources"`
	LivenessProbe  *options.Probe    `json:"livenessProbe"`
	ReadinessProbe *options.Probe    `json:"readinessProbe"`
	StartupProbe   *options.Probe    `json:"startupProbe" doc:"Not standard Score. Other tools accept it under metadata.platform.probes."`
}

// File has exactly one of Content, BinaryContent and Source.
type File struct {
	Content       *string `json:"content" doc:"The text."`
	BinaryContent *string `json:"binaryContent" doc:"The bytes, in base64."`
	Source        *string `json:"source" shape:"minLength=1" doc:"A file to read, relative to the Score file."`
	Mode          string  `json:"mode" shape:"format=mode" doc:"Permissions, in octal."`
	NoExpand      bool    `json:"noExpand" doc:"Leave placeholders as they are."`
}

// Volume mounts a resource of type volume, or an existing claim.
type Volume struct {
	Source   string `json:"source" shape:"required=true minLength=1" doc:"A placeholder for a resource, or the name of an existing claim."`
	Path     string `json:"path" doc:"A folder inside the volume."`
	ReadOnly bool   `json:"readOnly"`
}

// How far a container gets before those that wait for it start.
const (
	Started  = "started"
	Healthy  = "healthy"
	Complete = "complete"
)

// Before makes another container wait for this one.
type Before struct {
	Ready string `json:"ready" shape:"required=true enum=started,healthy,complete" doc:"How far this container gets first."`
}

// DefaultClass is the class of a resource that names none.
const DefaultClass = "default"

// Resource is something that the workload needs.
type Resource struct {
	Type     string           `json:"type" shape:"required=true format=type" doc:"What it is, such as postgres."`
	Class    string           `json:"class" shape:"format=type default=default" doc:"A variety that the platform offers."`
	ID       string           `json:"id" shape:"format=id minLength=2 maxLength=63" doc:"Shares the resource between all who give this type, class and id."`
	Metadata ResourceMetadata `json:"metadata" open:"true"`
	Params   *document.Node   `json:"params" doc:"What the type's blueprint asks for."`
}

// ResourceMetadata describes a resource.
type ResourceMetadata struct {
	Annotations map[string]string `json:"annotations" shape:"keys=key"`
}

// ForObjects returns the annotations that are not meant for a Score tool, as compose.score.dev/publish-port is.
func (m ResourceMetadata) ForObjects() map[string]string {
	annotations := maps.Clone(m.Annotations)
	maps.DeleteFunc(annotations, func(key, _ string) bool {
		return strings.Contains("."+key, ".score.dev/") || strings.HasPrefix(key, "score.humanitec.io/")
	})
	return annotations
}

// Shape reads a standard Score file.
var Shape = shape.For[Spec]()
