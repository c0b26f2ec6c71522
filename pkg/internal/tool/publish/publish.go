// Package publish turns kro's and krop's definitions into the objects that make their kinds known to a server:
// a CustomResourceDefinition, or kcp's APIResourceSchema and APIExport.
package publish

import (
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/engine/catalog"
	"github.com/score-krm/score-krm/pkg/internal/engine/kro"
	"github.com/score-krm/score-krm/pkg/internal/kube/crd"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/spec/apigroup"
)

// The formats.
const (
	CRD = "crd"
	KCP = "kcp"
)

// publisher knows what the other inputs say of the server.
type publisher struct {
	definitions crd.Set
	// bound are the resources that the APIBindings have bound.
	bound []boundResource
	// output bounds the schemas, which custom types that hold each other can make huge.
	output *limit.Meter
	log    diaglog.Log
}

// Publish returns the objects for each definition among the sources, in order of name. After an error it returns none.
func Publish(sources load.Sources, format string) ([]manifest.Object, diag.List) {
	var p publisher
	apis := p.read(sources)
	if p.log.Failed() {
		return nil, p.log.List()
	}
	var objects []manifest.Object
	declared := map[resource]diag.Position{}
	for _, api := range apis {
		own := p.resourceOf(api.Type())
		at := api.Schema.Locate("kind")
		if first, taken := declared[own]; taken {
			p.log.Errorf(at, "two definitions would be published as %s", own).Hint("the other is at " + first.String())
		}
		declared[own] = at

		definition := p.crdOf(api, own)
		if format == KCP {
			schema := resourceSchema(definition)
			objects = append(objects, schema, export(schema, own, p.claims(api)))
		} else {
			objects = append(objects, definition)
		}
		if p.output.Exhausted() {
			break
		}
	}
	if p.log.Failed() {
		return nil, p.log.List()
	}
	return objects, p.log.List()
}

func (p *publisher) read(sources load.Sources) []kro.API {
	inputs, problems := load.Load(sources)
	p.log.Add(problems)
	p.output = inputs.Budget.Output
	providers, err := catalog.New(inputs.Blueprints)
	p.log.Collect(err)

	objects := withoutLists(inputs.Objects)
	p.definitions, problems = crd.Read(objects)
	p.log.Add(problems)
	p.bound = boundResources(objects)

	var apis []kro.API
	for _, custom := range providers.Custom() {
		if api, isDefinition := kro.APIOf(custom); isDefinition {
			apis = append(apis, api)
		}
	}
	if apis == nil && !p.log.Failed() {
		p.log.Errorf(sources.At, "the inputs hold no %s", apigroup.DefinitionKind).
			Hint("only kro's and krop's definitions declare a kind; a Blueprint has none to publish")
	}
	return apis
}

// withoutLists replaces each List, which is how kubectl prints several objects, with its items.
func withoutLists(objects []*document.Node) []*document.Node {
	var flat []*document.Node
	for _, root := range objects {
		if strings.HasSuffix(root.Lookup("kind"), "List") && root.Get("items") != nil {
			flat = append(flat, root.Get("items").Elements()...)
		} else {
			flat = append(flat, root)
		}
	}
	return flat
}

// resource is a type as URLs and permissions name it.
type resource struct{ group, plural string }

func (r resource) String() string { return strings.TrimSuffix(r.plural+"."+r.group, ".") }

// resourceOf takes the plural from a CRD among the inputs, and else from the kind.
func (p *publisher) resourceOf(t kinds.Type) resource {
	if definition := p.definitions.Of(manifest.ID{Group: t.Group, Kind: t.Kind}); definition != nil {
		return resource{t.Group, definition.Plural}
	}
	return resource{t.Group, plural(t.Kind)}
}
