package provisioner

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/value"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// input is what a template sees. The exported names are score-k8s's.
//
//nolint:revive // Guid, Uid and Id are spelt as templates spell them.
type input struct {
	Guid, Uid, Type, Class, Id string
	SourceWorkload, Namespace  string

	Params, Metadata, WorkloadMetadata map[string]any
	Init, State, Shared                map[string]any

	use   provider.Use
	meter *meter
	// seed decides the resource's guid and draws.
	seed string
	// standIn is the SourceWorkload of a resource with an id, unless a setting names a real one.
	standIn string
	// knownShared is what the settings add to the shared state.
	knownShared *document.Node
	secrets     givenSecrets
	// texts are the strings that came from the Score file.
	texts []string
	// misreadable are those of them that YAML might read as more than text.
	misreadable []string
}

func newInput(use provider.Use, meter *meter) (*input, error) {
	read, err := use.Settings()
	if err != nil {
		return nil, err
	}
	given := settingsShape.From(read)
	resource := manifest.Object(use.Resource)
	in := &input{
		Type:           resource.Text("type"),
		Class:          resource.Text("class"),
		Id:             resource.Text("id"),
		SourceWorkload: manifest.Object(use.Workload).Text("name"),
		Namespace:      use.Namespace,
		use:            use,
		meter:          meter,
		knownShared:    document.FromValue(given.Shared, use.At),
	}
	workloadMetadata := use.Written.Score.Get("metadata").Value()
	if in.Id == "" {
		in.Id = in.SourceWorkload + "." + resource.Text("key")
	} else {
		// score-k8s gives the first of its users. Names that are made of that would change with each new user.
		if given.SourceWorkload == "" {
			in.standIn = "shared-" + strings.ReplaceAll(in.Id, ".", "-")
		}
		in.SourceWorkload = cmp.Or(given.SourceWorkload, in.standIn)
		workloadMetadata = map[string]any{"name": in.SourceWorkload}
	}
	in.Uid = in.Type + "." + in.Class + "#" + in.Id
	in.seed = in.Uid
	if use.Preview { // it must not get its original's host names
		in.seed += "\x00" + use.Namespace
		given = settings{}
	}
	in.Guid = cmp.Or(given.GUID, guidOf(in.seed))
	in.State = mapOf(given.State, nil)
	in.Params = in.fromScore(use.Params)
	in.Metadata = in.fromScore(use.Written.Resource.Get("metadata").Value())
	in.WorkloadMetadata = in.fromScore(workloadMetadata)
	if slices.ContainsFunc(in.texts, hasMark) {
		return nil, fmt.Errorf("its params or metadata have %s, which templates take for a secret", markStart)
	}
	in.misreadable = meaningfulInYAML(in.texts)
	return in, nil
}

// fromScore converts what a developer wrote, and notes its texts.
func (in *input) fromScore(data any) map[string]any {
	return mapOf(data, func(text value.Text) string {
		for _, part := range text {
			if literal, isLiteral := part.(value.Literal); isLiteral {
				in.texts = append(in.texts, string(literal))
			}
		}
		return in.secrets.encode(text)
	})
}

// mapOf copies data for a template, which may change it. Each text, and each key, goes through encode if that is set.
func mapOf(data any, encode func(value.Text) string) map[string]any {
	fields, isMap := copyOf(data, encode).(map[string]any)
	if !isMap {
		return map[string]any{}
	}
	return fields
}

func copyOf(data any, encode func(value.Text) string) any {
	switch v := data.(type) {
	case map[string]any:
		fields := make(map[string]any, len(v))
		for _, key := range manifest.Keys(v) {
			copyOf(key, encode)
			fields[key] = copyOf(v[key], encode)
		}
		return fields
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = copyOf(item, encode)
		}
		return items
	case int64: // Sprig's functions take an int
		return int(v)
	case string:
		if encode != nil {
			return encode(value.Plain(v))
		}
	case value.Text:
		if encode != nil {
			return encode(v)
		}
	}
	return data
}

// service is a workload, as a template sees it. The tags make toJson print what it does under score-k8s.
type service struct {
	ServiceName string
	// Ports has each port under its name and under its number.
	Ports map[string]port `json:"ports"`
}

type port struct {
	Name       string `json:"name"`
	Port       int    `json:"port"`
	TargetPort int    `json:"target_port"`
	Protocol   string `json:"protocol"`
}

// WorkloadServices describes every workload that WorkloadService finds.
func (in *input) WorkloadServices() (map[string]service, error) {
	all := map[string]service{}
	for _, name := range manifest.Keys(in.use.Peers) {
		found, err := in.WorkloadService(name)
		if err != nil {
			return nil, err
		}
		if found.ServiceName != "" {
			all[name] = found
		}
	}
	return all, nil
}

var errNoSourceWorkload = errors.New("it uses .SourceWorkload as a workload, and a resource with an id has none")

// WorkloadService describes the workload of that name in the resource's namespace, or else the only one that has it.
// It is empty if there is none.
func (in *input) WorkloadService(name string) (service, error) {
	if name != "" && name == in.standIn {
		return service{}, ownError{errNoSourceWorkload}
	}
	peer, err := in.use.Peer(name, "")
	if err == nil && !peer.Found && len(peer.Elsewhere) == 1 && peer.Elsewhere[0] != "" {
		peer, err = in.use.Peer(name, peer.Elsewhere[0])
	}
	if err != nil {
		return service{}, ownError{err}
	}
	if !peer.Found {
		return service{}, nil
	}
	// score-k8s gives a name even to a workload that has no Service.
	found := service{ServiceName: cmp.Or(peer.Host, name), Ports: map[string]port{}}
	for _, declared := range peer.Ports {
		described := port{declared.Name, declared.Port, declared.TargetPort, declared.Protocol}
		found.Ports[declared.Name] = described
		if number := strconv.Itoa(declared.Port); found.Ports[number].Name == "" {
			found.Ports[number] = described
		}
	}
	_, err = in.meter.weigh(reflect.ValueOf(found))
	return found, err
}
