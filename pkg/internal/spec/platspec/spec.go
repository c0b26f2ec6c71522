// Package platspec reads the resources of the Platform Specification, and decides as its operator does
// which blueprint serves each capability in each environment.
//
// Environment, binding, blueprint, provider and context are Platspec's words in this package. They are not our
// Environment and its bindings, a provider.Provider, or the workloads that only leaves out.
package platspec

import (
	"cmp"
	"net/url"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
)

// The API groups. The design group has a package's blueprint.yaml.
const (
	CoreGroup  = "core.platformspec.io"
	BuildGroup = "build.platformspec.io"
	version    = "v1alpha1"
)

// APIVersion is that of a Platform and its bindings.
const APIVersion = CoreGroup + "/" + version

// The kinds that make up a Platform.
const (
	PlatformKind    = "Platform"
	BindingKind     = "BlueprintBinding"
	RegistryKind    = "BlueprintRegistry"
	EnvironmentKind = "Environment"
	ProviderKind    = "Provider"
	NetworkKind     = "Network"
	ClusterKind     = "Cluster"
	CredentialKind  = "Credential"
)

// MemberLabel names the Platform that a resource belongs to.
const MemberLabel = "platform.platformspec.io/name"

// Meta is what every resource has.
type Meta struct {
	Kind, Name, Namespace string
	Labels                map[string]string
	// Node is the whole document, and Pos is where it starts.
	Node *document.Node
	Pos  diag.Position
}

// Resource is a document with its spec.
type Resource[Spec any] struct {
	Meta
	Spec Spec
}

// Reference names another resource.
type Reference struct {
	Name      string `json:"name" shape:"required=true"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
}

// Selector picks resources by their labels. An empty one picks all.
type Selector struct {
	MatchLabels map[string]string `json:"matchLabels"`
}

// PlatformSpec is the spec of a Platform.
type PlatformSpec struct {
	Organization     string         `json:"organization"`
	Description      string         `json:"description"`
	Author           string         `json:"author"`
	Version          string         `json:"version"`
	ContactEmail     string         `json:"contactEmail"`
	DNS              *document.Node `json:"dns"`
	ResourceSelector Selector       `json:"resourceSelector"`
	Requirements     struct {
		General      *document.Node `json:"general"`
		Capabilities []string       `json:"capabilities"`
		Resources    []Count        `json:"resources"`
	} `json:"requirements"`
	DeletionPolicy string         `json:"deletionPolicy" shape:"enum=Delete,Orphan default=Delete"`
	Overrides      map[string]any `json:"overrides"`
	// Environments is the short form of Environment resources.
	Environments []struct {
		Name string `json:"name" shape:"required=true"`
	} `json:"environments"`
}

// Count is how many members of a kind a Platform needs.
type Count struct {
	Kind       string   `json:"kind" shape:"required=true enum=Environment,Cluster,Provider,Network,Credential"`
	Minimum    int      `json:"minimum" shape:"required=true"`
	Maximum    *int     `json:"maximum"`
	Categories []string `json:"categories"`
}

// EnvironmentSpec is the spec of an Environment.
type EnvironmentSpec struct {
	Description  string            `json:"description"`
	ProviderRefs []Reference       `json:"providerRefs"`
	Tags         map[string]string `json:"tags"`
}

// ProviderSpec is the spec of a Provider.
type ProviderSpec struct {
	Category      string         `json:"category" shape:"required=true"`
	Engine        string         `json:"engine" shape:"required=true"`
	CredentialRef *Reference     `json:"credentialRef"`
	Config        map[string]any `json:"config"`
}

// NetworkSpec is the spec of a Network. The operator reads ProviderRef and CIDR, although its CRD lacks them.
type NetworkSpec struct {
	Type         string         `json:"type"`
	ProviderRefs []Reference    `json:"providerRefs"`
	ProviderRef  *Reference     `json:"providerRef"`
	CIDR         string         `json:"cidr"`
	Config       map[string]any `json:"config"`
}

// ClusterSpec is the spec of a Cluster.
type ClusterSpec struct {
	ProviderRefs   []Reference    `json:"providerRefs"`
	EnvironmentRef *Reference     `json:"environmentRef"`
	NetworkRefs    []Reference    `json:"networkRefs"`
	Version        string         `json:"version"`
	Location       string         `json:"location"`
	Config         map[string]any `json:"config"`
}

// CredentialSpec is the spec of a Credential. It says where the values are, and holds none.
type CredentialSpec struct {
	Schema   string            `json:"schema"`
	Provider string            `json:"provider"`
	Source   string            `json:"source" shape:"required=true enum=kubernetes-secret,configmap,env,file,aws-secrets-manager,vault"`
	Location string            `json:"location"`
	Fields   map[string]string `json:"fields"`
	Config   *document.Node    `json:"config"`
}

// BindingSpec is the spec of a BlueprintBinding.
type BindingSpec struct {
	PlatformRef *Reference `json:"platformRef"`
	Selectors   struct {
		Environment Selector `json:"environmentSelector"`
		Cluster     Selector `json:"clusterSelector"`
		Location    Selector `json:"locationSelector"`
	} `json:"selectors"`
	DeletionPolicy string    `json:"deletionPolicy" shape:"enum=Delete,Orphan"`
	Precedence     int       `json:"precedence" shape:"default=100"`
	Mappings       []Mapping `json:"blueprintMappings"`

	// Platform, Capability and Blueprint are the short form of PlatformRef and one mapping.
	Platform   string     `json:"platform"`
	Capability string     `json:"capability"`
	Blueprint  *Blueprint `json:"blueprint"`
}

// Binding is a BlueprintBinding, in its long form.
type Binding struct {
	Resource[BindingSpec]
	// Platform is the name of its Platform.
	Platform string
	Mappings []Mapping
}

// Mapping says which blueprint serves a capability.
type Mapping struct {
	Capability string    `json:"capability" shape:"required=true"`
	Blueprint  Blueprint `json:"blueprint" shape:"required=true"`
	// Pos is where the blueprint is named.
	Pos diag.Position `json:"-"`
}

// Blueprint names a package, or one of our Blueprints.
type Blueprint struct {
	Name     string         `json:"name" shape:"required=true"`
	Version  string         `json:"version"`
	Registry string         `json:"registry"`
	Location string         `json:"location"`
	Config   *document.Node `json:"config"`
}

// Folder is the name of the folder that holds this very version of the package.
func (b Blueprint) Folder() string { return b.Name + "@" + url.PathEscape(cmp.Or(b.Version, "latest")) }

// RegistrySpec is the spec of a BlueprintRegistry.
type RegistrySpec struct {
	Type   string         `json:"type" shape:"required=true enum=oci,git,http,s3,filesystem"`
	URL    string         `json:"url" shape:"required=true"`
	Path   string         `json:"path"`
	Ref    string         `json:"ref"`
	Region string         `json:"region"`
	Auth   *document.Node `json:"auth"`
}

// Registry says where packages are fetched from. A render does not use it.
type Registry struct {
	Meta
	RegistrySpec
}
