package platspec_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/spec/platspec"
	"github.com/score-krm/score-krm/pkg/internal/test/yamltest"
)

func resource(kind, name, labels, spec string) string {
	return fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: %s, labels: {%s}}, spec: {%s}}",
		platspec.APIVersion, kind, name, labels, spec)
}

func member(kind, name, labels, spec string) string {
	return resource(kind, name, platspec.MemberLabel+": shop, "+labels, spec)
}

// binding maps the capability dns to a blueprint that has the binding's name.
func binding(name, spec string) string {
	mappings := "blueprintMappings: [{capability: dns, blueprint: {name: " + name + "}}]"
	return resource("BlueprintBinding", name, "", "platformRef: {name: shop}, "+mappings+", "+spec)
}

var shop = resource("Platform", "shop", "", "")

// assemble puts each document on a line of its own.
func assemble(t *testing.T, documents ...string) ([]*platspec.Platform, diag.List) {
	t.Helper()
	roots, err := document.Parse("p.yaml", []byte("--- "+strings.Join(documents, "\n--- ")))
	require.NoError(t, err)
	read, err := platspec.Read(roots)
	if err != nil {
		return nil, diaglog.Problems(err)
	}
	return read.Assemble()
}

func sites(t *testing.T, documents ...string) []platspec.Site {
	t.Helper()
	platforms, problems := assemble(t, documents...)
	require.Empty(t, problems)
	return platforms[0].Sites()
}

func winner(t *testing.T, site platspec.Site) platspec.Choice {
	t.Helper()
	choices, err := site.Choose()
	require.NoError(t, err)
	require.Len(t, choices, 1)
	return choices[0]
}

func TestTheLowestPrecedenceWinsAmongTheBindingsThatApply(t *testing.T) {
	all := sites(t, shop,
		member("Environment", "dev", "", ""),
		member("Environment", "prod", "tier: live", ""),
		member("Environment", "zone", "tier: live", ""),
		member("Cluster", "one", "size: large", "environmentRef: {name: zone}"),
		member("Cluster", "two", "region: eu", "environmentRef: {name: zone}"),
		binding("second", ""),
		binding("first", ""),
		binding("live", "precedence: 50, selectors: {environmentSelector: {matchLabels: {tier: live}}}"),
		binding("placed", "precedence: 0, selectors: {clusterSelector: {matchLabels: {size: large}}, "+
			"locationSelector: {matchLabels: {region: eu}}}"))
	var winners []string
	for _, site := range all {
		winners = append(winners, winner(t, site).Blueprint.Name)
	}
	assert.Equal(t, []string{"first", "live", "placed"}, winners)

	reasons := map[string]string{}
	for _, loser := range winner(t, all[0]).Losers {
		reasons[loser.Binding.Name] = loser.Reason
	}
	assert.Equal(t, map[string]string{
		"live":   "its environmentSelector needs tier=live",
		"placed": "its clusterSelector needs a cluster with size=large",
		"second": "it has the same precedence, and its name sorts later",
	}, reasons)
}

func TestSelectorsDoNotCountWithoutAnEnvironment(t *testing.T) {
	all := sites(t, shop, binding("live", "selectors: {environmentSelector: {matchLabels: {tier: live}}}"))
	assert.Equal(t, "live", winner(t, all[0]).Binding.Name)
	assert.Empty(t, all[0].Environment.Name)
}

func TestTheShortForm(t *testing.T) {
	all := sites(t,
		resource("Platform", "shop", "", "environments: [{name: prod}]"),
		resource("BlueprintBinding", "b", "",
			"platform: shop, capability: dns, blueprint: {name: zone, version: 1.10}"))
	assert.Equal(t, "prod", all[0].Environment.Name)
	assert.Equal(t, "zone@1.10", winner(t, all[0]).Blueprint.Folder())
}

