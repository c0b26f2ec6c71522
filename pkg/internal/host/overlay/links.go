package overlay

import (
	"cmp"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// checkLinks looks for a patch that has changed one object, and not another that depends on the change.
func (j *judgement) checkLinks() {
	byID := map[manifest.ID]Object{}
	byWorkload := map[string][]Object{}
	for _, object := range j.Objects {
		byID[object.ID()] = object
		if object.Generated != nil && object.Generated.Workload != "" {
			byWorkload[object.Generated.Workload] = append(byWorkload[object.Generated.Workload], object)
		}
	}
	for _, object := range j.ours {
		id := object.ID()
		j.checkMountedKeys(object, byID)
		if id.Group == "" && id.Kind == "Service" {
			j.checkTargetPorts(object, byWorkload[object.Generated.Workload])
		}
		if kind := j.kinds.Of(id); kind.Autoscaler {
			for _, target := range kind.Targets(object.Object) {
				j.checkMeasured(object, byID[target.ID])
			}
		}
	}
}

// checkMountedKeys refuses a volume that names a key which its ConfigMap lacks. Such a pod never starts.
func (j *judgement) checkMountedKeys(object Object, byID map[manifest.ID]Object) {
	for _, volume := range j.kinds.PodTemplate(object.Object).Maps("spec", "volumes") {
		for _, source := range append(volume.Maps("projected", "sources"), volume) {
			wanted := source.Map("configMap")
			id := manifest.ID{Kind: "ConfigMap", Namespace: object.ID().Namespace, Name: wanted.Text("name")}
			configMap, found := byID[id]
			if !found || wanted.Get("optional") == true {
				continue
			}
			for _, item := range wanted.Maps("items") {
				key := item.Text("key")
				if configMap.Get("data", key) == nil && configMap.Get("binaryData", key) == nil {
					j.refusePatch(configMap, "%s mounts the key %s, which %s lacks", object.ID(), key, id)
				}
			}
		}
	}
}

// checkTargetPorts follows each port of a Service that a patch has sent elsewhere. owned are its workload's objects.
func (j *judgement) checkTargetPorts(service Object, owned []Object) {
	for _, before := range service.Generated.Object().Maps("spec", "ports") {
		old := j.targetOf(before, owned)
		for _, port := range service.Maps("spec", "ports") {
			if port.Text("name") != before.Text("name") {
				continue
			}
			target := j.targetOf(port, owned)
			if target == old {
				continue
			}
			at := j.blame(service, "targetPort")
			if target.First == 0 { // a warning, since the cluster may inject a container that has it
				name := port.Text("targetPort")
				j.log.Warnf(at, "%s has the targetPort %s, which no container has", service.ID(), name)
			} else if j.admitsPort(old, owned) && !j.admitsPort(target, slices.Concat(owned, j.handWritten())) {
				j.log.Warnf(at, "%s now leads to port %d, which no network policy admits", service.ID(), target.First).
					Hint("change targetPort in the Score file, or in an Environment's overrides")
			}
		}
	}
}

func (j *judgement) handWritten() []Object {
	return slices.DeleteFunc(slices.Clone(j.Objects), func(object Object) bool { return object.Generated != nil })
}

// targetOf returns the pod's port to which a Service's port leads. Its number is 0 for a name that no container has.
func (j *judgement) targetOf(port manifest.Object, owned []Object) kinds.Ports {
	number, _ := port.Int("targetPort")
	if port.Get("targetPort") == nil {
		number, _ = port.Int("port")
	}
	if name := port.Text("targetPort"); name != "" {
		number = j.portNamed(name, owned)
	}
	return kinds.Ports{Protocol: cmp.Or(port.Text("protocol"), "TCP"), First: number, Last: number}
}

func (j *judgement) portNamed(name string, owned []Object) int64 {
	for _, object := range owned {
		for _, container := range j.kinds.PodTemplate(object.Object).Containers() {
			for _, declared := range container.Maps("ports") {
				if number, _ := declared.Int("containerPort"); declared.Text("name") == name {
					return number
				}
			}
		}
	}
	return 0
}

// admitsPort reports whether one of the objects is a policy that lets some caller in on the port.
func (j *judgement) admitsPort(port kinds.Ports, objects []Object) bool {
	covers := func(allowed kinds.Allowed) bool { return allowed.Ports.Covers(port) }
	for _, object := range objects {
		kind := j.kinds.Of(object.ID())
		if kind.Policies == nil {
			continue
		}
		for _, policy := range kind.Policies(object.Object) {
			if !policy.Outbound && slices.ContainsFunc(policy.Allows, covers) {
				return true
			}
		}
	}
	return false
}

// checkMeasured warns of a container whose use the autoscaler cannot measure. A LimitRange may still mend that.
func (j *judgement) checkMeasured(autoscaler, target Object) {
	if target.Generated == nil {
		return
	}
	template := j.kinds.PodTemplate(target.Object)
	for _, metric := range autoscaler.Maps("spec", "metrics") {
		name := metric.Text("resource", "name")
		if metric.Text("resource", "target", "type") != "Utilization" || requests(template.Map("spec"), name) {
			continue
		}
		endsEarly := func(container manifest.Object) bool { return container.Text("restartPolicy") != "Always" }
		sidecars := slices.DeleteFunc(template.Maps("spec", "initContainers"), endsEarly)
		for _, container := range slices.Concat(sidecars, template.Maps("spec", "containers")) {
			if !requests(container, name) {
				j.log.Warnf(j.blame(target, "resources "+container.Text("name")),
					"%s measures use against requests, but container %q requests no %s",
					autoscaler.ID(), container.Text("name"), name)
			}
		}
	}
}

// requests takes a container or a pod's spec. A limit by itself counts as a request too.
func requests(holder manifest.Object, resource string) bool {
	return holder.Get("resources", "requests", resource) != nil || holder.Get("resources", "limits", resource) != nil
}
