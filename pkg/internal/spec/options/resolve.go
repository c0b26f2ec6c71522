package options

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
)

// Resolved is the result of layering.
type Resolved struct {
	Platform
	// Data is the same for blueprints. An option that is unset and has no default is absent.
	Data map[string]any
	// Node holds what the layers set, each value at the position that decided it.
	Node *document.Node
	// KubernetesLayers are the layers of the option kubernetes, each by itself.
	KubernetesLayers []Layer

	layers []Layer
}

// IsOwn reports whether an option was written for this workload, and not just in a rule for all.
func (r Resolved) IsOwn(path ...string) bool {
	setsIt := func(layer Layer) bool { return !layer.ForAll && !layer.Get(path...).Absent() }
	return slices.ContainsFunc(r.layers, setsIt)
}

// Account returns the name of the ServiceAccount of the workload with this name.
func (p Platform) Account(workload string) string { return cmp.Or(p.ServiceAccount.Name, workload) }

// Locate returns the position that decided an option, or fallback if no layer sets it.
func (r Resolved) Locate(fallback diag.Position, path ...string) diag.Position {
	if at := r.Node.Locate(path...); r.Node.Get(path...) != nil && at.File != "" {
		return at
	}
	return fallback
}

// Resolve merges the layers, expands their placeholders, and validates the result. unusable names the
// options that the profile cannot honour, as dotted paths. After a fault, the other options are still filled in.
func Resolve(layers []Layer, placeholders Placeholders, profile string, unusable []string) (Resolved, error) {
	var log diaglog.Log
	usable := withoutUnusable(layers, profile, unusable, &log)
	node, err := placeholders.expandExceptTriggers(Merge(usable...))
	log.Collect(err)
	kubernetes := kubernetesLayers(usable, placeholders, &log)
	read, err := Shape.Type().Read(node, "platform")
	log.Collect(err)

	data, _ := read.(map[string]any)
	resolved := Resolved{Data: data, Node: node, KubernetesLayers: kubernetes, layers: usable}
	resolved.Platform = Shape.From(data)
	resolved.checkScaling(&log)
	resolved.checkSecurity(&log)
	resolved.checkProbes(&log)
	resolved.checkShutdown(&log)
	return resolved, log.Err()
}

// withoutUnusable removes options from the layers. Only a rule for all workloads may set one without an error.
func withoutUnusable(layers []Layer, profile string, unusable []string, log *diaglog.Log) []Layer {
	usable := slices.Clone(layers)
	for _, option := range unusable {
		path := strings.Split(option, ".")
		for i, layer := range usable {
			if !layer.ForAll && switchedOn(layer.Get(path...)) {
				log.Errorf(layer.Locate(path...), "the profile %q cannot use the option %s", profile, option).
					Hint("remove the option, or choose another profile")
			}
			usable[i].Node = layer.Without(path...)
		}
	}
	return usable
}

// switchedOn reports whether an option is set, and neither false nor a map with enabled: false.
func switchedOn(option *document.Node) bool {
	return !option.Absent() && !isFalse(option.Text) && !isFalse(option.Lookup("enabled"))
}

// isFalse knows every spelling that reading accepts, such as False and no.
func isFalse(text string) bool {
	isTrue, isBoolean := shape.ParseBool(text)
	return isBoolean && !isTrue
}

func (r Resolved) checkScaling(log *diaglog.Log) {
	s := r.Scaling
	switch {
	case s.External != nil && *s.External && cmp.Or(s.Replicas, s.MinReplicas, s.MaxReplicas) != nil:
		log.Errorf(r.Node.Locate("scaling", "external"), "scaling is external, but also has replicas or a range").
			Hint("keep one of the two")
	case s.Replicas != nil && (s.MinReplicas != nil || s.MaxReplicas != nil):
		log.Errorf(r.Node.Locate("scaling", "replicas"), "scaling has both replicas and a range").
			Hint("keep one of the two")
	case s.MinReplicas != nil && s.MaxReplicas != nil && *s.MinReplicas > *s.MaxReplicas:
		at := r.Node.Locate("scaling", "minReplicas")
		log.Errorf(at, "minReplicas %d is above maxReplicas %d", *s.MinReplicas, *s.MaxReplicas).
			Hint("maxReplicas is set at " + r.Node.Locate("scaling", "maxReplicas").String())
	}
}

func (r Resolved) checkShutdown(log *diaglog.Log) {
	if s := r.Shutdown; s != nil && s.GraceSeconds != nil && s.DrainSeconds > 0 && *s.GraceSeconds <= s.DrainSeconds {
		log.Errorf(r.Node.Locate("shutdown", "graceSeconds"), "graceSeconds leaves no time to stop after draining").
			Hint(fmt.Sprintf("it includes the %d drainSeconds, so make it larger", s.DrainSeconds))
	}
}

func (r Resolved) checkSecurity(log *diaglog.Log) {
	s := r.Security
	for i, network := range s.Egress {
		if slices.ContainsFunc(network.Ports, func(port int) bool { return port < 1 || port > math.MaxUint16 }) {
			log.Errorf(r.Node.Locate("security", "egress", strconv.Itoa(i), "ports"), "a port must be from 1 to 65535")
		}
	}
	if s.PodSecurity == Restricted && s.RunAsNonRoot != nil && !*s.RunAsNonRoot {
		log.Errorf(r.Node.Locate("security", "runAsNonRoot"), "restricted pods must run as non-root").
			Hint("remove runAsNonRoot, or use podSecurity: baseline")
	}
	if s.RunAsUser != nil && *s.RunAsUser == 0 && s.NonRoot() {
		log.Errorf(r.Node.Locate("security", "runAsUser"), "user 0 is root, but the pods must run as non-root").
			Hint("choose another user")
	}
}
