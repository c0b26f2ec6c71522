package kclpackage

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/engine/kcl"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// objectsName is the name under which a program lists its objects.
const objectsName = "resources"

var errCredential = errors.New("a credential's value cannot be read, since it would end up in Git; " +
	"write a reference to its Secret, from its location and fields")

// run is a provider.Run. A package only makes objects and status fields.
type run struct {
	*Package
	provider.ObjectsOnly
	use     provider.Use
	objects func() ([]provider.Object, error)
}

// Start begins one evaluation.
func (p *Package) Start(use provider.Use) provider.Run {
	r := &run{Package: p, use: use}
	r.objects = sync.OnceValues(r.makeObjects)
	return r
}

func (r *run) Objects() ([]provider.Object, error) {
	objects, err := r.objects()
	copies := slices.Clone(objects)
	for i := range copies {
		copies[i].Object = maps.Clone(copies[i].Object)
	}
	return copies, err
}

// context is the operator's, with a refusal where that has the values of credentials.
func (r *run) context() map[string]any {
	context := maps.Clone(r.use.PlatspecContext)
	var credentials []any
	for _, credential := range manifest.Object(context).Maps("credentials") {
		credential = maps.Clone(credential)
		credential["data"] = errCredential
		credentials = append(credentials, map[string]any(credential))
	}
	if credentials != nil {
		context["credentials"] = credentials
	}
	return context
}

func (r *run) makeObjects() ([]provider.Object, error) {
	input := kcl.Input{Options: map[string]any{"context": r.context()}, Budget: r.use.Budget.Cost}
	output, err := r.program.Output(input)
	if err != nil {
		return nil, err
	}
	at := r.program.Position(objectsName)
	items, isList := objectsIn(output).([]any)
	if !isList {
		return nil, diag.List{{Position: at, Severity: diag.Error, Message: objectsName + " must be a list of objects"}}
	}

	var log diaglog.Log
	var objects []provider.Object
	for _, item := range items {
		object, err := r.complete(item)
		log.Fail(at, err)
		if err == nil {
			objects = append(objects, provider.Object{Object: object, Template: document.FromValue(item, at)})
		}
	}
	return objects, log.Err()
}

// objectsIn returns the part of a program's output that should be the list of its objects.
func objectsIn(output any) any {
	names, isMap := output.(map[string]any)
	listed, hasList := names[objectsName]
	switch {
	case !isMap:
		return output
	case hasList:
		return listed
	case len(names) == 0:
		return []any{}
	default:
		return []any{names}
	}
}

func (r *run) complete(item any) (manifest.Object, error) {
	if err := kcl.Withheld(item); err != nil {
		return nil, err
	}
	fields, _ := item.(map[string]any)
	object := manifest.Object(maps.Clone(fields))
	if err := r.use.Place(object); err != nil {
		return nil, hints.Add(err, "list the objects under the name "+objectsName)
	}
	if labels := object.Get("metadata", "labels"); labels != nil && object.Map("metadata", "labels") == nil {
		return nil, fmt.Errorf("the labels of %s must be a dict", object.ID())
	}
	return object, nil
}
