//go:build cluster

package cluster

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// databaseUser is a workload with psql, whose variables lead to its database. It takes a name and the params.
const databaseUser = `
---
apiVersion: score.dev/v1b1
metadata: {name: %s}
containers:
  main:
    image: PG_IMAGE
    args: [sleep, infinity]
    variables:
      URL: ${resources.db.connection_string}
      PGHOST: ${resources.db.host}
      PGUSER: ${resources.db.username}
      PGPASSWORD: ${resources.db.password}
      PGDATABASE: ${resources.db.name}
resources:
  db: {type: postgres, params: {%s}}
`

// The server, orders and neighbour are in one namespace, and billing and stranger are in another. The two without a
// database may call anything, so only the server's policies can stop them.
const sharedServer = `
---
apiVersion: score.dev/v1b1
metadata: {name: stranger}
containers: {main: {image: IMAGE}}
---
apiVersion: score.dev/v1b1
metadata: {name: neighbour}
containers: {main: {image: IMAGE}}
---
apiVersion: score-krm.dev/v1alpha1
kind: Environment
metadata: {name: test}
spec:
  defaults: {namespace: HOME_NAMESPACE, security: {isolate: true}}
  overrides:
  - {match: {name: orders}, platform: {security: {egress: []}}}
  - {match: {name: billing}, platform: {security: {egress: []}, namespace: AWAY_NAMESPACE}}
  - {match: {name: stranger}, platform: {namespace: AWAY_NAMESPACE}}
  addons: [postgres-server]
  settings:
    postgres-server: {namespace: HOME_NAMESPACE, image: PG_IMAGE}
  bindings:
  - {match: {type: postgres}, blueprint: postgres-database}
`

func TestWorkloadsShareAServerAndCannotReadEachOthersData(t *testing.T) {
	users := fmt.Sprintf(databaseUser, "orders", "") + fmt.Sprintf(databaseUser, "billing", "extensions: [vector]")
	home := newApp(t, users+sharedServer)
	away := home.within(home.namespace + "-away")
	away.createNamespace()
	home.edit("HOME_NAMESPACE", home.namespace)
	home.edit("AWAY_NAMESPACE", away.namespace)
	home.write("generator.yaml", strings.Replace(generator, "namespace: %s", "scope: all", 1))
	home.deploy()

	const keep = "create table if not exists kept as select '%s' as owner; select owner from kept"
	home.awaitResult("orders", fmt.Sprintf(keep, "orders"), "orders")
	away.awaitResult("billing", fmt.Sprintf(keep, "billing"), "billing")
	server, err := home.query("orders", "select inet_server_addr()")
	require.NoError(t, err)
	away.awaitResult("billing", "select inet_server_addr()", server)

	away.awaitResult("billing", vectorDistance, "5")
	_, err = home.query("orders", vectorDistance)
	assert.ErrorContains(t, err, `type "vector" does not exist`)

	home.assertKeptOut("orders", away, "billing")
	away.assertKeptOut("billing", home, "orders")

	// Each of them can call out, and neither has declared a database.
	operator := "cnpg-webhook-service.cnpg-system.svc"
	home.awaitConnects(true, "neighbour", operator, 443)
	home.awaitConnects(false, "neighbour", server, 5432)
	away.awaitConnects(true, "stranger", operator, 443)
	away.awaitConnects(false, "stranger", server, 5432)
}

// assertKeptOut checks that a workload's own login works, and gives it nothing of another workload's.
func (a *app) assertKeptOut(workload string, other *app, otherWorkload string) {
	a.t.Helper()
	assert.Equal(a.t, workload+"\n", a.in(workload, `psql -Atc 'select owner from kept'`))
	role := strings.TrimSpace(other.in(otherWorkload, `echo "$PGUSER"`))
	database := strings.TrimSpace(other.in(otherWorkload, `echo "$PGDATABASE"`))
	for flags, refusal := range map[string]string{
		"--dbname=" + database:                         "pg_hba.conf rejects connection",
		"--dbname=postgres":                            "pg_hba.conf rejects connection",
		"--dbname=" + database + " --username=" + role: "password authentication failed",
		`--command='set role "` + role + `"'`:          "permission denied to set role",
		`--command='drop database "` + database + `"'`: "must be owner of database",
		"--command='select * from pg_authid'":          "permission denied for table",
	} {
		_, err := a.tryIn(workload, "psql "+flags)
		assert.ErrorContains(a.t, err, refusal)
	}
}
