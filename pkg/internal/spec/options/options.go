// Package options holds the platform options: what Score cannot say about a
// workload. Environments and Score files set them in layers.
package options

import (
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
)

// Platform is every option.
type Platform struct {
	Profile        string                     `json:"profile" shape:"default=deployment format=label" doc:"The blueprint that runs the pods."`
	Schedule       string                     `json:"schedule" doc:"When a cronjob runs, in cron's notation."`
	RunBefore      []string                   `json:"runBefore" shape:"format=name uniqueItems=true" doc:"Makes a job a migration, which runs after what it needs and before these workloads."`
	Namespace      string                     `json:"namespace" shape:"format=label" doc:"Unset by default, so that overlays and Argo CD choose."`
	Team           string                     `json:"team" shape:"format=labelValue" doc:"The owning team."`
	Labels         map[string]string          `json:"labels" shape:"keys=key format=labelValue" doc:"For the workload's objects and pods, and its private resources' objects."`
	Annotations    map[string]string          `json:"annotations" shape:"keys=key" doc:"For the workload's objects and its private resources' objects."`
	Selector       map[string]string          `json:"selector" shape:"keys=key format=labelValue" doc:"Replaces the pod selector, to adopt a running Deployment."`
	Scaling        Scaling                    `json:"scaling" doc:"A fixed number of pods, or a range."`
	Strategy       string                     `json:"strategy" shape:"enum=RollingUpdate,Recreate default=RollingUpdate" doc:"How pods are replaced."`
	Service        Service                    `json:"service"`
	ServiceAccount ServiceAccount             `json:"serviceAccount"`
	Resources      Resources                  `json:"resources" doc:"For containers that give neither requests nor limits."`
	Probes         map[string]ContainerProbes `json:"probes" shape:"keys=name" doc:"Probes and their timings, by container name."`
	Shutdown       *Shutdown                  `json:"shutdown"`
	Security       Security                   `json:"security"`
	Observability  Observability              `json:"observability"`

	RestartOnSecretChange *bool       `json:"restartOnSecretChange" doc:"Have Reloader replace the pods when a Secret that they use changes."`
	Kubernetes            *Kubernetes `json:"kubernetes"`
}

// Scaling is one of Replicas, a range and External.
type Scaling struct {
	Replicas    *int `json:"replicas" shape:"minimum=0 maximum=100000" doc:"A fixed number of pods; 1 if there is no range."`
	MinReplicas *int `json:"minReplicas" shape:"minimum=0 maximum=100000" doc:"The bottom of the range. It can be 0 with triggers, or under knative."`
	MaxReplicas *int `json:"maxReplicas" shape:"minimum=1 maximum=100000" doc:"The top of the range."`
	CPU         *int `json:"cpu" shape:"minimum=1 maximum=100000" doc:"Target use of requested CPU, in percent; 70 if there is no other target or trigger."`
	Memory      *int `json:"memory" shape:"minimum=1 maximum=100000" doc:"Target use of requested memory, in percent."`
	Concurrency *int `json:"concurrency" shape:"minimum=1" doc:"Target requests in flight for each pod, under knative."`

	Triggers []Trigger `json:"triggers" doc:"What KEDA scales the range on, such as the length of a queue."`

	External         *bool `json:"external" doc:"Something else sets the replicas, such as an autoscaler of your own."`
	DisruptionBudget *bool `json:"disruptionBudget" doc:"false leaves out the PodDisruptionBudget that several pods get, for one of your own."`
}

// Shutdown says how pods stop.
type Shutdown struct {
	DrainSeconds int64  `json:"drainSeconds" shape:"minimum=0 maximum=86400" doc:"Keep serving this long before the containers are signalled, while proxies drop the pod."`
	GraceSeconds *int64 `json:"graceSeconds" shape:"minimum=0" doc:"When to kill them, draining included. The default is 30 more than drainSeconds."`
}

// Service shapes the workload's Service.
type Service struct {
	Type string `json:"type" shape:"enum=ClusterIP,NodePort,LoadBalancer default=ClusterIP" doc:"The Service's type."`
	Name string `json:"name" shape:"format=label" doc:"The Service's name, if not the workload's."`

	Annotations map[string]string `json:"annotations" shape:"keys=key" doc:"For the Service alone, as a load balancer wants them."`
}

// ServiceAccount shapes the workload's ServiceAccount.
type ServiceAccount struct {
	Annotations map[string]string `json:"annotations" shape:"keys=key" doc:"For a cloud identity, say."`
	Name        string            `json:"name" shape:"format=id maxLength=253" doc:"Its name, if not the workload's."`
	External    *bool             `json:"external" doc:"It is made elsewhere, or by another workload."`
	Rules       []Rule            `json:"rules" doc:"What it may do in its namespace. They become a Role and its binding."`
}

// IsExternal reports whether the account is made elsewhere.
func (a ServiceAccount) IsExternal() bool { return a.External != nil && *a.External }

