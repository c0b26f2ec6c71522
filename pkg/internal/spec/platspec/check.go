package platspec

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
)

// check reports a shortfall of members, a reference that leads nowhere, and a binding that never applies.
func (p *Platform) check(log *diaglog.Log) {
	members := map[string][]string{
		EnvironmentKind: Names(p.Environments),
		ProviderKind:    Names(p.Providers),
		NetworkKind:     Names(p.Networks),
		ClusterKind:     Names(p.Clusters),
		CredentialKind:  Names(p.Credentials),
	}
	p.checkCounts(members, log)

	refers := func(from Meta, field, kind string) {
		p.checkReferences(from.Node.Get("spec", field), kind, members[kind], log)
	}
	for _, environment := range p.Environments {
		refers(environment.Meta, "providerRefs", ProviderKind)
	}
	for _, provider := range p.Providers {
		refers(provider.Meta, "credentialRef", CredentialKind)
	}
	for _, network := range p.Networks {
		refers(network.Meta, "providerRef", ProviderKind)
		refers(network.Meta, "providerRefs", ProviderKind)
	}
	for _, cluster := range p.Clusters {
		refers(cluster.Meta, "providerRefs", ProviderKind)
		refers(cluster.Meta, "environmentRef", EnvironmentKind)
		refers(cluster.Meta, "networkRefs", NetworkKind)
	}

	sites := p.Sites()
	for _, binding := range p.Bindings {
		applies := func(site Site) bool { return site.mismatch(binding) == "" }
		if !slices.ContainsFunc(sites, applies) {
			log.Warnf(binding.Node.Locate("spec", "selectors"), "%s applies in no environment", binding.Meta).
				Hint(fmt.Sprintf("in %s, %s", sites[0], sites[0].mismatch(binding)))
		}
	}
}

func (p *Platform) checkCounts(members map[string][]string, log *diaglog.Log) {
	for i, count := range p.Spec.Requirements.Resources {
		at := p.Node.Locate("spec", "requirements", "resources", strconv.Itoa(i))
		found := len(members[count.Kind])
		if found < count.Minimum {
			log.Errorf(at, "%s needs at least %d of the kind %s, and has %d", p.Meta, count.Minimum, count.Kind, found).
				Hint("a member shares the Platform's namespace, and has the label " + MemberLabel + "=" + p.Name)
		}
		if count.Maximum != nil && found > *count.Maximum {
			log.Errorf(at, "%s allows at most %d of the kind %s, and has %d", p.Meta, *count.Maximum, count.Kind, found)
		}
	}
}

// checkReferences takes one reference, or a list of them. known is sorted.
func (p *Platform) checkReferences(written *document.Node, kind string, known []string, log *diaglog.Log) {
	references := written.Elements()
	if written.Is(document.Map) {
		references = []*document.Node{written}
	}
	for _, reference := range references {
		name := reference.Lookup("name")
		if _, found := slices.BinarySearch(known, name); !found {
			log.Errorf(reference.Locate("name"), "%s has no %s %q", p.Meta, kind, name).Hint(hints.Suggest(name, known))
		}
	}
}
