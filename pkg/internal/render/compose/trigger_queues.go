package compose

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
)

// queue says how a scaler of KEDA's connects to a type of resource, through the outputs that Score gives that type.
// In its texts, @ stands for the resource's key.
type queue struct {
	scaler, resourceType string
	// address is the parameter which shows that a trigger spells out a connection of its own.
	address           string
	metadata, secrets map[string]string
}

var queues = []queue{
	{
		scaler:       "kafka",
		resourceType: "kafka-topic",
		address:      "bootstrapServers",
		metadata: map[string]string{
			"bootstrapServers": "${resources.@.host}:${resources.@.port}",
			"topic":            "${resources.@.name}",
		},
	},
	{
		scaler:       "rabbitmq",
		resourceType: "amqp",
		address:      "host",
		metadata: map[string]string{
			"host":      "amqp://${resources.@.host}:${resources.@.port}",
			"vhostName": "${resources.@.vhost}",
		},
		secrets: map[string]string{"username": "${resources.@.username}", "password": "${resources.@.password}"},
	},
}

// connect fills in the type and the connection of a trigger that is about one of the workload's queues.
func (c *composer) connect(t options.Trigger) (options.Trigger, error) {
	if t.Resource != "" {
		resource, declared := c.Score.Resources[t.Resource]
		if !declared {
			return t, hints.Add(fmt.Errorf("there is no resource %q", t.Resource),
				hints.SuggestKey(t.Resource, c.Score.Resources))
		}
		i := slices.IndexFunc(queues, func(q queue) bool { return q.resourceType == resource.Type })
		if i < 0 || (t.Type != "" && t.Type != queues[i].scaler) {
			return t, hints.Add(fmt.Errorf("this trigger cannot take its connection from a %s", resource.Type),
				"remove resource, and write its outputs in metadata, as in ${resources."+t.Resource+".host}")
		}
		return queues[i].fill(t), nil
	}
	if t.Type == "" {
		return t, errors.New("a trigger needs a type, or a resource")
	}

	i := slices.IndexFunc(queues, func(q queue) bool { return q.scaler == t.Type })
	if i < 0 || queues[i].isSpeltOut(t) {
		return t, nil
	}
	keys := slices.DeleteFunc(manifest.Keys(c.Score.Resources), func(key string) bool {
		return c.Score.Resources[key].Type != queues[i].resourceType
	})
	switch {
	case len(keys) == 1:
		t.Resource = keys[0]
		return queues[i].fill(t), nil
	case len(keys) > 1:
		return t, hints.Add(fmt.Errorf("this trigger could mean any of the resources %s", strings.Join(keys, ", ")),
			"name one under resource")
	case t.AuthenticationRef != nil: // that may have the address
		return t, nil
	}
	return t, hints.Add(fmt.Errorf("this %s trigger has nothing to connect to", t.Type),
		fmt.Sprintf("declare a resource of type %s, or set metadata.%s", queues[i].resourceType, queues[i].address))
}

// isSpeltOut reports whether the trigger gives its own address, in any of KEDA's ways.
func (q queue) isSpeltOut(t options.Trigger) bool {
	return t.Metadata[q.address] != "" || t.Metadata[q.address+"FromEnv"] != "" || t.Secrets[q.address] != ""
}

// fill adds the connection to the trigger's resource. What the trigger says itself wins.
func (q queue) fill(t options.Trigger) options.Trigger {
	withConnection := func(own, connection map[string]string) map[string]string {
		filled := map[string]string{}
		for name, text := range connection {
			if t.Metadata[name] == "" && t.Secrets[name] == "" {
				filled[name] = strings.ReplaceAll(text, "@", t.Resource)
			}
		}
		maps.Copy(filled, own)
		return filled
	}
	filled := t
	filled.Type = q.scaler
	filled.Metadata = withConnection(t.Metadata, q.metadata)
	if t.AuthenticationRef == nil {
		filled.Secrets = withConnection(t.Secrets, q.secrets)
	}
	return filled
}
