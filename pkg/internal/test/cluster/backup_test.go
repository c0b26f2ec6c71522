//go:build cluster

package cluster

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/test/testkit"
)

// These tests make no backup. They show each object to CloudNativePG's webhook, which checks far more than its CRDs do.

// newBackedUpApp gives some settings to a workload's own server, and to a shared one.
// SERVER in them stands for that server's name.
func newBackedUpApp(t *testing.T, settings string) *app {
	t.Helper()
	const environment = `
---
apiVersion: score-krm.dev/v1alpha1
kind: Environment
metadata: {name: test}
spec:
  addons: [postgres-server]
  settings: {postgres: {%s}, postgres-server: {%s}}
  bindings:
  - {match: {type: postgres, workload: guest}, blueprint: postgres-database}
`
	const longName = "a-workload-whose-name-is-long-enough-to-be-shortened"
	users := fmt.Sprintf(databaseUser, longName, "extensions: [vector]") + fmt.Sprintf(databaseUser, "guest", "")
	own := strings.ReplaceAll(settings, "SERVER", manifest.SafeName(longName+"-db", 50))
	shared := strings.ReplaceAll(settings, "SERVER", "shared")
	a := newApp(t, users+fmt.Sprintf(environment, own, shared))
	a.write("generator.yaml", fmt.Sprintf(generator, a.namespace+", scope: all"))
	return a
}

func (a *app) cloudNativePGObjects() testkit.Objects {
	a.t.Helper()
	return slices.DeleteFunc(a.build(), func(o manifest.Object) bool { return !needsCloudNativePG(o) })
}

func ofKind(objects testkit.Objects, kind string) testkit.Objects {
	return slices.DeleteFunc(slices.Clone(objects), func(o manifest.Object) bool { return o.Text("kind") != kind })
}

const (
	toArchive   = `backup: {destination: "s3://backups/prod", retention: 30d, credentials: backups/s3}`
	toSnapshots = `backup: {snapshotClass: disks, schedule: "30 4 * * 0"}`
	toBoth      = `backup: {destination: "gs://backups", snapshotClass: disks, schedule: "*/30 1-5 * * mon"}`
	toAzure     = `backup: {destination: "https://shop.blob.core.windows.net/backups", ` +
		`identity: {azure.workload.identity/client-id: shop}}`
	toATime = `, restore: {name: march, time: "2026-03-01T09:30:00Z"}`
)

func TestTheWebhookAcceptsBackupsAndRestores(t *testing.T) {
	t.Parallel()
	for name, settings := range map[string]string{
		"archive":                  toArchive,
		"archive with an identity": toAzure,
		"snapshots":                toSnapshots,
		"archive and snapshots":    toBoth + ", instances: 3",
		"restore to the end":       toArchive + ", restore: {name: again}",
		"restore to a time":        toArchive + toATime,
		"restore of a snapshot":    toSnapshots + ", restore: {name: again, snapshot: nightly, from: SERVER}",
		"restore of both, to a time": toBoth + `, restore: {name: b, snapshot: a, from: SERVER, ` +
			`time: "2026-03-01T09:30:00.5+02:00"}`,
	} {
		t.Run(name, func(t *testing.T) {
			a := newBackedUpApp(t, settings)
			objects := a.cloudNativePGObjects()
			require.Len(t, ofKind(objects, "Cluster"), 2)
			require.GreaterOrEqual(t, len(ofKind(objects, "ScheduledBackup")), 2)
			assert.NoError(t, a.tryApply(objects, "--dry-run=server", "--warnings-as-errors"))
		})
	}
}

func TestTheWebhookRefusesAWrongBackupOrRestore(t *testing.T) {
	a := newBackedUpApp(t, toArchive+toATime)
	for _, wrong := range []struct {
		kind, value string
		field       []string
	}{
		{"ScheduledBackup", "nightly", []string{"spec", "schedule"}},
		{"Cluster", "yesterday", []string{"spec", "bootstrap", "recovery", "recoveryTarget", "targetTime"}},
		{"Cluster", "unknown", []string{"spec", "bootstrap", "recovery", "source"}},
	} {
		objects := ofKind(a.cloudNativePGObjects(), wrong.kind)[:1]
		require.NoError(t, a.tryApply(objects, "--dry-run=server"))
		objects[0].Set(wrong.value, wrong.field...)
		assert.ErrorContains(t, a.tryApply(objects, "--dry-run=server"), fmt.Sprintf("Invalid value: %q", wrong.value))
	}
}
