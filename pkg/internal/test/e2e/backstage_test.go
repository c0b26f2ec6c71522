//go:build e2e

package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/score-krm/score-krm/pkg/internal/test/testkit"
)

func TestBackstageSkeletonsScaffoldAndBuild(t *testing.T) {
	const values = ` --set owner=team-a --set description=Orders --set 'repoUrl=github.com?owner=acme&repo=orders'`
	namespace(t, "team-a-dev", "restricted")
	for skeleton, port := range map[string]string{"java": "8080", "python": "8000"} {
		dir := corpusCopy(t, "backstage")
		testkit.Run(t, dir, "score-krm init orders --name orders --port 8000 --template "+skeleton+values)
		assert.Contains(t, testkit.Read(t, dir+"/orders/catalog-info.yaml"), "github.com/project-slug: acme/orders\n")

		// The skeletons have no overlay of their own.
		testkit.Write(t, dir+"/orders/kustomization.yaml", "generators: [generator.yaml]\n")
		testkit.Write(t, dir+"/orders/generator.yaml", `{apiVersion: score-krm.dev/v1alpha1, kind: ScoreGenerator,
  metadata: {name: orders}, spec: {inputs: [.]}}`)
		testkit.Write(t, dir+"/orders/dev.yaml", `{apiVersion: score-krm.dev/v1alpha1, kind: Environment,
  metadata: {name: dev}, spec: {extends: fawkes, secretStore: {version: v1}}}`)
		objects := testkit.Parse(t, testkit.Run(t, dir, "score-krm build orders"))
		objects.Must(t,
			`pod.orders.containers[0].image == "harbor.fawkes.local/team-a/orders:0.1.0"`,
			`pod.orders.containers[0].livenessProbe.httpGet.port == `+port)
		apply(t, objects, "--dry-run=server")
	}
}
