package manifest

import (
	"path"
	"strings"
)

// ImageOf returns the image of one container of the object's pods, or "".
func (o Object) ImageOf(container string) string {
	for _, candidate := range o.PodTemplate().Containers() {
		if candidate.Text("name") == container {
			return candidate.Text("image")
		}
	}
	return ""
}

// SameRelease reports whether actual is the wanted image, perhaps from a mirror or pinned to a digest.
func SameRelease(wanted, actual string) bool {
	wanted, actual = path.Base(wanted), path.Base(actual)
	if _, digest, pinned := strings.Cut(wanted, "@"); pinned {
		return strings.HasSuffix(actual, "@"+digest)
	}
	actual, _, _ = strings.Cut(actual, "@")
	return strings.TrimSuffix(wanted, ":latest") == strings.TrimSuffix(actual, ":latest")
}
