package kinds

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/robfig/cron/v3"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

func postgresBackups(cluster manifest.Object) []string {
	archives := func(plugin manifest.Object) bool {
		return plugin.Get("isWALArchiver") == true && plugin.Get("enabled") != false
	}
	var ways []string
	hasOwnArchive := cluster.Get("spec", "backup", "barmanObjectStore") != nil
	if hasOwnArchive || slices.ContainsFunc(cluster.Maps("spec", "plugins"), archives) {
		ways = append(ways, "continuous archiving")
	}
	if cluster.Get("spec", "backup", "volumeSnapshot") != nil {
		ways = append(ways, "volume snapshots")
	}
	return ways
}

func scheduledBackup() Kind {
	return Kind{
		Kind:  "ScheduledBackup",
		Check: checkBackupSchedule,
		Data:  &Data{Holds: "backup schedule", When: manifest.Object.Kept, NeedsNoBackup: true},
		Safeguards: func(o manifest.Object) []string {
			if o.Get("spec", "suspend") == true {
				return nil
			}
			return []string{"the scheduled backups of " + o.Text("spec", "cluster", "name")}
		},
		Immutable: []Immutable{{Path: "spec.cluster.name"}},
	}
}

func checkBackupSchedule(o manifest.Object) []Fault {
	const fields = cron.Second | cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.DowOptional | cron.Descriptor
	schedule := o.Text("spec", "schedule")
	if _, err := cron.NewParser(fields).Parse(schedule); err != nil {
		return []Fault{{Message: fmt.Sprintf("CloudNativePG cannot read the schedule %q: %v", schedule, err)}}
	}
	return nil
}

// checkRecoveryTime finds a day or an hour that does not exist. The operator reads other notations too.
func checkRecoveryTime(cluster manifest.Object) []Fault {
	const layout = "2006-01-02T15:04:05"
	target := cluster.Text("spec", "bootstrap", "recovery", "recoveryTarget", "targetTime")
	if len(target) < len(layout) || target[len(time.DateOnly)] != 'T' {
		return nil
	}
	if _, err := time.Parse(layout, target[:len(layout)]); err != nil {
		return []Fault{{Message: fmt.Sprintf("there is no such time as %s to restore to", target)}}
	}
	return nil
}

func barmanCloud() group {
	const moved = "the backups go to another place, and those made so far stay behind"
	store := Kind{
		Kind: "ObjectStore",
		Data: &Data{
			Holds: "backup archive",
			Identity: []Identity{
				{"spec.configuration.destinationPath", moved},
				{"spec.configuration.endpointURL", moved},
			},
			Loses:         shorterRetention,
			NeedsNoBackup: true,
		},
	}
	return group{name: "barmancloud.cnpg.io", operator: "the Barman Cloud plugin", kinds: []Kind{store}}
}

func shorterRetention(before, after manifest.Object) []string {
	old := before.Text("spec", "retentionPolicy")
	current := after.Text("spec", "retentionPolicy")
	// With no policy, backups are kept for ever.
	if current == "" || (old != "" && daysOf(current) >= daysOf(old)) {
		return nil
	}
	return []string{fmt.Sprintf("backups are deleted: retention goes from %s to %s", cmp.Or(old, "for ever"), current)}
}

// daysOf reads a retention such as 30d, 4w or 3m.
func daysOf(retention string) int {
	last := len(retention) - 1
	count, _ := strconv.Atoi(retention[:last])
	daysPerUnit := map[byte]int{'d': 1, 'w': 7, 'm': 31}
	return count * daysPerUnit[retention[last]]
}
