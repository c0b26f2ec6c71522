package options

import (
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/document"
)

// Trigger is something that KEDA scales a workload on.
type Trigger struct {
	Type     string            `json:"type" doc:"KEDA's name for the scaler, such as kafka, rabbitmq, prometheus or cron."`
	Name     string            `json:"name" doc:"A name for it in KEDA's metrics."`
	Resource string            `json:"resource" doc:"The key of a kafka-topic or amqp resource, which then gives the type and the connection. It may be left out if the workload has just one."`
	Metadata map[string]string `json:"metadata" doc:"The scaler's parameters. They may use ${resources.…}."`
	Secrets  map[string]string `json:"secrets" doc:"Its secret parameters, each one ${resources.…} placeholder. They become a TriggerAuthentication."`

	MetricType        string `json:"metricType" shape:"enum=AverageValue,Value,Utilization"`
	AuthenticationRef *struct {
		Name string `json:"name" shape:"required=true format=id"`
		Kind string `json:"kind" shape:"enum=TriggerAuthentication,ClusterTriggerAuthentication default=TriggerAuthentication"`
	} `json:"authenticationRef" doc:"An authentication that is made elsewhere, in place of secrets."`
}

// Measures reports whether the autoscaler compares the use of cpu or memory with what containers request.
func (s Scaling) Measures(resource string) bool {
	switch {
	case s.MaxReplicas == nil:
		return false
	case slices.ContainsFunc(s.Triggers, func(t Trigger) bool { return t.Type == resource }):
		return true
	case resource == "memory":
		return s.Memory != nil
	default:
		hasOtherTarget := s.Memory != nil || len(s.Triggers) > 0
		return s.CPU != nil || !hasOtherTarget
	}
}

// expandExceptTriggers leaves the text of the triggers as it is. It may read resources, so Compose expands it.
func (p Placeholders) expandExceptTriggers(merged *document.Node) (*document.Node, error) {
	triggers := merged.Get("scaling", "triggers")
	if triggers == nil {
		return p.Expand(merged)
	}
	expanded, err := p.Expand(merged.Without("scaling", "triggers"))
	return expanded.With(triggers, "scaling", "triggers"), err
}
