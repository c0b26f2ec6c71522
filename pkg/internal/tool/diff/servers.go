package diff

import (
	"fmt"
	"math"
	"strconv"

	"github.com/score-krm/score-krm/pkg/internal/base/pattern"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// release is what an image's tag says of the server in it. Its major version is empty if the tag says nothing.
type release struct {
	major string
	minor int
}

// newestMinor stands for a tag with no minor version, which follows the newest.
const newestMinor = math.MaxInt

// versionInTag matches 16, v8.4.1 and 2022-latest, but no commit such as 3f9c2ab.
var versionInTag = pattern.Lazy(`^v?(\d+|latest)(?:\.(\d+))?(?:$|[._-])`)

// postgresInTag matches the tag of an extension, such as 2.17-pg16, whose own version is not the disk's.
var postgresInTag = pattern.Lazy(`\bpg(\d+)(?:\.(\d+))?`)

func releaseOf(image string) release {
	_, tag, digest := manifest.SplitImage(image)
	if image != "" && tag == "" && digest == "" {
		tag = "latest"
	}
	match := postgresInTag().FindStringSubmatch(tag)
	if match == nil {
		match = versionInTag().FindStringSubmatch(tag)
	}
	r := release{minor: newestMinor}
	if match != nil {
		r.major = match[1]
		if minor, err := strconv.Atoi(match[2]); err == nil {
			r.minor = minor
		}
	}
	return r
}

// serverDangers finds the changes that a database or a broker cannot take with the disk that it has.
func (c *comparison) serverDangers(p *pair) []string {
	old := c.predecessorOf(p)
	server := p.kind.Server
	if server == nil || old.kind.Server == nil || old.before == nil || p.after == nil {
		return nil
	}
	oldImage, oldDatabase := old.kind.Server.Of(old.before)
	newImage, newDatabase := server.Of(p.after)
	oldEngine := kinds.EngineOf(oldImage)
	newEngine := kinds.EngineOf(newImage)
	// An application may have a disk too, and its versions are its own affair.
	isDatabase := oldImage != "" && newImage != "" && (oldEngine != "" || old.before.Kept())
	if server.AnyEngine && !isDatabase {
		return nil
	}
	if oldEngine != newEngine && oldEngine != "" && newEngine != "" {
		return []string{fmt.Sprintf("%s takes over the disk of %s", newEngine, oldEngine)}
	}
	minorDowngrade := server.MinorDowngrade || oldEngine == kinds.Postgres
	dangers := versionDangers(releaseOf(oldImage), releaseOf(newImage), minorDowngrade)
	if oldDatabase != newDatabase {
		dangers = append(dangers, "the database is renamed, but its name is only read when it is made")
	}
	before := membersOf(old.before, server)
	after := membersOf(p.after, server)
	if after < before {
		const danger = "it goes from %d nodes to %d, and its operator cannot take a node away"
		dangers = append(dangers, fmt.Sprintf(danger, before, after))
	}
	return dangers
}

func versionDangers(before, after release, minorDowngrade bool) []string {
	switch {
	case before.major == "" || after.major == "": // as when the image is pinned by its digest alone
		return nil
	case before.major != after.major:
		return []string{fmt.Sprintf("the database's major version changes from %s to %s", before.major, after.major)}
	case after.minor < before.minor && before.minor != newestMinor && !minorDowngrade:
		return []string{fmt.Sprintf("the database goes back from %s.%d to %s.%d, which may not read its disk",
			before.major, before.minor, after.major, after.minor)}
	}
	return nil
}

func membersOf(o manifest.Object, server *kinds.Server) int64 {
	if members, given := server.Members.Get(o).(int64); given {
		return members
	}
	return 1
}
