package status

import (
	"bytes"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/tool/describe"
)

// Text is the report for people.
func (r Report) Text() []byte {
	var t describe.Table
	ready := 0
	for _, entry := range r.Workloads {
		if entry.ready() {
			ready++
		}
		t.Row("%s", manifest.Qualified(entry.Namespace, entry.Name))
		for _, condition := range entry.Status.Conditions {
			t.Row("  %s\t%s\t%s", condition.Type, condition.Status, condition.Message)
		}
		for _, resource := range entry.Status.Resources {
			t.Row("  %s (%s)\t%s\t%s", resource.Key, resource.Type, resource.Phase, resource.details())
		}
		if !entry.ready() || entry.Status.Replicas == 0 { // pods that run have their Secrets
			for _, secret := range entry.Secrets {
				t.Row("  needs: %s", secret.Command)
			}
		}
		if entry.Status.Endpoint != "" {
			t.Row("  endpoint: %s", entry.Status.Endpoint)
		}
		if entry.Status.Selector != "" {
			t.Row("  logs: %s", entry.logsCommand())
		}
		t.Row("")
	}
	for _, other := range r.Others {
		t.Row("%s\t%s\t%s", other.Key, other.Phase, other.details())
	}
	for _, platform := range r.Platforms {
		platform.addTo(&t)
	}
	if len(r.Platforms) > 0 && len(r.Workloads)+len(r.Others) == 0 { // their own lines are the verdict
		return bytes.TrimSuffix(t.Bytes(), []byte("\n"))
	}
	verdict := "Ready"
	if !r.Ready {
		verdict = "not ready"
	}
	t.Row("environment %s: %s, with %d of %d workloads ready", r.Name, verdict, ready, len(r.Workloads))
	return t.Bytes()
}

func (e Entry) logsCommand() string {
	command := "kubectl logs -l " + e.Status.Selector
	if e.Namespace != "" {
		command += " -n " + e.Namespace
	}
	return command
}

func (r Resource) details() string {
	details := []string{r.Message}
	for _, name := range manifest.Keys(r.Fields) {
		details = append(details, name+"="+r.Fields[name])
	}
	return strings.TrimSpace(strings.Join(details, " "))
}
