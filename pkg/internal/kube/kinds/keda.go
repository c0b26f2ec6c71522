package kinds

import (
	"cmp"
	"fmt"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

const kedaGroup = "keda.sh"

// keda's references are optional: a team's own blueprint may scale, or authenticate with, what is made elsewhere.
func keda() []group {
	deployment := Type{"apps", "Deployment"}
	scaledObject := Kind{
		Kind:         "ScaledObject",
		Autoscaler:   true,
		ReportsReady: true,
		References: []Reference{
			{
				Path:     "spec.scaleTargetRef.name",
				Default:  deployment,
				Renamed:  []Type{deployment, {"apps", "StatefulSet"}, rollout},
				Optional: true,
			},
			{
				Path:  "spec.triggers.authenticationRef.name",
				Kind:  "TriggerAuthentication",
				Group: kedaGroup,
				Skip: func(holder manifest.Object) bool {
					return holder.Text("kind") == "ClusterTriggerAuthentication"
				},
				Optional: true,
			},
		},
		Check: checkScaledObject,
	}
	authentication := Kind{Kind: "TriggerAuthentication", References: []Reference{
		{Path: "spec.secretTargetRef.name", Kind: "Secret", Optional: true},
		{Path: "spec.configMapTargetRef.name", Kind: "ConfigMap", Optional: true},
	}}
	kinds := append([]Kind{scaledObject, authentication}, clusterScoped("ClusterTriggerAuthentication")...)
	return []group{{name: kedaGroup, operator: "KEDA", kinds: kinds}}
}

// checkScaledObject has the rules of KEDA's webhook that need no other object.
func checkScaledObject(o manifest.Object) []Fault {
	const longestAutoscalerName = 63
	var faults []Fault
	autoscaler := cmp.Or(o.Text("spec", "advanced", "horizontalPodAutoscalerConfig", "name"), "keda-hpa-"+o.ID().Name)
	if len(autoscaler) > longestAutoscalerName {
		faults = append(faults, Fault{Message: "KEDA refuses it, since the name " + autoscaler + " is too long"})
	}
	least, _ := o.Int("spec", "minReplicaCount")
	if most, set := o.Int("spec", "maxReplicaCount"); set && least > most {
		faults = append(faults, Fault{Message: "its minReplicaCount is above its maxReplicaCount"})
	}

	triggers := o.Maps("spec", "triggers")
	canWake := false
	names := map[string]bool{}
	for _, trigger := range triggers {
		if scaler := trigger.Text("type"); scaler != "cpu" && scaler != "memory" {
			canWake = true
		}
		name := trigger.Text("name")
		if name != "" && names[name] {
			faults = append(faults, Fault{Message: fmt.Sprintf("two of its triggers are named %q", name)})
		}
		names[name] = true
	}
	if least == 0 && !canWake {
		faults = append(faults, Fault{
			Message: "it scales to zero, and has no trigger that could start a pod again",
			Hint:    "cpu and memory are only measured in running pods; add another trigger, or keep one pod",
		})
	}
	return faults
}
