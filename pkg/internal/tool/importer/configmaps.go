package importer

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// absorbConfigMaps takes each ConfigMap whose content can move into the Score file.
func (w *workload) absorbConfigMaps() {
	for _, target := range kinds.BuiltIn().Of(w.controller.id).Targets(w.controller.Object) {
		configMap := w.find(target.ID)
		if configMap == nil || target.Kind != "ConfigMap" {
			continue
		}
		configMap.leftBecause = w.configMapObstacle(configMap)
		if configMap.leftBecause == "" {
			configMap.takenBy = w
		}
	}
}

// mostAbsorbedBytes keeps a Score file readable, and its files small enough for client-side apply.
const mostAbsorbedBytes = 32 << 10

// absorbedBytes is the size of the ConfigMaps that the workload has taken, and of one more.
func (w *workload) absorbedBytes(more *original) int {
	size := 0
	for _, configMap := range w.nearby("ConfigMap") {
		if configMap == more || configMap.takenBy == w {
			size += len(configMap.YAML())
		}
	}
	return size
}

// absorbed returns the ConfigMap of that name if its content moves into the Score file.
func (w *workload) absorbed(name string) *original {
	if configMap := w.named("ConfigMap", name); configMap != nil && configMap.takenBy == w {
		return configMap
	}
	return nil
}

// configMapObstacle says why a ConfigMap that the pod reads must stay one, or returns "".
func (w *workload) configMapObstacle(configMap *original) string {
	switch {
	case !w.isOnlyUserOf(configMap):
		return "several objects read it"
	case w.roleBindingsOf(accountOf(w.controller)) != nil:
		return w.name() + " has a role, and may read it through the API"
	case !w.canMake(configMap):
		return "something may find it by its labels or annotations"
	case w.caution >= withoutIntents:
		return w.lastFault
	case w.absorbedBytes(configMap) > mostAbsorbedBytes:
		return "it would make the Score file of " + w.name() + " too long"
	}
	keys := map[string]bool{}
	readers := 0
	for _, container := range w.containers() {
		read, canMove := w.keysRead(container, configMap)
		if !canMove {
			return "Score's files and variables cannot read it in the same way"
		}
		if read != nil {
			readers++
		}
		for _, key := range read {
			keys[key] = true
		}
	}
	if readers > 1 {
		return "several containers read it"
	}
	if readers == 0 || !slices.Equal(manifest.Keys(keys), keysOf(configMap.Object)) {
		return "its keys are not just those that " + w.name() + " reads"
	}
	return ""
}

// keysRead lists the keys that a container reads, and reports whether Score can do the same without the ConfigMap.
func (w *workload) keysRead(container manifest.Object, configMap *original) (keys []string, canMove bool) {
	name := configMap.id.Name
	envFrom := container.Maps("envFrom")
	for _, from := range envFrom {
		if from.Text("configMapRef", "name") == name {
			if len(envFrom) > 1 {
				return nil, false
			}
			keys = append(keys, manifest.Keys(configMap.Map("data"))...)
		}
	}
	for _, variable := range container.Maps("env") {
		if reference := variable.Map("valueFrom", "configMapKeyRef"); reference.Text("name") == name {
			keys = append(keys, reference.Text("key"))
		}
	}
	for _, volume := range w.pod.Maps("volumes") {
		for _, projected := range volume.Maps("projected", "sources") {
			if projected.Text("configMap", "name") == name {
				return nil, false
			}
		}
		if volume.Text("configMap", "name") != name {
			continue
		}
		if !w.canMountInScore(volume.Text("name")) {
			return nil, false
		}
		for _, mount := range mountsOf(container, volume.Text("name")) {
			for _, file := range filesOf(mount, volume.Map("configMap"), configMap.Object) {
				keys = append(keys, file.key)
			}
		}
	}
	return keys, true
}

func keysOf(configMap manifest.Object) []string {
	keys := slices.Concat(manifest.Keys(configMap.Map("data")), manifest.Keys(configMap.Map("binaryData")))
	slices.Sort(keys)
	return keys
}

// mountedFile is a key of a ConfigMap, as a container sees it.
type mountedFile struct {
	key, path string
	mode      int64
}

// filesOf lists what a mount shows of a ConfigMap. source is the volume's field configMap.
func filesOf(mount, source, configMap manifest.Object) []mountedFile {
	items := source.Maps("items")
	if len(items) == 0 {
		for _, key := range keysOf(configMap) {
			items = append(items, manifest.Object{"key": key, "path": key})
		}
	}
	folder := strings.TrimSuffix(path.Join("/", mount.Text("subPath")), "/") + "/"
	var files []mountedFile
	for _, item := range items {
		rest, inside := strings.CutPrefix(path.Join("/", item.Text("path"))+"/", folder)
		if !inside {
			continue
		}
		mode, _ := cmp.Or(item["mode"], source["defaultMode"], any(defaultFileMode)).(int64)
		files = append(files, mountedFile{item.Text("key"), path.Join(mount.Text("mountPath"), rest), mode})
	}
	return files
}

// convertFiles turns a mount of an absorbed ConfigMap into Score files.
func (w *workload) convertFiles(container, mount, source manifest.Object, configMap *original) {
	for _, mounted := range filesOf(mount, source, configMap.Object) {
		content := configMap.Text("data", mounted.key)
		file := manifest.Object{"content": content}
		if binary := configMap.Text("binaryData", mounted.key); binary != "" {
			file = manifest.Object{"binaryContent": binary}
		} else if strings.Contains(content, "$") {
			file["noExpand"] = true
		}
		if mounted.mode != defaultFileMode {
			file["mode"] = fmt.Sprintf("%04o", mounted.mode)
		}
		w.inContainer(container, file, "files", mounted.path)
	}
	if mount.Text("subPath") == "" {
		const change = "the folder %s becomes single files, so what the image has there is no longer hidden"
		w.willChange(fmt.Sprintf(change, mount.Text("mountPath")))
	}
}
