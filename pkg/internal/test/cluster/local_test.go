//go:build cluster

package cluster

import (
	"encoding/base64"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/test/testkit"
)

// bareCluster extends local as it is, apart from the images.
const bareCluster = `
apiVersion: score-krm.dev/v1alpha1
kind: Environment
metadata: {name: test}
spec:
  extends: local
  defaults: {security: {podSecurity: restricted, isolate: true}}
  settings:
    local-postgres: {image: PG_IMAGE, passwordImage: IMAGE}
    local-postgres-instance: {image: PG_IMAGE, passwordImage: IMAGE}
    redis: {image: IMAGE, passwordImage: IMAGE}
---`

// newBareApp makes an app under local, in a namespace that enforces restricted.
func newBareApp(t *testing.T, workloads string) *app {
	t.Helper()
	a := newApp(t, bareCluster+workloads)
	a.kubectl("label", "namespace", a.namespace, "pod-security.kubernetes.io/enforce=restricted")
	return a
}

// applyPlainly is what a newcomer does: one client-side apply, with no waves and no operator.
func (a *app) applyPlainly(objects testkit.Objects) string {
	a.t.Helper()
	out, err := a.tryKubectl(string(manifest.StreamOf(objects...)), "apply", "--filename=-")
	require.NoError(a.t, err)
	return out
}

func (a *app) passwordIn(secret string) string {
	a.t.Helper()
	password, err := base64.StdEncoding.DecodeString(a.get("secret/"+secret).Text("data", "password"))
	require.NoError(a.t, err)
	require.Regexp(a.t, `^[A-Za-z0-9]{32}$`, string(password))
	return string(password)
}

// awaitAnswer runs a line in a pod until it succeeds, since a Service takes a moment to follow a new pod.
func (a *app) awaitAnswer(name, line string) string {
	a.t.Helper()
	var answer string
	require.NoError(a.t, await(func() (err error) {
		answer, err = a.tryIn(name, line)
		return err
	}))
	return strings.TrimSpace(answer)
}

// awaitSQL runs a statement in the workload shop, which logs in with its variable DB.
func (a *app) awaitSQL(statement string) string {
	a.t.Helper()
	return a.awaitAnswer("shop", fmt.Sprintf(`psql "$DB" --no-align --tuples-only --command="%s"`, statement))
}

func TestUnderLocalARowOutlivesItsDatabasesPod(t *testing.T) {
	a := newBareApp(t, `
apiVersion: score.dev/v1b1
metadata: {name: shop}
containers:
  main:
    image: PG_IMAGE
    command: [sh, -c, "trap exit TERM; sleep 9999 & wait"]
    variables: {DB: "${resources.db.connection_string}"}
resources:
  db: {type: postgres, params: {database: Shop-1, extensions: [vector]}}
---
apiVersion: score.dev/v1b1
metadata: {name: stranger}
containers: {main: {image: IMAGE}}`)
	objects := a.build()
	a.applyPlainly(objects)
	a.awaitSQL("CREATE TABLE notes (body text, place vector(2)); INSERT INTO notes VALUES ('kept', '[1,2]')")
	password := a.passwordIn("shop-db-password")

	a.applyPlainly(objects)
	oldPod := a.get("pod/shop-db-0").Text("metadata", "uid")
	a.kubectl("delete", "pod", "shop-db-0")
	assert.Equal(t, "kept|[1,2]", a.awaitSQL("SELECT * FROM notes"))
	assert.NotEqual(t, oldPod, a.get("pod/shop-db-0").Text("metadata", "uid"))
	assert.Equal(t, password, a.passwordIn("shop-db-password"))
	assert.NotContains(t, a.kubectl("logs", "shop-db-0", "--all-containers"), password)

	// With its checkpointer frozen the server cannot shut down, so it is killed, and leaves its lock on the disk.
	a.awaitSQL("UPDATE notes SET body = 'recovered'")
	checkpointer := "SELECT pid FROM pg_stat_activity WHERE backend_type = 'checkpointer'"
	a.in("shop-db", `kill -STOP $(psql --username=postgres --no-align --tuples-only --command="`+checkpointer+`")`)
	a.kubectl("delete", "pod", "shop-db-0", "--grace-period=1")
	assert.Equal(t, "recovered", a.awaitSQL("SELECT body FROM notes"))
	assert.Contains(t, a.kubectl("logs", "shop-db-0"), "automatic recovery in progress")

	assert.Equal(t, "f", a.awaitSQL("SELECT rolsuper FROM pg_roles WHERE rolname = current_user"))
	_, err := a.tryIn("shop", "psql postgresql://app:wrong@shop-db/Shop-1 --command='SELECT 1'")
	assert.ErrorContains(t, err, "password authentication failed")
	a.awaitConnects(false, "stranger", "shop-db", 5432)
	_, err = a.scoreKRM("status", "--wait=1m")
	assert.NoError(t, err)
}

