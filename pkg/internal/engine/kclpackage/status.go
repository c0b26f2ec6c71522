package kclpackage

import (
	"errors"
	"maps"

	"github.com/score-krm/score-krm/pkg/internal/engine/kcl"
	"github.com/score-krm/score-krm/pkg/internal/kube/defaults"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// The names that a status expression sees.
const (
	childrenName = "childResources"
	configName   = "config"
	contextName  = "context"
)

var (
	errNotLive    = errors.New("this is not known until the object is applied")
	errSecretData = errors.New("a Secret's values cannot be read, since they would end up in Git")
)

// Status leaves out a field whose expression fails, as one does that reads the status of an object which is not live.
func (r *run) Status(live *manifest.Cluster) map[string]any {
	fields := r.Exports(live)
	maps.DeleteFunc(fields, func(_ string, data any) bool {
		_, failed := data.(error)
		return failed
	})
	return fields
}

func (r *run) Exports(live *manifest.Cluster) map[string]any {
	fields := map[string]any{}
	if len(r.status) == 0 {
		return fields
	}
	children, allLive := r.children(live)
	for name, program := range r.status {
		data, err := r.evaluate(program, children)
		// A controller may yet fill in the field that was not found, so None is no answer.
		if err == nil && data == nil && !allLive && r.readsChildren(program, children) {
			err = errNotLive
		}
		fields[name] = data
		if err != nil {
			fields[name] = err
		}
	}
	return fields
}

func (r *run) evaluate(program *kcl.Program, children map[string]any) (any, error) {
	context := r.context()
	data, err := program.Value(kcl.Input{
		Variables: map[string]any{childrenName: children, configName: context["config"], contextName: context},
		Budget:    r.use.Budget.Cost,
	})
	if err != nil {
		return nil, err
	}
	return data, kcl.Withheld(data)
}

// readsChildren reports whether an expression fails once the objects are withheld from it.
func (r *run) readsChildren(program *kcl.Program, children map[string]any) bool {
	withheld := map[string]any{}
	for key := range children {
		withheld[key] = errNotLive
	}
	_, err := r.evaluate(program, withheld)
	return err != nil
}

// children returns the objects by APIVERSION/KIND. For one that is not live, the rendered one stands in.
func (r *run) children(live *manifest.Cluster) (children map[string]any, allLive bool) {
	objects, _ := r.objects() // Objects reports the error
	children = map[string]any{}
	allLive = true
	for _, object := range objects {
		var child manifest.Object
		if found := live.Find(object.ID()); len(found) == 1 && found[0].IsLive() {
			child = maps.Clone(found[0])
		} else {
			child = standIn(defaults.Apply(object.Object, r.use.Kinds))
			allLive = false
		}
		if object.ID().Type() == "Secret" {
			child["data"] = errSecretData
		}
		key := object.Text("apiVersion") + "/" + object.Text("kind")
		others, _ := children[key].([]any)
		children[key] = append(others, map[string]any(child))
	}
	return children, allLive
}

// standIn withholds what only a server can say of an object. Otherwise such a field would read as Undefined,
// and an expression would go on with its fallback.
func standIn(rendered manifest.Object) manifest.Object {
	object := maps.Clone(rendered)
	object["status"] = errNotLive
	withhold(object, "metadata", "uid", "resourceVersion", "generation", "creationTimestamp")
	switch object.ID().Type() {
	case "PersistentVolumeClaim":
		withhold(object, "spec", "volumeName", "storageClassName")
	case "Service":
		withhold(object, "spec", "clusterIP", "clusterIPs", "ipFamilies")
		if exposure := object.Text("spec", "type"); exposure == "NodePort" || exposure == "LoadBalancer" {
			withholdNodePorts(object)
		}
	}
	return object
}

// withhold covers those fields of a map that were not written.
func withhold(object manifest.Object, parent string, fields ...string) {
	for _, field := range fields {
		if object.Get(parent, field) == nil {
			object.Set(errNotLive, parent, field)
		}
	}
}

func withholdNodePorts(service manifest.Object) {
	var ports []any
	for _, port := range service.Maps("spec", "ports") {
		port = maps.Clone(port)
		if port["nodePort"] == nil {
			port["nodePort"] = errNotLive
		}
		ports = append(ports, map[string]any(port))
	}
	service.Set(ports, "spec", "ports")
}
