package provider

import (
	"cmp"
	"maps"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// Workload is the variable workload. Its pointers are nil, and so absent, until their stage.
type Workload struct {
	Name      string            `json:"name" doc:"Its name."`
	Namespace string            `json:"namespace" doc:"Its namespace, or empty if overlays choose."`
	Team      string            `json:"team" doc:"Its team, or empty."`
	Labels    map[string]string `json:"labels" doc:"The labels of its pods."`
	Selector  map[string]string `json:"selector" doc:"The labels that select its pods."`
	Ports     []score.NamedPort `json:"ports" doc:"The Score file's service ports, by name."`
	Platform  any               `json:"platform" doc:"The options. One that is unset and has no default is absent."`
	Isolated  bool              `json:"isolated" doc:"Whether inbound traffic is denied unless something allows it."`
	Profile   Profile           `json:"profile" doc:"What its profile can do."`
	Resources []Declared        `json:"resources" doc:"Its resources as the Score file declares them, by key."`
	Score     any               `json:"score" doc:"The whole Score file, for a profile with provisioning: false."`
	Address   *Address          `json:"address" doc:"Where callers find it. Known to all but the profile's address."`

	Callers    *[]Caller          `json:"callers" doc:"Who may call it: allowFrom, or else those that declare a call. Known once every resource has contributed."`
	Routes     *map[string]Routed `json:"routes" doc:"Its routes, by resource key. Known with callers."`
	Volumes    *[]Mounted         `json:"volumes" doc:"The volumes that its containers mount. Known with callers."`
	Containers *[]ContainerFacts  `json:"containers" doc:"Its containers. Known with callers."`
	Wave       *int               `json:"wave" doc:"The Argo CD sync wave of its pods: 0 unless the render has a migration. Known with callers."`
	LastWave   *int               `json:"lastWave" doc:"The wave after all migrations, for objects that none of them needs; or 0. Known with callers."`

	Calls        *[]Call            `json:"calls" doc:"What it connects to. Known once the add-ons have contributed too."`
	Admits       *[]Admit           `json:"admits" doc:"Who else may connect to it. Known with calls."`
	ServicePorts *[]score.NamedPort `json:"servicePorts" doc:"ports, and those that add-ons contribute to the Service. Known with calls."`
	PodTemplate  any                `json:"podTemplate" doc:"The finished pod template. Known with calls."`
	Claims       any                `json:"claims" doc:"The claim templates, for a profile with claimTemplates. Known with calls."`
	Triggers     *[]Trigger         `json:"triggers" doc:"The option scaling.triggers, with its placeholders replaced. Known with calls, if there are any."`
}

// WithWorkloadFields returns a copy of the variable workload that also has the named fields of a later stage.
func WithWorkloadFields(variable map[string]any, later Workload, fields ...string) map[string]any {
	extended := make(map[string]any, len(variable)+len(fields))
	maps.Copy(extended, variable)
	maps.Copy(extended, WorkloadShape.Data(later, fields...))
	return extended
}

// Profile is the field workload.profile.
type Profile struct {
	Name           string      `json:"name" doc:"The profile's name."`
	Controller     *Controller `json:"controller" doc:"The kind that owns the pods, if the profile says."`
	ClaimTemplates bool        `json:"claimTemplates" doc:"Whether each pod gets its own copy of a private volume."`
	Routing        bool        `json:"routing" doc:"false if the profile serves routes itself."`
}

// Declared is a resource as a Score file declares it.
type Declared struct {
	Key    string `json:"key"`
	Type   string `json:"type"`
	Class  string `json:"class"`
	ID     string `json:"id"`
	Params any    `json:"params" doc:"With placeholders as they were written."`
}

// Address is where callers find a workload.
type Address struct {
	Host   string            `json:"host" doc:"A Service's name, or a full host name if it has a dot. Empty if it cannot be called."`
	Ports  []score.NamedPort `json:"ports" doc:"The ports that callers use."`
	Via    []string          `json:"via" shape:"format=label" doc:"The namespaces of a proxy that all its traffic passes through."`
	Canary string            `json:"canary" doc:"A second Service that each route should lead to, with the weight 0. Usually empty."`
	Split  bool              `json:"split" doc:"Whether a second Service selects its pods too, as a canary's does."`
}

// PodPort is a port of a pod, as network policies name it.
type PodPort struct {
	Port     int    `json:"port" shape:"required=true minimum=1 maximum=65535"`
	Protocol string `json:"protocol" shape:"enum=TCP,UDP default=TCP"`
}

// DistinctPorts returns the ports in order, each once.
func DistinctPorts(ports []PodPort) []PodPort {
	return slices.Compact(slices.SortedFunc(slices.Values(ports), func(a, b PodPort) int {
		return cmp.Or(cmp.Compare(a.Port, b.Port), cmp.Compare(a.Protocol, b.Protocol))
	}))
}

// Caller is a workload that may call another.
type Caller struct {
	Name           string    `json:"name"`
	Namespace      string    `json:"namespace"`
	Ports          []PodPort `json:"ports" doc:"The pod's ports that it may use."`
	ServiceAccount string    `json:"serviceAccount" doc:"The name of its ServiceAccount."`
}

// Mounted is a volume that a container mounts.
type Mounted struct {
	Name       string `json:"name" doc:"The resource's name, or the existing claim's."`
	SingleNode bool   `json:"singleNode" doc:"Whether only one node can attach it. An existing claim is taken to be so."`
	Shared     bool   `json:"shared" doc:"Whether it has an id."`
	Existing   bool   `json:"existing" doc:"Whether it is a claim made elsewhere."`
}

// ContainerFacts is what add-ons know of a container before the pod is built.
type ContainerFacts struct {
	Name     string   `json:"name"`
	Init     bool     `json:"init" doc:"Whether it finishes before the others start."`
	Requests []string `json:"requests" doc:"Which of cpu and memory it requests, or limits, which Kubernetes takes as a request."`
}

// Trigger is a trigger of KEDA's, ready to be written.
type Trigger struct {
	Type              string            `json:"type"`
	Name              string            `json:"name"`
	MetricType        string            `json:"metricType"`
	Metadata          map[string]string `json:"metadata"`
	AuthenticationRef map[string]string `json:"authenticationRef" doc:"Its name and kind, or empty."`
	Secrets           []TriggerSecret   `json:"secrets"`
	Values            map[string]string `json:"values" doc:"The entries of its secrets that turned out to be plain text."`
	Calls             []Call            `json:"calls" doc:"What the workload calls for the resources that the trigger reads."`
}

// TriggerSecret is where KEDA finds a secret parameter.
type TriggerSecret struct {
	Parameter string `json:"parameter"`
	Name      string `json:"name" doc:"The Secret."`
	Key       string `json:"key"`
	External  bool   `json:"external" doc:"Whether the Secret may be made outside this render."`
}

// Resource is the variable resource.
type Resource struct {
	Name      string   `json:"name" doc:"A name for its objects: at most 63 characters, starting with a letter."`
	Key       string   `json:"key" doc:"Its key in the Score file, or its id if it is shared."`
	Type      string   `json:"type"`
	Class     string   `json:"class"`
	ID        string   `json:"id" doc:"Empty unless it is shared."`
	Namespace string   `json:"namespace" doc:"The namespace of its users, or empty."`
	Consumers []string `json:"consumers" doc:"The names of the workloads that declare it. Only a network policy should read this."`
	Isolated  bool     `json:"isolated" doc:"Whether it should admit its consumers alone."`

	Annotations map[string]string `json:"annotations" doc:"Its metadata.annotations, but for those of Score's tools. Empty if it is shared."`
}

// Environment is the variable environment.
type Environment struct {
	Name            string `json:"name"`
	Domain          string `json:"domain"`
	KeepData        bool   `json:"keepData" doc:"Whether data should outlive its workload."`
	Preview         bool   `json:"preview" doc:"Whether this is a preview's copy."`
	Values          any    `json:"values" doc:"The Environment's values, each text or a secret."`
	ExternalSecrets string `json:"externalSecrets" doc:"The apiVersion of ExternalSecret that the cluster serves, or empty if it has none."`
	PodSecurity     string `json:"podSecurity" doc:"The Pod Security Standard that the rules for all workloads give."`

	Namespaces *[]Namespace `json:"namespaces" doc:"For an environment add-on: the namespaces that those rules and the workloads name."`
	Platform   any          `json:"platform" doc:"For one that serves a capability of a Platspec Platform: the context that a KCL package gets, with the status fields of earlier ones under capabilities."`
}

// Namespace is a namespace of the environment.
type Namespace struct {
	Name        string   `json:"name"`
	PodSecurity string   `json:"podSecurity" doc:"The strictest standard that all its workloads meet."`
	Teams       []string `json:"teams" doc:"The teams of its workloads."`
}

// Addon is an item of the variable addons.
type Addon struct {
	Name    string `json:"name" doc:"The name of an add-on that runs once, and has outputs."`
	Outputs any    `json:"outputs" doc:"Its outputs. They are known under every scope, so they cannot read environment.namespaces."`
}

// Peer is the result of peer(name) and peer(name, namespace).
type Peer struct {
	Found     bool              `json:"found" doc:"Whether it is among the inputs."`
	Name      string            `json:"name"`
	Namespace string            `json:"namespace"`
	Host      string            `json:"host" doc:"Its host name as the caller must write it. Empty if it cannot be called."`
	Ports     []score.NamedPort `json:"ports"`
	Elsewhere []string          `json:"elsewhere" doc:"If it is not found, the namespaces that have a workload of that name."`
}

// The shapes of what expressions see, and of a profile's address.
var (
	WorkloadShape    = shape.For[Workload]()
	ResourceShape    = shape.For[Resource]()
	EnvironmentShape = shape.For[Environment]()
	PeerShape        = shape.For[Peer]()
	AddonShape       = shape.For[Addon]()
	AddressShape     = shape.For[Address]()
)
