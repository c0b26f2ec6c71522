package describe

import (
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/host/overlay"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// Stored is an object that holds data, and how that is backed up.
type Stored struct {
	Object string `json:"object"`
	// Backups is empty if it has none, or if it is on a Server that is not in the build.
	Backups []string `json:"backups"`
	// Server is the object that has its disk, if that is another one. Its backups are that one's.
	Server string `json:"server,omitempty"`
	// Unknown says that the Server is not in the build.
	Unknown bool `json:"unknown,omitempty"`
}

// stored lists the objects whose kinds' descriptions say that they hold data.
func (v *View) stored(objects []overlay.Object) []Stored {
	var all []Stored
	for _, object := range objects {
		kind := v.Kinds.Of(object.ID())
		if !kind.NeedsBackup(object.Object) {
			continue
		}
		stored := Stored{Object: nameOf(object), Backups: kind.BackupsOf(object.Object)}
		if server, isOnOne := kind.ServerOf(object.Object); isOnOne {
			stored.Server = server.Ref()
			found := v.find(server)
			stored.Unknown = found == nil
			stored.Backups = v.Kinds.Of(server.ID).BackupsOf(found)
		}
		all = append(all, stored)
	}
	slices.SortFunc(all, func(a, b Stored) int { return strings.Compare(a.Object, b.Object) })
	return all
}

// find returns an object of the build, or nil.
func (v *View) find(target kinds.Target) manifest.Object {
	for _, object := range v.Objects {
		if object.ID() == target.ID {
			return object.Object
		}
	}
	return nil
}

func addStored(t *Table, indent string, all []Stored) {
	for _, stored := range all {
		subject := stored.Object
		if stored.Server != "" {
			subject += " on " + stored.Server
		}
		switch {
		case stored.Unknown:
			t.Row("%sbackup\tthat of its server, which is not in this build: %s", indent, subject)
		case len(stored.Backups) == 0:
			t.Row("%sbackup\tnone: %s", indent, subject)
		default:
			t.Row("%sbackup\t%s: %s", indent, strings.Join(stored.Backups, " and "), subject)
		}
	}
}

// backupLabel says in a few words how some data is backed up. It is empty if that is not known.
func backupLabel(all []Stored) string {
	var ways []string
	for _, stored := range all {
		if stored.Unknown {
			return ""
		}
		if len(stored.Backups) == 0 {
			return "no backup"
		}
		ways = append(ways, stored.Backups...)
	}
	slices.Sort(ways)
	return strings.Join(slices.Compact(ways), " and ")
}
