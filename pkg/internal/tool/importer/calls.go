package importer

import (
	"fmt"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// call is the address of another workload's Service in some text.
type call struct {
	// start and end enclose the part of the host name that a placeholder can give.
	start, end int
	// text is the Score text for that part.
	text string
}

// literal returns the Score text for the plain text of a variable, with a placeholder for each address in it.
// The port stays a number, since a placeholder for it would limit the call to that one port.
func (w *workload) literal(variable, text string) string {
	var result strings.Builder
	end := 0
	for _, found := range w.findCalls(variable, text) {
		result.WriteString(escapeDollars(text[end:found.start]))
		result.WriteString(found.text)
		end = found.end
	}
	return result.String() + escapeDollars(text[end:])
}

// declareCalls adds a resource for each address in text that stays as it is, so that isolation admits those calls.
// name is the key or the flag that the text is the value of, or "".
func (w *workload) declareCalls(name, text string) { w.findCalls(name, text) }

// declareCallsIn is declareCalls for all that a ConfigMap holds. The ConfigMap may be nil.
func (w *workload) declareCallsIn(configMap *original) {
	if configMap == nil {
		return
	}
	data := configMap.TextsByKey("data")
	for _, key := range manifest.Keys(data) {
		w.declareCalls(key, data[key])
	}
}

// findCalls adds a resource of type service for each address in text, or else a remark for the report.
// It returns the addresses that a placeholder can give.
func (w *workload) findCalls(variable, text string) []call {
	if w.caution >= withoutService {
		return nil
	}
	var calls []call
	for _, span := range address().FindAllStringSubmatchIndex(text, -1) {
		m := mentionAt(span, text, variable)
		to, found := w.resolveHost(m.host)
		if !found || m.mark == "/" {
			continue
		}
		for _, target := range w.workloadsBehind(to.service) {
			if !w.declareCall(m, to, target) {
				continue
			}
			// A placeholder gives the name of another workload's own Service, in its known namespace.
			isInNamespace := to.namespace == "" || to.namespace == target.namespace()
			if target == w || to.isPod || to.service != target.service || !isInNamespace {
				continue
			}
			written, replacement := w.hostPlaceholder(target, to.namespace)
			if strings.HasPrefix(m.host, written) {
				start := len(m.lead) + len(m.mark)
				calls = append(calls, call{start: start, end: start + len(written), text: replacement})
			}
		}
	}
	return calls
}

// declareCall adds the resource for a call and returns true if the call is certain. It reports what is left to do.
func (w *workload) declareCall(m mention, to destination, target *workload) bool {
	isHost := m.isHost(to)
	if !isHost && !m.mayBeHost(to) {
		return false
	}
	isAssumed := to.namespace != "" && target.namespace() == ""
	isLikelyHere := to.namespace == homeOf(to.service) && w.namespace() == ""
	if !isHost || (isAssumed && !isLikelyHere) {
		w.toCheck(fmt.Sprintf("%s may be a call to %s; if so, declare it", m, target.name()))
		return false
	}
	if target.service == nil {
		w.toCheck(fmt.Sprintf("%s leads to %s, which has no service to declare", m, target.name()))
		return false
	}
	w.serviceResource(target)
	if isAssumed {
		w.toCheck(fmt.Sprintf("%s is taken for %s, and will not follow it out of %s", m, target.name(), to.namespace))
	}
	for _, port := range to.closedPorts(target, m.port) {
		w.toCheck(fmt.Sprintf("%s needs the port %s under service.ports of %s", m, port, target.name()))
	}
	return true
}

// hostPlaceholder declares a call. It returns the start of a host name, and the Score text that gives just that.
func (w *workload) hostPlaceholder(target *workload, namespace string) (written, replacement string) {
	name := target.service.id.Name
	output := "${resources." + w.serviceResource(target) + ".host}"
	switch namespace {
	case "":
		return name, output
	case w.namespace(): // the address should follow the workloads into another namespace
		return name + "." + namespace, output + ".${pod.metadata.namespace}"
	}
	return name + "." + namespace + ".svc", output
}

func (w *workload) serviceResource(target *workload) string {
	return w.resource(target.name(), func(key string) manifest.Object {
		resource := manifest.Object{"type": "service"}
		if key != target.name() {
			resource.Set(target.name(), "params", "workload")
		}
		if target.namespace() != w.namespace() {
			resource.Set(target.namespace(), "params", "namespace")
		}
		return resource
	})
}
