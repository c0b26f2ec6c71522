package kinds

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/score-krm/score-krm/pkg/internal/kube/crd"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// group is what holds for every kind of an API group, whether we describe that kind or not.
type group struct {
	name     string
	operator string
	// native, reportsReady and deliversSecrets are as in Kind.
	native, reportsReady, deliversSecrets bool
	kinds                                 []Kind
}

// Set is the descriptions that one render knows. It never changes.
type Set struct {
	ordered []*Kind
	byType  map[Type]*Kind
	groups  map[string]group
	// clusterScoped has the names of the built-in kinds that have no namespace.
	clusterScoped map[string]bool
	definitions   crd.Set
}

var builtIn = sync.OnceValue(func() *Set {
	set := &Set{byType: map[Type]*Kind{}, groups: map[string]group{}, clusterScoped: map[string]bool{}}
	groups := slices.Concat(kubernetes(), gatewayAPI(), externalSecrets(), argoRollouts(), knative(),
		cloudNativePG(), rabbitMQ(), strimzi(), keda(), istio(), istioNetworking(), otherOperators())
	for _, g := range groups {
		set.groups[g.name] = g
		for _, kind := range g.kinds {
			kind.Group = g.name
			set.add(kind)
			if kind.ClusterScoped() {
				set.clusterScoped[kind.Kind] = true
			}
		}
	}
	return set
})

// BuiltIn returns the descriptions of Kubernetes' own kinds, and of the operators that the built-in blueprints use.
func BuiltIn() *Set { return builtIn() }

// With returns the set with more descriptions. Each replaces an earlier one of its kind.
func (s *Set) With(more ...Kind) *Set {
	if len(more) == 0 {
		return s
	}
	larger := *s
	larger.ordered = slices.Clone(s.ordered)
	larger.byType = maps.Clone(s.byType)
	for _, kind := range more {
		larger.add(kind)
	}
	return &larger
}

// Join returns a set that also has what teams describe in the others. Later ones win, and nil ones add nothing.
func (s *Set) Join(others ...*Set) *Set {
	var added []Kind
	for _, other := range others {
		if other == nil || other == BuiltIn() {
			continue
		}
		s = s.WithDefinitions(other.definitions)
		for _, kind := range other.ordered {
			if !kind.isBuiltIn() {
				added = append(added, *kind)
			}
		}
	}
	return s.With(added...)
}

func (k *Kind) isBuiltIn() bool { return BuiltIn().byType[Type{k.Group, k.Kind}] == k }

func (s *Set) add(kind Kind) {
	completed := s.complete(kind)
	key := Type{kind.Group, kind.Kind}
	if earlier := s.byType[key]; earlier != nil {
		s.ordered[slices.Index(s.ordered, earlier)] = completed
	} else {
		s.ordered = append(s.ordered, completed)
	}
	s.byType[key] = completed
}

// complete adds what the kind's group implies.
func (s *Set) complete(kind Kind) *Kind {
	g := s.groups[kind.Group]
	kind.Native = g.native
	kind.DeliversSecrets = g.deliversSecrets
	kind.ReportsReady = !kind.Statusless && (g.reportsReady || strings.HasSuffix(kind.Group, knativeSuffix))
	kind.Name.MaxLength = cmp.Or(kind.Name.MaxLength, longestName)
	if !g.native {
		kind.Operator = cmp.Or(kind.Operator, g.operator, kind.Group)
	}
	return &kind
}

// All returns the descriptions, in the order in which they were added.
func (s *Set) All() []*Kind { return s.ordered }

// described returns the description of a kind. For one that nobody describes, it says what its group implies.
func (s *Set) described(id manifest.ID) *Kind {
	if kind := s.byType[Type{id.Group, id.Kind}]; kind != nil {
		return kind
	}
	guess := Kind{Group: id.Group, Kind: id.Kind}
	if s.clusterScoped[id.Kind] { // a ClusterIssuer has no namespace, whichever issuer's group it is in
		guess.Scope = clusterScope
	}
	if id.Kind == "Namespace" { // an operator's Namespace, such as a message bus, holds data too
		data := usualData
		data.Holds = "namespace"
		guess.Data = &data
	}
	return s.complete(guess)
}

// Knows reports whether we can tell what objects of a type bring about: a team describes it, or we know its operator.
func (s *Set) Knows(t Type) bool {
	if kind := s.byType[t]; kind != nil && !kind.isBuiltIn() {
		return true
	}
	return s.groups[t.Group].native || s.groups[t.Group].operator != ""
}

// PodTemplate returns an object's pod template, or nil.
func (s *Set) PodTemplate(o manifest.Object) manifest.Object {
	return s.Of(o.ID()).Pods.Template.Map(o)
}
