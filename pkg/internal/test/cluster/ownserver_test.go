//go:build cluster

package cluster

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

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
  db: {type: postgres}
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
	a.awaitConnects(true, "app", "app-db-rw", 5432)
	assert.Equal(t, "app\n", a.in("app", `psql "$URL" -Atc 'select current_user'`))
	a.awaitConnects(false, "stranger", "app-db-rw", 5432)
}