func TestAnEnvironmentSeesOnlyWhatItNames(t *testing.T) {
	all := sites(t, resource("Platform", "shop", "", "overrides: {a: 1}"),
		member("Environment", "dev", "", "providerRefs: [{name: aws}]"),
		member("Environment", "prod", "", ""),
		member("Provider", "aws", "", "category: iaas, engine: aws, credentialRef: {name: key}, config: {zone: a}"),
		member("Provider", "gcp", "", "category: iaas, engine: gcp, credentialRef: {name: other}"),
		member("Credential", "key", "", "schema: aws, source: vault, location: kv/aws, fields: {id: ID}"),
		member("Credential", "other", "", "schema: gcp, source: env"),
		member("Network", "net", "", "config: {size: 24}"),
		member("Cluster", "one", "", "environmentRef: {name: dev}, networkRefs: [{name: net}]"),
		member("Cluster", "two", "", "environmentRef: {name: prod}"))
	assert.Equal(t, yamltest.Data(t, `
platform: {name: shop, overrides: {a: 1}}
environment: {name: dev, providerRefs: [{name: aws}], config: {}}
providers: [{name: aws, category: iaas, engine: aws, credentialRef: {name: key}, config: {zone: a}}]
credentials: [{provider: "", source: vault, location: kv/aws, fields: {id: ID}}]
networks: [{config: {size: 24}}]
clusters: [{environmentRef: {name: dev}, networkRefs: [{name: net}], config: {}}]
overrides: {a: 1}
images: []
nodes: []
software_groups: []
`), all[0].Context())
}

func TestWhatTheOperatorSkipsIsReportedAtItsLine(t *testing.T) {
	dev := member("Environment", "dev", "", "")
	needs := func(count string) string {
		return resource("Platform", "shop", "", "requirements: {resources: [{kind: Environment, "+count+"}]}")
	}
	// The last document of each case has the fault.
	for want, documents := range map[string][]string{
		`error: Environment "dev" belongs to no Platform`: {shop, resource("Environment", "dev", "", "")},
		"add the Platform's file":                         {dev},
		`is in the namespace ""`: {
			shop, strings.Replace(dev, "name: dev", "name: dev, namespace: a", 1),
		},
		`did you mean "shop"`:       {shop, strings.Replace(binding("b", ""), "shop", "shpo", 1)},
		`has no Provider "aws"`:     {shop, member("Environment", "dev", "", "providerRefs: [{name: aws}]")},
		`has no Environment "prod"`: {shop, dev, member("Cluster", "c", "", "environmentRef: {name: prod}")},
		`has no Credential "key"`: {
			shop, member("Provider", "p", "", "category: a, engine: b, credentialRef: {name: key}"),
		},
		"needs at least 2":                {dev, needs("minimum: 2")},
		"allows at most 0":                {dev, needs("minimum: 0, maximum: 0")},
		"among the inputs twice":          {shop, dev, dev},
		`did you mean "precedence"`:       {shop, binding("b", "precedennce: 1")},
		`did you mean "Environment"`:      {shop, member("Enviroment", "dev", "", "")},
		"matchExpressions":                {shop, binding("b", "selectors: {clusterSelector: {matchExpressions: []}}")},
		"maps no capability":              {shop, resource("BlueprintBinding", "b", "", "platform: shop")},
		`maps the capability "dns" twice`: {shop, binding("b", "capability: dns, blueprint: {name: x}")},
		`warning: BlueprintBinding "b" applies in no environment`: {
			shop, dev, binding("b", "selectors: {environmentSelector: {matchLabels: {tier: live}}}"),
		},
		"warning: the resourceSelector": {
			resource("Platform", "shop", "", "resourceSelector: {matchLabels: {a: b}}"), dev,
		},
	} {
		_, problems := assemble(t, documents...)
		yamltest.AssertOneProblem(t, want, problems)
		assert.ErrorContains(t, problems, fmt.Sprintf("p.yaml:%d:", len(documents)), want)
	}
}
