//go:build cluster

package cluster

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/test/testkit"
)

// app is one test's folder and namespace.
type app struct {
	t         *testing.T
	dir       string
	namespace string
}

const generator = `apiVersion: score-krm.dev/v1alpha1
kind: ScoreGenerator
metadata: {name: test}
spec: {inputs: [score.yaml], namespace: %s}
`

// newApp makes an overlay for some documents, in which IMAGE stands for image, and PG_IMAGE for postgresImage.
func newApp(t *testing.T, documents string) *app {
	t.Helper()
	t.Parallel()
	a := &app{t: t, dir: t.TempDir(), namespace: "test-" + strings.ToLower(rand.Text()[:10])}
	a.write("score.yaml", strings.NewReplacer("PG_IMAGE", postgresImage, "IMAGE", image).Replace(documents))
	a.write("generator.yaml", fmt.Sprintf(generator, a.namespace))
	a.write("kustomization.yaml", "generators: [generator.yaml]\n")
	a.createNamespace()
	return a
}

func (a *app) createNamespace() {
	a.t.Helper()
	a.kubectl("create", "namespace", a.namespace)
	a.t.Cleanup(func() {
		if a.t.Failed() {
			a.t.Log(a.kubectl("get", "pods,jobs,persistentvolumeclaims,events"))
		}
		a.kubectl("delete", "namespace", a.namespace, "--wait=false")
	})
}

// within returns the app as seen from another namespace.
func (a *app) within(namespace string) *app {
	return &app{t: a.t, dir: a.dir, namespace: namespace}
}

// beside returns the app as seen from an object's namespace.
func (a *app) beside(object manifest.Object) *app {
	return a.within(cmp.Or(object.ID().Namespace, a.namespace))
}

func (a *app) write(name, text string) {
	a.t.Helper()
	testkit.Write(a.t, filepath.Join(a.dir, name), text)
}

// edit changes the documents, as a commit would.
func (a *app) edit(old, replacement string) {
	a.t.Helper()
	testkit.Edit(a.t, filepath.Join(a.dir, "score.yaml"), old, replacement)
}

func (a *app) scoreKRM(args ...string) (string, error) { return run(a.dir, "", *binary, args...) }

func (a *app) build() testkit.Objects {
	a.t.Helper()
	out, err := a.scoreKRM("build")
	require.NoError(a.t, err)
	return testkit.Parse(a.t, out)
}

func (a *app) tryKubectl(input string, args ...string) (string, error) {
	return kubectl(input, append([]string{"--namespace=" + a.namespace}, args...)...)
}

func (a *app) kubectl(args ...string) string {
	a.t.Helper()
	out, err := a.tryKubectl("", args...)
	require.NoError(a.t, err)
	return out
}

func (a *app) apply(objects ...manifest.Object) {
	a.t.Helper()
	require.NoError(a.t, a.tryApply(objects))
}

func (a *app) tryApply(objects []manifest.Object, flags ...string) error {
	if slices.ContainsFunc(objects, needsCloudNativePG) {
		if err := startCloudNativePG(); err != nil {
			return err
		}
	}
	args := append([]string{"apply", "--server-side", "--force-conflicts", "--filename=-"}, flags...)
	byNamespace := map[string][]manifest.Object{}
	for _, object := range objects {
		namespace := a.beside(object).namespace
		byNamespace[namespace] = append(byNamespace[namespace], object)
	}
	for _, namespace := range manifest.Keys(byNamespace) {
		stream := string(manifest.StreamOf(byNamespace[namespace]...))
		if _, err := a.within(namespace).tryKubectl(stream, args...); err != nil {
			return err
		}
	}
	return nil
}

// live returns an object as the cluster has it, or nil.
func (a *app) live(object manifest.Object) manifest.Object {
	a.t.Helper()
	return a.beside(object).get(object.ID().Type() + "/" + object.ID().Name)
}

func (a *app) get(kindAndName string) manifest.Object {
	a.t.Helper()
	found := testkit.Parse(a.t, a.kubectl("get", kindAndName, "--ignore-not-found", "--output=yaml"))
	if len(found) == 0 {
		return nil
	}
	return found[0]
}

// deploy syncs, and waits until the Deployments and StatefulSets run.
func (a *app) deploy() {
	a.t.Helper()
	require.NoError(a.t, a.sync())
	for _, object := range a.build() {
		if kind := object.Text("kind"); kind == "Deployment" || kind == "StatefulSet" {
			require.NoError(a.t, a.awaitHealth(object))
		}
	}
}

// pod returns the name of a ready pod with this name label, once there is one.
func (a *app) pod(name string) string {
	a.t.Helper()
	var found string
	require.NoError(a.t, await(func() error {
		pods := a.kubectl("get", "pods", "--selector="+manifest.NameLabel+"="+name, "--output=yaml")
		for _, pod := range testkit.Parse(a.t, pods) {
			ready := kinds.Condition(pod, "Ready").Text("status") == "True"
			if ready && pod.Get("metadata", "deletionTimestamp") == nil {
				found = pod.ID().Name
				return nil
			}
		}
		return fmt.Errorf("%s has no ready pod", name)
	}))
	return found
}

// tryIn runs a line of sh in a pod with this name label.
func (a *app) tryIn(name, line string) (string, error) {
	a.t.Helper()
	return a.tryKubectl("", "exec", a.pod(name), "--", "sh", "-c", line)
}

func (a *app) in(name, line string) string {
	a.t.Helper()
	out, err := a.tryIn(name, line)
	require.NoError(a.t, err)
	return out
}

// connects reports whether a pod can open a connection. Some clusters refuse what a policy denies, and some drop it.
func (a *app) connects(from, host string, port int) bool {
	a.t.Helper()
	return a.in(from, fmt.Sprintf("timeout 3 nc %s %d -e true && echo yes || echo no", host, port)) == "yes\n"
}

// awaitConnects allows for the time that a policy takes to come into force.
func (a *app) awaitConnects(wanted bool, from, host string, port int) {
	a.t.Helper()
	assert.NoError(a.t, await(func() error {
		if a.connects(from, host, port) != wanted {
			return fmt.Errorf("whether %s connects to %s:%d is not %t", from, host, port, wanted)
		}
		return nil
	}))
}
