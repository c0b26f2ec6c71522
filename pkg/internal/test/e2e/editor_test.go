//go:build e2e

package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/test/testkit"
)

const teamPlatform = `-- platform/queue.yaml --
apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: queue}
spec:
  description: A queue on the team's broker.
  provides: {resource: queue, classes: [durable]}
  params:
    depth: integer | minimum=1 description="How many messages it holds."
    topic: string | required=true description="What it is about."
  settings:
    broker: string | required=true description="The broker's host."
  outputs: {name: "${params.topic}"}
-- platform/prod.yaml --
apiVersion: score-krm.dev/v1alpha1
kind: Environment
metadata: {name: prod}
spec:
  bindings:
  - {match: {type: postgres, class: large}, settings: {instances: 3}}
  - {match: {type: mail}, outputs: {host: smtp.example.com}}
-- platform/team.provisioners.yaml --
- {uri: "template://team/flag", type: flag, description: A feature flag., supported_params: [name]}
`

// The starts of the files under test. What follows them begins on line 6.
const (
	scoreStart = `# yaml-language-server: $schema=../.schemas/score.json
apiVersion: score.dev/v1b1
metadata: {name: web}
containers: {main: {image: web}}
resources:
`
	environmentStart = `# yaml-language-server: $schema=../.schemas/environment.json
apiVersion: score-krm.dev/v1alpha1
kind: Environment
metadata: {name: dev}
spec:
`
)

func editorOnTeamPlatform(t *testing.T) *editor {
	t.Helper()
	dir := testkit.Folder(t, teamPlatform)
	testkit.Run(t, dir, "mkdir .schemas && score-krm schema score platform > .schemas/score.json && "+
		"score-krm schema environment platform > .schemas/environment.json")
	return startEditor(t, dir)
}

func TestTheEditorCompletes(t *testing.T) {
	e := editorOnTeamPlatform(t)
	types := e.complete(scoreStart + "  it:\n    type: ‸\n")
	assert.Subset(t, manifest.Keys(types), []string{"postgres", "queue", "mail", "flag"})
	assert.Contains(t, types["queue"], "A queue on the team's broker.")

	classes := e.complete(scoreStart + "  it:\n    type: postgres\n    class: ‸\n")
	assert.Equal(t, []string{"default", "large"}, manifest.Keys(classes))

	params := e.complete(scoreStart + "  it:\n    type: queue\n    params:\n      topic: a\n      ‸\n")
	assert.Equal(t, map[string]string{"depth": "How many messages it holds."}, params)
	assert.Contains(t, e.complete(scoreStart+"  it:\n    type: flag\n    params:\n      ‸\n"), "name")
	assert.Contains(t, e.complete(scoreStart+"  it:\n    type: volume\n    params:\n      accessMode: ‸\n"),
		"ReadWriteMany")

	hover := e.at("hover", scoreStart+"  it: {type: postgres, params: {ver‸sion: 17}}\n")
	assert.Contains(t, hover.Text("result", "contents", "value"), "The major version")

	settings := e.complete(environmentStart + "  settings:\n    queue:\n      ‸\n")
	assert.Equal(t, "The broker's host.", settings["broker"])
	assert.Contains(t, e.complete(environmentStart+"  settings:\n    postgres:\n      backup:\n        ‸\n"),
		"retention")
	assert.Contains(t, e.complete(environmentStart+"  bindings:\n  - match: {type: queue}\n    settings:\n      ‸\n"),
		"broker")
	assert.Contains(t, e.complete(environmentStart+"  addons:\n  - ‸\n"), "postgres-server")
}

func TestTheEditorMarksMistakes(t *testing.T) {
	e := editorOnTeamPlatform(t)
	for text, wanted := range map[string]string{
		scoreStart + "  it: {type: postgress}":                                       "6: Value is not accepted",
		scoreStart + "  it: {type: postgres, class: durable}":                        `"default", "large"`,
		scoreStart + "  it: {type: postgres, params: {depth: 1}}":                    "Property depth is not",
		scoreStart + "  it: {type: queue, params: {depth: 1}}":                       `6: Missing property "topic"`,
		scoreStart + "  it: {type: queue, params: {topic: a, depth: 0}}":             "6: Value is below the minimum",
		environmentStart + "  settings: {postgress: {}}":                             "Property postgress is not",
		environmentStart + "  settings: {postgres: {instance: 2}}":                   "Property instance is not",
		environmentStart + "  bindings: [{match: {type: redis}, settings: {aa: 1}}]": "Property aa is not",
		environmentStart + "  bindings: [{match: {type: redis}, blueprint: aa}]":     "6: Value is not accepted",
	} {
		_, problems := e.open("base", text)
		assert.Contains(t, strings.Join(problems, "\n"), wanted, text)
	}
	for _, text := range []string{
		scoreStart + `  it: {type: queue, class: durable, params: {topic: a, depth: "${resources.other.depth}"}}`,
		scoreStart + `  it: {type: route, params: {host: "${resources.dns.host}", port: 8080}}`,
		scoreStart + `  it: {type: mail, params: {any: thing}}`,
		scoreStart + `  it: {type: flag, class: any, params: {any: thing}}`,
		environmentStart + "  settings: {queue: {}, \"template://team/flag\": {guid: a}}",
		environmentStart + "  bindings: [{match: {type: route}, blueprint: http-route, settings: {gateway: public}}]",
	} {
		_, problems := e.open("base", text)
		assert.Empty(t, problems, text)
	}
}

func TestTheEditorAcceptsWhatInitWrites(t *testing.T) {
	dir := t.TempDir()
	testkit.Run(t, dir,
		"score-krm init --name shop --image a:1 --with postgres,redis,volume,secret,amqp,kafka-topic,s3")
	e := startEditor(t, dir)
	for _, file := range []string{
		"base/score.yaml", "overlays/local/environment.yaml", "overlays/prod/environment.yaml",
		"overlays/prod/generator.yaml",
	} {
		text := testkit.Read(t, filepath.Join(dir, file))
		_, problems := e.open(filepath.Dir(file), text)
		assert.Empty(t, problems, file)
		_, problems = e.open(filepath.Dir(file), text+"unknown: field\n")
		assert.Len(t, problems, 1, "%s has no schema", file)
	}
}
