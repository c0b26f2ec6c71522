package kinds

import (
	"cmp"
	"path"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// Disk is storage that outlives a pod.
type Disk struct {
	// Name is in words, such as "the claim data".
	Name string
	// Claim is the name of its PersistentVolumeClaim, if it has one of its own.
	Claim string
	// Folder is the part of it that is mounted.
	Folder string
}

func (d Disk) String() string {
	if d.Folder == "" {
		return d.Name
	}
	return "the folder " + d.Folder + " of " + d.Name
}

// Disks returns the disks that one container of an object's pods mounts, by path.
func (p Pods) Disks(o, container manifest.Object) map[string]Disk {
	byVolume := map[string]Disk{}
	for _, volume := range p.Template.Map(o).Maps("spec", "volumes") {
		if disk := diskOf(volume); disk.Name != "" {
			byVolume[volume.Text("name")] = disk
		}
	}
	if p.ClaimTemplates != "" {
		for _, template := range o.Maps(p.ClaimTemplates.Keys()...) {
			name := template.ID().Name
			byVolume[name] = Disk{Name: "the claim template " + name}
		}
	}
	disks := map[string]Disk{}
	for _, mount := range container.Maps("volumeMounts") {
		if disk, found := byVolume[mount.Text("name")]; found {
			disk.Folder = cmp.Or(mount.Text("subPath"), mount.Text("subPathExpr"))
			disks[path.Clean(mount.Text("mountPath"))] = disk
		}
	}
	return disks
}

func diskOf(volume manifest.Object) Disk {
	if claim := volume.Text("persistentVolumeClaim", "claimName"); claim != "" {
		return Disk{Name: "the claim " + claim, Claim: claim}
	}
	if share := volume.Map("nfs"); share != nil {
		return Disk{Name: "the share " + share.Text("server") + ":" + share.Text("path")}
	}
	return Disk{}
}