func TestUnderLocalASyncMakesEachPasswordOnce(t *testing.T) {
	a := newBareApp(t, `
apiVersion: score.dev/v1b1
metadata:
  name: migrate
  platform: {profile: job, runBefore: [shop]}
containers:
  main:
    image: PG_IMAGE
    # The node takes a moment to add a new pod to the policies that admit it.
    command: [sh, -c, 'until psql "$DB" --command="CREATE TABLE IF NOT EXISTS notes ()"; do sleep 1; done']
    variables: {DB: "${resources.db.connection_string}"}
resources:
  db: {type: postgres-instance, id: main}
---
apiVersion: score.dev/v1b1
metadata: {name: shop}
containers:
  main:
    image: PG_IMAGE
    command: [sh, -c, "trap exit TERM; sleep 9999 & wait"]
    variables: {DB: "${resources.db.connection_string}", CACHE: "${resources.cache.connection_string}"}
resources:
  db: {type: postgres-instance, id: main}
  cache: {type: redis}`)
	a.deploy()
	assert.Equal(t, "postgres|0", a.awaitSQL("SELECT current_user, count(*) FROM notes"))
	assert.Equal(t, "OK", a.awaitAnswer("shop", `redis-cli -u "$CACHE" set key value`))
	password := a.passwordIn("shop-cache-password")
	assert.True(t, a.synced(), "the password is no drift")
	require.NoError(t, a.sync())
	assert.Equal(t, password, a.passwordIn("shop-cache-password"))

	assert.Equal(t, "no token\n", a.in("shop-cache", "[ -e /account -o -e /var/run/secrets ] || echo no token"))
	account := "--as=system:serviceaccount:" + a.namespace + ":shop-cache-password"
	_, err := a.tryKubectl("", "patch", "secret", "shop-cache-password", `--patch={"stringData": {"password": "x"}}`)
	assert.ErrorContains(t, err, "immutable")
	for request, allowed := range map[string]string{
		"patch secret/shop-cache-password":  "yes\n",
		"delete secret/shop-cache-password": "no\n",
		"patch secret/other":                "no\n",
		"create secrets":                    "no\n",
		"list secrets":                      "no\n",
	} {
		verb, object, _ := strings.Cut(request, " ")
		answer, _ := a.tryKubectl("", "auth", "can-i", account, verb, object) // it fails when it says no
		assert.Equal(t, allowed, answer, request)
	}
}

// standIns is the end of a kustomization that replaces the images of docs/tutorial.md.
const standIns = `images:
- {name: docker.io/library/nginx, newName: %[1]s, newTag: "%[2]s"}
- {name: quay.io/curl/curl, newName: %[1]s, newTag: "%[2]s"}
- {name: docker.io/library/postgres, newName: %[3]s, newTag: "%[4]s"}
`

func TestTheScaffoldAnswersUnderLocalOnceItsSecretIsMade(t *testing.T) {
	a := newApp(t, "")
	_, err := a.scoreKRM("init", "shop", "--name=shop", "--image=docker.io/library/nginx:1", "--with=postgres,secret")
	require.NoError(t, err)
	const overlay = "shop/overlays/local"
	name, tag, _ := strings.Cut(image, ":")
	postgresName, postgresTag, _ := strings.Cut(postgresImage, ":")
	kustomization := overlay + "/kustomization.yaml"
	a.write(kustomization, testkit.Read(t, filepath.Join(a.dir, kustomization))+
		fmt.Sprintf(standIns, name, tag, postgresName, postgresTag))
	built, err := a.scoreKRM("build", overlay, "--namespace="+a.namespace)
	require.NoError(t, err)
	a.applyPlainly(testkit.Parse(t, built))

	report, _ := a.scoreKRM("status", overlay, "--namespace="+a.namespace) // it fails, as the pod cannot start
	_, command, found := strings.Cut(report, "needs: ")
	require.True(t, found, report)
	command, _, _ = strings.Cut(command, "\n")
	a.kubectl(strings.Fields(command)[1:]...)

	report, err = a.scoreKRM("status", overlay, "--namespace="+a.namespace, "--wait=2m")
	require.NoError(t, err, report)
	assert.NotContains(t, report, "needs: ")
	assert.Equal(t, "hello", a.awaitAnswer("shop", "wget -q -O- http://shop"))
	assert.Equal(t, "VALUE\n", a.in("shop", `echo "$API_KEY"`))
}
