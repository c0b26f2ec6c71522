// Package describe says what workloads become, and which line decided each part of it.
package describe

import (
	"slices"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/value"
	"github.com/score-krm/score-krm/pkg/internal/host/overlay"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
)

// Description is the workloads of some builds, and the objects that belong to none of them.
type Description struct {
	Workloads []Workload `json:"workloads"`
	Others    []Other    `json:"others,omitempty"`
	// Capabilities are those of Platspec's Platforms.
	Capabilities []Capability `json:"capabilities,omitempty"`
}

// Workload is what one workload becomes.
type Workload struct {
	Name        string     `json:"name"`
	Namespace   string     `json:"namespace,omitempty"`
	Environment string     `json:"environment"`
	Source      string     `json:"source"`
	Profile     string     `json:"profile"`
	Endpoint    string     `json:"endpoint,omitempty"`
	Selector    string     `json:"selector"`
	Resources   []Resource `json:"resources"`
	Options     []Decided  `json:"options"`
	Variables   []Decided  `json:"variables"`
	Objects     []string   `json:"objects"`
	Data        []Stored   `json:"data,omitempty"`
}

// Resource is one of a workload's resources.
type Resource struct {
	Key       string `json:"key"`
	Type      string `json:"type"`
	Class     string `json:"class"`
	ID        string `json:"id,omitempty"`
	Name      string `json:"name"`
	Blueprint string `json:"blueprint"`
	Binding   string `json:"binding,omitempty"`
	// Outputs show each secret as its reference.
	Outputs map[string]string `json:"outputs,omitempty"`
	Calls   []string          `json:"calls,omitempty"`
	Route   string            `json:"route,omitempty"`
	Objects []string          `json:"objects,omitempty"`
	Data    []Stored          `json:"data,omitempty"`
}

// Decided is an option or a variable, with what set it.
type Decided struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Source string `json:"source"`
}

// Other is an instance of a kro definition, or an add-on that runs once.
type Other struct {
	Name    string   `json:"name"`
	Source  string   `json:"source"`
	Objects []string `json:"objects"`
	Data    []Stored `json:"data,omitempty"`
}

// Describe explains the builds.
func Describe(builds []*overlay.Result) Description {
	d := Description{Workloads: []Workload{}}
	for _, build := range builds {
		v := NewView(build)
		for _, w := range v.Workloads() {
			d.Workloads = append(d.Workloads, v.describe(w))
		}
		for _, part := range v.Others() {
			d.Others = append(d.Others, Other{
				Name:    part.Use.Subject,
				Source:  line(part.Use.At),
				Objects: names(v.Final(part)),
				Data:    v.stored(v.Final(part)),
			})
		}
		for _, capability := range v.Capabilities() {
			d.Capabilities = append(d.Capabilities, v.describeCapability(capability))
		}
	}
	return d
}

func (v *View) describe(w *model.Workload) Workload {
	described := Workload{
		Name:        w.Name,
		Namespace:   v.Namespace(w),
		Environment: w.Environment.Name,
		Source:      line(w.Score.Pos()),
		Profile:     w.Options.Profile,
		Endpoint:    v.Endpoint(w),
		Selector:    v.Selector(w),
		Resources:   []Resource{},
		Options:     append(flatten(w.Options.Data, w.Options.Node, nil), contributedFields(w)...),
		Variables:   v.variables(w),
		Objects:     names(v.Final(w.Parts...)),
		Data:        v.stored(v.Final(w.Parts...)),
	}
	for _, key := range manifest.Keys(w.Resources) {
		described.Resources = append(described.Resources, v.describeResource(key, w.Resources[key], w))
	}
	return described
}

func (v *View) describeResource(key string, r *model.Resource, w *model.Workload) Resource {
	described := Resource{
		Key:       key,
		Type:      r.Type,
		Class:     r.Class,
		ID:        r.ID,
		Name:      r.Name,
		Objects:   names(v.Final(r.Part)),
		Data:      v.stored(v.Final(r.Part)),
		Blueprint: "none, handed to the profile",
		Outputs:   map[string]string{},
	}
	if r.Use == nil {
		return described
	}
	info := r.Use.Provider.Info()
	described.Blueprint = info.Name
	if r.Binding != nil {
		described.Binding = line(r.Binding.Node.Pos)
	}
	run := r.Use.Start()
	for _, name := range info.Outputs {
		// An output that the workload does not read may fail, and is then left out.
		if data, err := run.Output(name); err == nil {
			described.Outputs[name] = show(data)
		}
	}
	for _, call := range r.Contribution.Calls {
		if call.Workload == "" {
			continue
		}
		if call.Namespace == "" || call.Namespace == w.Namespace {
			described.Calls = append(described.Calls, call.Workload)
		} else {
			described.Calls = append(described.Calls, call.Namespace+"/"+call.Workload)
		}
	}
	if route := r.Contribution.Route; route != nil {
		described.Route = route.String()
	}
	return described
}

func show(data any) string {
	text, err := value.Of(data)
	if err != nil {
		return "<holds a secret>"
	}
	return text.String()
}

func line(at diag.Position) string { return diag.Position{File: at.File, Line: at.Line}.String() }

func nameOf(object overlay.Object) string { return object.Text("kind") + "/" + object.ID().Name }

func names(objects []overlay.Object) []string {
	slices.SortFunc(objects, func(a, b overlay.Object) int { return a.ID().Compare(b.ID()) })
	list := make([]string, len(objects))
	for i, object := range objects {
		list[i] = nameOf(object)
	}
	return list
}
