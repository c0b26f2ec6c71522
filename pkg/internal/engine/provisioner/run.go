package provisioner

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
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// run is a provider.Run. The templates all run when the first thing is asked for.
type run struct {
	provider.ObjectsOnly
	evaluated func() *evaluation
}

// Start begins one evaluation.
func (p *Provisioner) Start(use provider.Use) provider.Run {
	return &run{evaluated: sync.OnceValue(func() *evaluation { return p.evaluate(use) })}
}

func (r *run) Check() (diag.List, error) {
	e := r.evaluated()
	if e.log.Failed() {
		return nil, e.log.Err()
	}
	var log diaglog.Log
	log.Add(e.log.List())
	if e.use.Resource["isolated"] == true && (len(e.objects) > 0 || e.mentions(".WorkloadServices")) {
		log.Warnf(e.use.At, "%s is isolated, but its provisioner cannot say what traffic to allow", e.use.Subject).
			Hint("allow it with the option security, or write a Blueprint that contributes calls and admits")
	}
	return log.List(), nil
}

func (r *run) Contribution() (provider.Contribution, error) {
	e := r.evaluated()
	if e.log.Failed() {
		return provider.Contribution{}, e.log.Err()
	}
	contribution := provider.Contribution{Volume: e.volume(), SharedState: e.sharedState, From: e.URI, Custom: true}
	if e.hasNamespaceInText {
		contribution.Pin = "the provisioner " + e.URI + " has an address in that namespace in text"
	}
	if e.scalesWorkload() {
		options := map[string]any{"scaling": map[string]any{"external": true}}
		contribution.Options = document.FromValue(options, e.use.At)
	}
	var log diaglog.Log
	log.Fail(e.use.At, e.checkVolume(contribution.Volume))
	return contribution, log.Err()
}

func (e *evaluation) checkVolume(volume *provider.Volume) error {
	switch {
	case volume == nil || volume.Claim == nil:
		return nil
	case volume.Source != nil:
		return errors.New(e.use.Subject + ": its provisioner gives both a source and a claimSpec")
	case manifest.Object(e.use.Workload).Get("profile", "claimTemplates") != true:
		err := errors.New(e.use.Subject + ": its provisioner gives a claimSpec, which is for one StatefulSet")
		return hints.Add(err, "give the workload the profile statefulset, and the resource no id")
	}
	return nil
}

func (r *run) Output(name string) (any, error) {
	e := r.evaluated()
	if e.log.Failed() {
		return nil, e.log.Err()
	}
	if e.outputs[name] == nil {
		missing := fmt.Errorf("%s has no output %q", e.use.Subject, name)
		return nil, hints.Add(missing, hints.Choices(name, manifest.Keys(e.outputs)))
	}
	return e.outputs[name], nil
}

func (r *run) Objects() ([]provider.Object, error) {
	e := r.evaluated()
	copies := slices.Clone(e.objects)
	for i := range copies {
		copies[i].Object = maps.Clone(copies[i].Object)
	}
	return copies, e.log.Err()
}

func (*run) Status(*manifest.Cluster) map[string]any  { return nil }
func (*run) Exports(*manifest.Cluster) map[string]any { return nil }
