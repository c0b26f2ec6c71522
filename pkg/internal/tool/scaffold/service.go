package scaffold

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strconv"

	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/tool/schemagen"
)

//go:embed skeleton
var skeleton embed.FS

// Service describes the service that init makes.
type Service struct {
	Name, Image, Repository string
	// Path is the service's folder in its repository.
	Path string
	Port int
	// With lists the resource types to add.
	With []string
}

// writableVolume is the options under which an image can write its volume, whichever user it runs as.
const writableVolume = `  platform:
    security: {fsGroup: 65534} # lets an image that is not root write the volume
`

// configurations is added to an overlay's kustomization where hasImagesInCustomKinds.
const configurations = `configurations:
- name-references.yaml # lets images reach the database or the broker
`

// offer is how a resource type appears in a new Score file.
type offer struct{ key, variable, output string }

func offers() map[string]offer {
	return map[string]offer{
		"postgres":    {"db", "DATABASE_URL", "connection_string"},
		"mysql":       {"mysql", "MYSQL_URL", "connection_string"},
		"mongodb":     {"mongodb", "MONGODB_URL", "connection_string"},
		"redis":       {"cache", "REDIS_URL", "connection_string"},
		"amqp":        {"broker", "AMQP_URL", "connection_string"},
		"kafka-topic": {"topic", "KAFKA_TOPIC", "name"},
		"s3":          {"bucket", "S3_BUCKET", "bucket"},
		"secret":      {"keys", "API_KEY", "api-key"},
		"volume":      {key: "data"},
	}
}

// Types lists what With may hold.
func Types() []string { return manifest.Keys(offers()) }

// Files returns the golden path: a base, four overlays, an ApplicationSet, and schemas for editors.
func (s Service) Files() (Files, error) {
	values := map[string]string{
		"name":       s.Name,
		"image":      s.Image,
		"port":       strconv.Itoa(s.Port),
		"repository": s.Repository,
		"path":       s.Path,
		"variables":  "",
		"volumes":    "",
		"platform":   "",
		"resources":  "",
	}
	for _, resourceType := range slices.Compact(slices.Sorted(slices.Values(s.With))) {
		o, known := offers()[resourceType]
		switch {
		case !known:
			err := fmt.Errorf("--with has no %q", resourceType)
			return Files{}, hints.Add(err, hints.Choices(resourceType, Types()))
		case o.variable == "":
			values["platform"] = writableVolume
			values["volumes"] = "    volumes:\n      /data:\n        source: ${resources." + o.key + "}\n"
		default:
			values["variables"] += fmt.Sprintf("      %s: ${resources.%s.%s}\n", o.variable, o.key, o.output)
		}
		values["resources"] += fmt.Sprintf("  %s: {type: %s}\n", o.key, resourceType)
	}
	files, err := fillPart("service", values)
	if err != nil {
		return Files{}, err
	}
	scalingByEnvironment := map[string]string{
		"local":   "{replicas: 1}",
		"dev":     "{replicas: 1}",
		"staging": "{replicas: 2}",
		"prod":    "{minReplicas: 3, maxReplicas: 10}",
	}
	for name, scaling := range scalingByEnvironment {
		values["environment"] = name
		values["scaling"] = scaling
		if slices.Contains(s.With, "volume") {
			values["scaling"] = "{replicas: 1} # one node can attach the volume"
		}
		overlay, err := fillPart("overlay", values)
		if err != nil {
			return Files{}, err
		}
		if s.hasImagesInCustomKinds(name) {
			overlay.Content["name-references.yaml"] = kinds.BuiltIn().Configurations()
			overlay.Content["kustomization.yaml"] = append(overlay.Content["kustomization.yaml"], configurations...)
		}
		for file, text := range overlay.Content {
			files.Content["overlays/"+name+"/"+file] = text
		}
	}
	return files, addSchemas(files)
}

// addSchemas adds what score-krm schema would write for the other files.
func addSchemas(files Files) error {
	inputs, _ := load.Load(load.Sources{Files: files.Content}) // they are our own, and a test renders them
	platform, err := schemagen.ReadPlatform(inputs)
	for _, name := range []string{"score", "environment"} {
		files.Content[schemagen.Folder+"/"+name+".json"] = platform.JSON(name, []string{"base", "overlays"})
	}
	files.Content[schemagen.Folder+"/generator.json"] = schemagen.JSON("generator")
	return err
}

func (s Service) hasImagesInCustomKinds(environment string) bool {
	hasOperatorsPostgres := slices.Contains(s.With, "postgres") && environment != "local" // local has a StatefulSet
	return hasOperatorsPostgres || slices.Contains(s.With, "amqp")
}

func fillPart(part string, values map[string]string) (Files, error) {
	dir, err := fs.Sub(skeleton, "skeleton/"+part)
	if err != nil {
		return Files{}, err
	}
	files, err := Fill(dir, part, values)
	if err != nil {
		return Files{}, fmt.Errorf("the skeleton is broken: %w", err)
	}
	return files, nil
}
