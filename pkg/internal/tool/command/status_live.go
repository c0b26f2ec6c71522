package command

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/host/overlay"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/tool/status"
)

// liveSource is where status finds the live objects.
type liveSource struct{ file, kubeconfig, kubeContext string }

// observe compares each build with what is live now.
func (s liveSource) observe(ctx context.Context, builds []*overlay.Result) ([]status.Report, error) {
	var reports []status.Report
	for _, build := range builds {
		live, err := s.read(ctx, build)
		if err != nil {
			return nil, err
		}
		compare := func() status.Report {
			return status.Of(build, manifest.NewCluster(func() []manifest.Object { return live }))
		}
		report := compare()
		if !report.Ready && s.file == "" {
			live = append(live, s.podsAndEvents(ctx, live)...)
			report = compare()
		}
		reports = append(reports, report)
	}
	return reports, nil
}

func (s liveSource) read(ctx context.Context, build *overlay.Result) ([]manifest.Object, error) {
	if s.file != "" {
		text, err := os.ReadFile(s.file)
		if err != nil {
			return nil, err
		}
		return manifest.Parse(s.file, text)
	}
	var wanted []manifest.Object
	for _, object := range build.Objects {
		if object.Generated != nil && object.Text("kind") != "Secret" {
			wanted = append(wanted, object.Object)
		}
	}
	return s.get(ctx, manifest.StreamOf(wanted...), "--filename=-", "--ignore-not-found")
}

// podsAndEvents reads what tells why objects are not ready. A user who may not list them still gets a report.
func (s liveSource) podsAndEvents(ctx context.Context, live []manifest.Object) []manifest.Object {
	namespaces := map[string]bool{}
	for _, object := range live {
		namespaces[object.ID().Namespace] = true
	}
	delete(namespaces, "")
	var found []manifest.Object
	for _, namespace := range manifest.Keys(namespaces) {
		pods, _ := s.get(ctx, nil, "pods", "--namespace="+namespace)
		events, _ := s.get(ctx, nil, "events", "--namespace="+namespace, "--field-selector=type=Warning")
		found = slices.Concat(found, pods, events)
	}
	return found
}

// get runs kubectl get.
func (s liveSource) get(ctx context.Context, input []byte, args ...string) ([]manifest.Object, error) {
	common := []string{"--output=yaml", "--kubeconfig=" + s.kubeconfig, "--context=" + s.kubeContext}
	kubectl := exec.CommandContext(ctx, "kubectl", slices.Concat([]string{"get"}, args, common)...)
	var complaints strings.Builder
	kubectl.Stdin = bytes.NewReader(input)
	kubectl.Stderr = &complaints
	text, err := kubectl.Output()
	if err != nil && !onlyUnknownKinds(complaints.String()) {
		return nil, hints.Add(fmt.Errorf("kubectl could not read the live objects: %w", err),
			strings.TrimSpace(complaints.String()+"without a cluster, use --live FILE"))
	}
	return manifest.Parse("kubectl's output", text)
}

// onlyUnknownKinds reports whether kubectl merely met kinds that are not installed. Their objects are missing.
func onlyUnknownKinds(complaints string) bool {
	for line := range strings.Lines(complaints) {
		harmless := strings.Contains(line, "no matches for kind") ||
			strings.Contains(line, "ensure CRDs are installed") ||
			strings.HasPrefix(line, "Warning:")
		if !harmless {
			return false
		}
	}
	return strings.Contains(complaints, "no matches for kind")
}
