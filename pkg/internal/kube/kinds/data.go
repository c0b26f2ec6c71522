package kinds

import (
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// Data says what a kind stores.
type Data struct {
	Holds    string     `json:"holds" shape:"required=true" doc:"What it is, in a word or two, such as database."`
	Sizes    []Path     `json:"sizes" shape:"format=field" doc:"Quantities that must never shrink."`
	Identity []Identity `json:"identity" doc:"Fields that choose which data it uses."`
	Settled  []Path     `json:"settled" shape:"format=field" doc:"Fields that only count when it is made, such as a storage class."`
	Backups  []Path     `json:"backups" shape:"format=field" doc:"Fields that are set, and not false, when it has a backup."`

	// StorageClass is a field that the cluster fills in when it is left out.
	StorageClass Path
	// When says whether this object stores anything. Without it, every object of the kind does.
	When func(manifest.Object) bool
	// BackedUp replaces Backups. It lists the ways in which an object is backed up, each in words.
	BackedUp func(manifest.Object) []string
	// NeedsNoBackup says that it only goes with data, as a password or a backup itself does.
	NeedsNoBackup bool
	// On names the server that has its disk, and so its backups.
	On *Reference
	// Starts says what a new object begins with. Without it, it starts empty.
	Starts func(manifest.Object) string
	// Loses lists what an update destroys, where no other field here can tell.
	Loses func(before, after manifest.Object) []string
}

// Identity is a field that chooses data.
type Identity struct {
	Path   Path   `json:"path" shape:"format=field required=true"`
	Danger string `json:"danger" doc:"What diff says when the field changes."`
}

// The words of Data.Holds that diff treats in a way of their own.
const (
	Database          = "database"
	GeneratedPassword = "generated password"
)

// usualData is for an object that is kept although nobody describes its data. It has the fields that are common.
var usualData = Data{
	Sizes: []Path{
		"spec.resources.requests.storage", "spec.storage.size", "spec.persistence.storage", "spec.partitions",
	},
	Identity:     []Identity{topicName},
	StorageClass: "spec.storageClassName",
}

// DataOf says what an object stores. An object that is never pruned counts as data, whatever its kind.
func (k *Kind) DataOf(o manifest.Object) (data Data, stores bool) {
	data = usualData
	if k.Data != nil {
		data = *k.Data
		if data.When == nil || data.When(o) {
			return data, true
		}
	}
	data.Holds = strings.ToLower(k.Kind)
	return data, o.Kept()
}

const startsEmpty = "starts empty"

// StartOf says what a new object begins with, as in "starts empty".
func (k *Kind) StartOf(o manifest.Object) string {
	if k.Data == nil || k.Data.Starts == nil {
		return startsEmpty
	}
	return k.Data.Starts(o)
}

// NeedsBackup reports whether the description says that an object holds data which nothing could make again.
func (k *Kind) NeedsBackup(o manifest.Object) bool {
	return k.Data != nil && !k.Data.NeedsNoBackup && (k.Data.When == nil || k.Data.When(o))
}

// BackupsOf lists the ways in which an object is backed up, each in words. It is empty for a nil object.
func (k *Kind) BackupsOf(o manifest.Object) []string {
	ways := []string{}
	if k.Data == nil {
		return ways
	}
	if k.Data.BackedUp != nil {
		return append(ways, k.Data.BackedUp(o)...)
	}
	for _, path := range k.Data.Backups {
		if path.isOn(o) {
			ways = append(ways, string(path))
		}
	}
	return ways
}

// ServerOf returns the object that has this one's disk, if that is another.
func (k *Kind) ServerOf(o manifest.Object) (server Target, found bool) {
	if k.Data == nil || k.Data.On == nil {
		return Target{}, false
	}
	for _, target := range k.Data.On.targets(o) {
		target.Namespace = o.ID().Namespace
		return target, true
	}
	return Target{}, false
}
