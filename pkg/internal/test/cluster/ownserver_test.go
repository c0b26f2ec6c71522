//go:build cluster

package cluster

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// vectorDistance gives 5 in a database that has the extension vector.
const vectorDistance = "select '[0,0]'::vector <-> '[3,4]'"

// query runs SQL in a workload, which logs in with its variable URL.
func (a *app) query(workload, sql string) (string, error) {
	a.t.Helper()
	answer, err := a.tryIn(workload, fmt.Sprintf(`psql "$URL" --quiet --no-align --tuples-only --command=%q`, sql))
	return strings.TrimSpace(answer), err
}

// awaitResult allows for the time that the operator takes to make a role, a database or an extension.
func (a *app) awaitResult(workload, sql, wanted string) {
	a.t.Helper()
	var answer string
	require.NoError(a.t, await(func() (err error) {
		answer, err = a.query(workload, sql)
		return err
	}))
	require.Equal(a.t, wanted, answer)
}

func TestOnlyItsWorkloadReachesAServerOfItsOwn(t *testing.T) {
	a := newApp(t, `
apiVersion: score.dev/v1b1
metadata: {name: app}
containers:
  main:
    image: PG_IMAGE
    args: [sleep, infinity]
    variables: {URL: "${resources.db.connection_string}"}
resources:
  db: {type: postgres, params: {extensions: [vector]}}
---
apiVersion: score.dev/v1b1
metadata: {name: stranger}
containers: {main: {image: IMAGE}}
---
apiVersion: score-krm.dev/v1alpha1
kind: Environment
metadata: {name: test}
spec:
  defaults: {security: {isolate: true}}
  settings: {postgres: {image: PG_IMAGE}}
`)
	a.deploy()
	a.awaitResult("app", "select current_user", "app")
	a.awaitResult("app", vectorDistance, "5")
	a.awaitConnects(false, "stranger", "app-db-rw", 5432)
}
