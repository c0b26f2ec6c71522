package platspec

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
)

// Documents are the resources among some inputs. Each list is in order of name, as an API server gives it.
type Documents struct {
	Platforms  []Resource[PlatformSpec]
	Bindings   []Binding
	Registries []Registry
	Members
}

// Members are the resources that describe a Platform's infrastructure.
type Members struct {
	Environments []Resource[EnvironmentSpec]
	Providers    []Resource[ProviderSpec]
	Networks     []Resource[NetworkSpec]
	Clusters     []Resource[ClusterSpec]
	Credentials  []Resource[CredentialSpec]
}

// Is reports whether a document is in one of Platspec's API groups.
func Is(root *document.Node) bool {
	group, _, _ := strings.Cut(root.Lookup("apiVersion"), "/")
	return group == CoreGroup || group == BuildGroup
}

var (
	coreKinds = []string{
		PlatformKind, BindingKind, RegistryKind, EnvironmentKind, ProviderKind, NetworkKind, ClusterKind,
		CredentialKind,
	}
	// The operator gives no blueprint a resource of these kinds.
	buildKinds = []string{"Image", "Node", "SoftwareGroup"}

	platformShape    = shape.For[PlatformSpec]()
	bindingShape     = shape.For[BindingSpec]()
	registryShape    = shape.For[RegistrySpec]()
	environmentShape = shape.For[EnvironmentSpec]()
	providerShape    = shape.For[ProviderSpec]()
	networkShape     = shape.For[NetworkSpec]()
	clusterShape     = shape.For[ClusterSpec]()
	credentialShape  = shape.For[CredentialSpec]()
	headerShape      = shape.For[header]()
)

type header struct {
	APIVersion string `json:"apiVersion" shape:"enum=core.platformspec.io/v1alpha1,build.platformspec.io/v1alpha1"`
	Kind       string `json:"kind" shape:"required=true"`
	Metadata   struct {
		Name      string            `json:"name" shape:"required=true"`
		Namespace string            `json:"namespace"`
		Labels    map[string]string `json:"labels"`
	} `json:"metadata" shape:"required=true" open:"true"`
	Spec   *document.Node `json:"spec"`
	Status *document.Node `json:"status"`
}

// Read validates the documents for which Is holds, and passes over the others.
func Read(documents []*document.Node) (*Documents, error) {
	var log diaglog.Log
	var all []Meta
	for _, root := range documents {
		if !Is(root) {
			continue
		}
		h, err := headerShape.Decode(root, "")
		log.Collect(err)
		if err == nil {
			all = append(all, Meta{h.Kind, h.Metadata.Name, h.Metadata.Namespace, h.Metadata.Labels, root, root.Pos})
		}
	}
	slices.SortStableFunc(all, compare)

	d := &Documents{}
	for i, meta := range all {
		if i > 0 && compare(all[i-1], meta) == 0 {
			log.Errorf(meta.Node.Locate("metadata", "name"), "%s is among the inputs twice", meta).
				Hint("the other is at " + all[i-1].Pos.String())
			continue
		}
		d.add(meta, &log)
	}
	return d, log.Err()
}

func compare(a, b Meta) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Namespace, b.Namespace))
}

func (m Meta) String() string { return fmt.Sprintf("%s %q", m.Kind, m.Name) }

func (d *Documents) add(meta Meta, log *diaglog.Log) {
	switch meta.Kind {
	case PlatformKind:
		d.Platforms = append(d.Platforms, decode(platformShape, meta, log))
	case BindingKind:
		d.Bindings = append(d.Bindings, longForm(decode(bindingShape, meta, log), log))
	case RegistryKind:
		d.Registries = append(d.Registries, Registry{meta, decode(registryShape, meta, log).Spec})
	case EnvironmentKind:
		d.Environments = append(d.Environments, decode(environmentShape, meta, log))
	case ProviderKind:
		d.Providers = append(d.Providers, decode(providerShape, meta, log))
	case NetworkKind:
		d.Networks = append(d.Networks, decode(networkShape, meta, log))
	case ClusterKind:
		d.Clusters = append(d.Clusters, decode(clusterShape, meta, log))
	case CredentialKind:
		d.Credentials = append(d.Credentials, decode(credentialShape, meta, log))
	default:
		if !slices.Contains(buildKinds, meta.Kind) {
			log.Errorf(meta.Node.Locate("kind"), "unknown kind %q in Platspec", meta.Kind).
				Hint(hints.Suggest(meta.Kind, slices.Concat(coreKinds, buildKinds)))
		}
	}
}

func decode[Spec any](reader shape.Struct[Spec], meta Meta, log *diaglog.Log) Resource[Spec] {
	node := meta.Node.Get("spec")
	if node.Absent() {
		node = &document.Node{Kind: document.Map, Pos: meta.Pos}
	}
	spec, err := reader.Decode(node, "spec")
	log.Collect(err)
	return Resource[Spec]{meta, spec}
}

// longForm also reads the short form that Platspec's README shows.
func longForm(r Resource[BindingSpec], log *diaglog.Log) Binding {
	spec := r.Node.Get("spec")
	b := Binding{Resource: r, Platform: r.Spec.Platform}
	if r.Spec.PlatformRef != nil {
		b.Platform = r.Spec.PlatformRef.Name
	}
	if (spec.Get("platformRef") == nil) == (spec.Get("platform") == nil) {
		log.Errorf(r.Node.Locate("spec"), "%s needs one of platformRef and platform", r.Meta)
	}

	for i, mapping := range r.Spec.Mappings {
		mapping.Pos = spec.Locate("blueprintMappings", strconv.Itoa(i), "blueprint", "name")
		b.Mappings = append(b.Mappings, mapping)
	}
	switch {
	case r.Spec.Blueprint != nil && r.Spec.Capability != "":
		b.Mappings = append(b.Mappings, Mapping{r.Spec.Capability, *r.Spec.Blueprint, spec.Locate("blueprint", "name")})
	case r.Spec.Blueprint != nil || r.Spec.Capability != "":
		log.Errorf(r.Node.Locate("spec"), "%s needs capability and blueprint together", r.Meta)
	case len(spec.Get("blueprintMappings").Elements()) == 0:
		log.Errorf(r.Node.Locate("spec"), "%s maps no capability to a blueprint", r.Meta).Hint("add blueprintMappings")
	}
	checkMappings(b, log)
	return b
}

func checkMappings(b Binding, log *diaglog.Log) {
	first := map[string]diag.Position{}
	for _, mapping := range b.Mappings {
		if other, twice := first[mapping.Capability]; twice {
			log.Errorf(mapping.Pos, "%s maps the capability %q twice", b.Meta, mapping.Capability).
				Hint("the other is at " + other.String())
		}
		first[mapping.Capability] = mapping.Pos
		if config := mapping.Blueprint.Config; !config.Absent() && !config.Is(document.Map) {
			log.Errorf(config.Pos, "config must be a map, not %s", config.Describe())
		}
	}
}
