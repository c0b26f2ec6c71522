package render_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/score-krm/score-krm/pkg/render"
)

// workloads returns that many small workloads in files of their own, with more files.
func workloads(count int, container, more string, others map[string][]byte) map[string][]byte {
	for i := range count {
		name := fmt.Sprint("w", i)
		others[name+".yaml"] = []byte(workloadWith(name, container, more))
	}
	return others
}

func environmentFile(spec string) map[string][]byte { return files("prod.yaml", environmentWith(spec)) }

func TestTheValuesOfAllFilesCountTogether(t *testing.T) {
	aliases := "x0: &x0 [1, 1, 1, 1, 1, 1, 1, 1], " + repeat(14, "x%[2]d: &x%[2]d [*x%[1]d, *x%[1]d], ")
	inputs := workloads(40, "", aliases, map[string][]byte{})
	assertLimit(t, "w1.yaml:", inputs)
	assertLimit(t, "values in all", inputs)
}

func TestTheCostOfAllBlueprintsCountsTogether(t *testing.T) {
	costly := blueprintOf("thing",
		`outputs: {a: "${size(lists.range(1000).map(i, size(s)))}"}, let: {s: `+strings.Repeat("x", 9000)+`}`)
	inputs := workloads(200, `variables: {A: "${resources.it.a}"}`, "resources: {it: {type: thing}}",
		files("thing.yaml", costly))
	assertLimit(t, "the blueprints of this render pass its cost limit", inputs)
}

func TestTheSizeOfATextCostsItsLength(t *testing.T) {
	assertLimit(t, "CEL cost limit", evaluatingWithLongText("lists.range(9999).all(i, size(s) > 0)"))
}

func TestTheOutputOfAllWorkloadsCountsTogether(t *testing.T) {
	large := environmentFile("defaults: {annotations: {a: " + strings.Repeat("x", 100_000) + "}}")
	assertLimit(t, "the output of this render passes its limit", workloads(400, "", "", large))
}

func TestAnObjectMustFitInTheAPIServer(t *testing.T) {
	large := environmentFile("values: {A: " + strings.Repeat("x", 100_000) + "}")
	variables := "variables: {" + repeat(20, `V%[1]d: "${resources.env.A}", `) + "}"
	assertLimit(t, "limit of 1.5 MiB for an object",
		workloads(1, variables, "resources: {env: {type: environment}}", large))
}

func TestWhatEachWorkloadCopiesFromTheEnvironmentCounts(t *testing.T) {
	large := environmentFile("defaults: {labels: {" + repeat(5000, "k%[1]d: a, ") + "}}")
	_, err := render.Render(render.Request{Files: workloads(400, "", "", large)})
	assert.ErrorContains(t, err, "the output of this render passes its limit")
}

func TestMountedFilesAreInputsToo(t *testing.T) {
	shared := files("config", strings.Repeat("x", 200_000))
	_, err := render.Render(render.Request{Files: workloads(150, "files: {/a: {source: config}}", "", shared)})
	assert.NoError(t, err)
}

func TestOneWorkloadWithThousandsOfResourcesStopsAtTheBudget(t *testing.T) {
	resources := "resources: {" + repeat(9000, "r%[1]d: {type: redis}, ") + "}"
	_, err := render.Render(render.Request{Files: workloads(1, "", resources, map[string][]byte{})})
	assert.ErrorContains(t, err, "the output of this render passes its limit")
}

func TestWhatAllProvisionersPrintCountsTogether(t *testing.T) {
	const doubling = `x0: &x0 [1, 1, 1, 1, 1, 1, 1, 1]
{{ range $i := until 14 }}x{{ add1 $i }}: &x{{ add1 $i }} [*x{{ $i }}, *x{{ $i }}]
{{ end }}`
	for name, outputs := range map[string]string{
		"many values":       `b: [{{ repeat 240000 "1," }}]`,
		"a list left open":  `b: [{{ repeat 240000 "1," }}`,
		"aliases of values": doubling,
		"aliases of a text": `{a: &a {{ repeat 70000 "x" }}, b: [{{ repeat 100 "*a," }}]}`,
	} {
		t.Run(name, func(t *testing.T) {
			provisioner := files("a.provisioners.yaml",
				fmt.Sprintf("- {uri: 'template://a', type: thing, outputs: %q}", outputs))
			assertLimit(t, "cost limit", workloads(200, "", "resources: {it: {type: thing}}", provisioner))
		})
	}
}

func TestLookingForParamsInWhatAProvisionerPrintsCounts(t *testing.T) {
	provisioner := files("a.provisioners.yaml",
		`- {uri: "template://a", type: thing, outputs: 'a: {{ repeat 500000 "x" }}'}`)
	resources := "resources: {it: {type: thing, params: {" + repeat(5000, "p%[1]d: 'x#%[1]d', ") + "}}}"
	assertLimit(t, "cost limit", workloads(1, "", resources, provisioner))
}

func TestAThousandWorkloadsMayEachUseAnOrdinaryProvisioner(t *testing.T) {
	manifests := `[{apiVersion: v1, kind: ConfigMap, metadata: {name: "{{ .SourceWorkload }}-it"}, data: {` +
		repeat(100, "k%[1]d: v, ") + "}}]"
	provisioner := files("a.provisioners.yaml",
		fmt.Sprintf("- {uri: 'template://a', type: thing, manifests: %q}", manifests))
	_, err := render.Render(render.Request{Files: workloads(1000, "", "resources: {it: {type: thing}}", provisioner)})
	assert.NoError(t, err)
}
