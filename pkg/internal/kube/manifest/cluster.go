package manifest

import (
	"slices"
	"sync"
)

// Cluster stands in for an API server. It holds the objects among the inputs, or those that status has read.
type Cluster struct {
	byType func() map[string][]Object
}

// NewCluster calls load when an object is first needed. What Secrets hold is dropped.
func NewCluster(load func() []Object) *Cluster {
	return &Cluster{sync.OnceValue(func() map[string][]Object { return indexByType(load()) })}
}

func indexByType(objects []Object) map[string][]Object {
	byType := map[string][]Object{}
	for _, object := range objects {
		kind := object.ID().Type()
		if kind == "Secret" {
			object = Object{"apiVersion": "v1", "kind": kind, "metadata": object["metadata"]}
			object.Set(nil, "metadata", "annotations") // kubectl keeps a copy of the data there
		}
		byType[kind] = append(byType[kind], object)
	}
	for _, ofType := range byType {
		slices.SortFunc(ofType, func(a, b Object) int { return a.ID().Compare(b.ID()) })
	}
	return byType
}

// Find returns the objects of id's kind that have its name and namespace, as far as both sides give them.
func (c *Cluster) Find(id ID) []Object {
	var found []Object
	for _, object := range c.byType()[id.Type()] {
		other := object.ID()
		sameName := id.Name == "" || id.Name == other.Name
		sameNamespace := id.Namespace == "" || other.Namespace == "" || id.Namespace == other.Namespace
		if sameName && sameNamespace {
			found = append(found, object)
		}
	}
	return found
}

// IsLive reports whether the object was read from a cluster.
func (o Object) IsLive() bool { return o.Get("status") != nil || o.Get("metadata", "uid") != nil }
