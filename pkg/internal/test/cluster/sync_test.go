//go:build cluster

package cluster

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/test/testkit"
)

// These methods sync as Argo CD does under label tracking, which sees all that annotation tracking sees and more.

const (
	trackingLabel = "app.kubernetes.io/instance"
	trackedKinds  = "serviceaccounts,configmaps,secrets,services,persistentvolumeclaims,podtemplates,deployments," +
		"statefulsets,cronjobs,jobs,networkpolicies,ingresses,horizontalpodautoscalers,poddisruptionbudgets," +
		"externalsecrets,passwords"
)

var errDegraded = errors.New("it is degraded")

func waveOf(object manifest.Object) int {
	wave, _ := strconv.Atoi(object.Annotation("argocd.argoproj.io/sync-wave")) // none is wave 0
	return wave
}

func isHook(object manifest.Object) bool { return object.Annotation("argocd.argoproj.io/hook") != "" }

func hasOption(object manifest.Object, annotation, option string) bool {
	return slices.Contains(strings.Split(object.Annotation("argocd.argoproj.io/"+annotation), ","), option)
}

// desired returns what Git holds, with the tracking label.
func (a *app) desired() testkit.Objects {
	a.t.Helper()
	objects := a.build()
	for _, object := range objects {
		object.Set("test", "metadata", "labels", trackingLabel)
	}
	return objects
}

// extraneous returns the tracked objects that Git no longer holds.
func (a *app) extraneous(desired testkit.Objects) testkit.Objects {
	a.t.Helper()
	tracked := testkit.Parse(a.t, a.kubectl("get", trackedKinds, "--selector="+trackingLabel, "--output=yaml"))
	return slices.DeleteFunc(tracked, func(live manifest.Object) bool {
		return isHook(live) || slices.ContainsFunc(desired, func(o manifest.Object) bool { return o.ID() == live.ID() })
	})
}

// synced reports whether Argo CD would see no reason to sync. Hooks are not compared.
func (a *app) synced() bool {
	a.t.Helper()
	desired := a.desired()
	for _, live := range a.extraneous(desired) {
		if !hasOption(live, "compare-options", "IgnoreExtraneous") {
			return false
		}
	}
	stream := string(manifest.StreamOf(slices.DeleteFunc(desired, isHook)...))
	changes, err := a.tryKubectl(stream, "diff", "--server-side", "--force-conflicts", "--filename=-")
	if changes == "" {
		require.NoError(a.t, err)
	}
	return changes == ""
}

// wave is what one step of a sync does.
type wave struct{ prune, apply []manifest.Object }

func (a *app) plan() []wave {
	a.t.Helper()
	desired := a.desired()
	byNumber := map[int]wave{}
	for _, object := range desired {
		w := byNumber[waveOf(object)]
		w.apply = append(w.apply, object)
		byNumber[waveOf(object)] = w
	}
	extraneous := a.extraneous(desired)
	var numbers []int
	for _, live := range extraneous {
		numbers = append(numbers, waveOf(live))
	}
	numbers = slices.Compact(slices.Sorted(slices.Values(numbers)))
	for _, live := range extraneous {
		number := numbers[len(numbers)-1-slices.Index(numbers, waveOf(live))] // pruning goes in reverse
		if hasOption(live, "sync-options", "PruneLast=true") {
			number = math.MaxInt
		}
		w := byNumber[number]
		w.prune = append(w.prune, live)
		byNumber[number] = w
	}
	var waves []wave
	for _, number := range slices.Sorted(maps.Keys(byNumber)) {
		waves = append(waves, byNumber[number])
	}
	return waves
}

// sync applies wave after wave. Each but the last must become healthy, and every hook must succeed.
func (a *app) sync() error {
	a.t.Helper()
	waves := a.plan()
	for i, w := range waves {
		for _, live := range w.prune {
			if !hasOption(live, "sync-options", "Prune=false") {
				a.kubectl("delete", live.ID().Type(), live.ID().Name)
			}
		}
		for _, object := range w.apply {
			if isHook(object) || hasOption(object, "sync-options", "Replace=true") {
				a.kubectl("delete", object.ID().Type(), object.ID().Name, "--ignore-not-found", "--cascade=foreground")
			}
		}
		if len(w.apply) > 0 {
			a.apply(w.apply...)
		}
		a.reconcile(w.apply...)
		if i == len(waves)-1 && !slices.ContainsFunc(w.apply, isHook) {
			break
		}
		for _, object := range w.apply {
			if err := a.awaitHealth(object); err != nil {
				return err
			}
		}
	}
	return nil
}

func (a *app) awaitHealth(object manifest.Object) error {
	a.t.Helper()
	health, judged := healthRules[object.Text("kind")]
	if !judged {
		return nil
	}
	degraded := false
	err := await(func() error {
		live := a.live(object)
		degraded = kinds.Condition(live, "Failed").Text("status") == "True"
		if degraded || health(live) {
			return nil
		}
		return fmt.Errorf("%s is still progressing", object.ID())
	})
	if degraded {
		return fmt.Errorf("%s: %w", object.ID(), errDegraded)
	}
	return err
}

// healthRules are Argo CD's, in short. A kind that has none is healthy at once.
var healthRules = map[string]func(live manifest.Object) bool{
	"Deployment":  rolledOut,
	"StatefulSet": rolledOut,
	"Job":         func(o manifest.Object) bool { return kinds.Condition(o, "Complete").Text("status") == "True" },
	"Cluster":     func(o manifest.Object) bool { return kinds.Condition(o, "Ready").Text("status") == "True" },
	"Ingress":     func(o manifest.Object) bool { return o.Get("status", "loadBalancer", "ingress") != nil },

	"PersistentVolumeClaim": func(o manifest.Object) bool { return o.Text("status", "phase") == "Bound" },
}

func rolledOut(o manifest.Object) bool {
	wanted := o.Get("spec", "replicas")
	return o.Get("status", "observedGeneration") == o.Get("metadata", "generation") &&
		o.Get("status", "replicas") == wanted &&
		o.Get("status", "updatedReplicas") == wanted &&
		o.Get("status", "readyReplicas") == wanted
}
