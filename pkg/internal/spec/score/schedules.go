package score

import (
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
)

// schedules returns Humanitec's metadata.schedules: a map from a name to a schedule.
// It returns nil for a team's own key of that name, and if the options already say how the workload runs.
func (d Document) schedules(written *document.Node) []document.Field {
	profile := written.Lookup("profile")
	if !written.Get("schedule").Absent() || (profile != "" && profile != "cronjob") {
		return nil
	}
	all := d.Get("metadata", "schedules").Entries()
	if !slices.ContainsFunc(all, func(field document.Field) bool { return field.Value.Get("schedule").IsScalar() }) {
		return nil
	}
	return all
}

// withSchedule makes a workload that has a schedule in Humanitec's form a cronjob.
func (d Document) withSchedule(written *document.Node) *document.Node {
	for _, field := range d.schedules(written) {
		if schedule := field.Value.Get("schedule"); schedule.IsScalar() {
			return written.With(document.Text("cronjob", field.Pos), "profile").With(schedule, "schedule")
		}
	}
	return written
}

// validateSchedules refuses what one CronJob cannot do.
func (d Document) validateSchedules(log *diaglog.Log) {
	schedules := d.schedules(d.writtenOptions())
	if len(schedules) == 0 {
		return
	}
	for i, field := range schedules {
		if i > 0 {
			log.Errorf(field.Pos, "a workload can have only one of metadata.schedules").
				Hint("give each schedule a workload of its own")
		}
		for _, other := range field.Value.Without("schedule").Entries() {
			log.Errorf(other.Pos, "metadata.schedules.%s.%s would be ignored", field.Key, other.Key).
				Hint("put a command or args on the container itself, and other fields under platform.kubernetes")
		}
	}
	for _, key := range []string{"cronjob", "job", "pod"} {
		if d.Get("metadata", key).Is(document.Map) {
			log.Errorf(d.Locate("metadata", key), "Humanitec's metadata.%s would be ignored", key).
				Hint("move its fields under platform.kubernetes, as controller or pod")
		}
	}
}