// Rule allows some requests to the Kubernetes API.
type Rule struct {
	APIGroups     []string `json:"apiGroups" shape:"required=true minItems=1" doc:"The core group is the empty text."`
	Resources     []string `json:"resources" shape:"required=true minItems=1"`
	Verbs         []string `json:"verbs" shape:"required=true minItems=1"`
	ResourceNames []string `json:"resourceNames"`
}

// Resources are a container's requests and limits.
type Resources struct {
	Requests Quantities `json:"requests"`
	Limits   Quantities `json:"limits"`
}

// Quantities are amounts of CPU and memory.
type Quantities struct {
	CPU    string `json:"cpu" shape:"format=quantity" doc:"Cores, as in 0.5 or 500m."`
	Memory string `json:"memory" shape:"format=size" doc:"Bytes, as in 256Mi."`
}

// The Pod Security Standards.
const (
	Privileged = "privileged"
	Baseline   = "baseline"
	Restricted = "restricted"
)

// Security says how pods run, and who may reach them.
type Security struct {
	PodSecurity            string    `json:"podSecurity" shape:"enum=baseline,restricted,privileged default=baseline" doc:"The Pod Security Standard that the pods meet."`
	RunAsNonRoot           *bool     `json:"runAsNonRoot" doc:"Refuse to start as root. restricted implies it."`
	RunAsUser              *int64    `json:"runAsUser" shape:"minimum=0 maximum=2147483647" doc:"The user id, if not the image's."`
	RunAsGroup             *int64    `json:"runAsGroup" shape:"minimum=0 maximum=2147483647" doc:"The group id, if not the image's."`
	FSGroup                *int64    `json:"fsGroup" shape:"minimum=0 maximum=2147483647" doc:"The group that owns volumes; runAsUser by default."`
	ReadOnlyRootFilesystem bool      `json:"readOnlyRootFilesystem" shape:"default=false" doc:"Make the image read-only, with an empty /tmp to write in."`
	Isolate                bool      `json:"isolate" shape:"default=false" doc:"Deny inbound traffic that nothing allows. allowFrom and eventingSink imply it."`
	AllowFrom              *[]string `json:"allowFrom" shape:"format=workload uniqueItems=true" doc:"The only workloads that may call, as name or namespace/name. Unset, it is whoever declares a call."`
	AllowNamespaces        []string  `json:"allowNamespaces" shape:"format=label uniqueItems=true" doc:"Namespaces whose pods may all call."`
	Ingress                bool      `json:"ingress" shape:"default=false" doc:"Anyone may call, on the service's ports."`
	EventingSink           bool      `json:"eventingSink" shape:"default=false" doc:"Knative Eventing may deliver events."`
	EventingSource         bool      `json:"eventingSource" shape:"default=false" doc:"Bind the pods to the Environment's broker, through K_SINK."`
	Egress                 []Egress  `json:"egress" doc:"Networks that it may reach. Once set, it reaches only those, DNS and its resources."`
}

// Egress is a network outside the cluster.
type Egress struct {
	CIDR     string `json:"cidr" shape:"required=true format=cidr"`
	Ports    []int  `json:"ports" shape:"minItems=1" doc:"The default is all."`
	Protocol string `json:"protocol" shape:"enum=TCP,UDP default=TCP" doc:"That of the ports."`
}

// Isolated reports whether inbound traffic is denied unless something allows it.
func (s Security) Isolated() bool { return s.Isolate || s.AllowFrom != nil || s.EventingSink }

// NonRoot reports whether pods must not run as root.
func (s Security) NonRoot() bool {
	return s.PodSecurity == Restricted || (s.RunAsNonRoot != nil && *s.RunAsNonRoot)
}

// Observability switches on metrics, traces and logs. Each is off unless a layer mentions it.
type Observability struct {
	Metrics *Metrics `json:"metrics"`
	Tracing *Tracing `json:"tracing"`
	Logging *Logging `json:"logging"`
}

// Metrics says where Prometheus scrapes.
type Metrics struct {
	Enabled bool   `json:"enabled" shape:"default=true" doc:"false switches off what a lower layer set."`
	Port    int    `json:"port" shape:"default=9090 minimum=1 maximum=65535" doc:"The container's port."`
	Path    string `json:"path" shape:"default=/metrics format=path" doc:"The path to scrape."`
}

// Tracing configures an OpenTelemetry SDK.
type Tracing struct {
	Enabled      bool    `json:"enabled" shape:"default=true" doc:"false switches off what a lower layer set."`
	SamplingRate float64 `json:"samplingRate" shape:"default=0.1 minimum=0 maximum=1" doc:"The share of traces to keep."`
}

// Logging is passed to the containers as variables.
type Logging struct {
	Enabled bool   `json:"enabled" shape:"default=true" doc:"false switches off what a lower layer set."`
	Format  string `json:"format" shape:"default=json" doc:"The value of LOG_FORMAT."`
	Level   string `json:"level" shape:"default=info" doc:"The value of LOG_LEVEL."`
}

// Shape reads the options.
var Shape = shape.For[Platform]()
