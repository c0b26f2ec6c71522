package platspec

import (
	"maps"
	"slices"
)

// Context returns what the operator shows a blueprint of this site. It leaves out what depends on
// the capability (config, capabilities, boundCapabilities) and the values of credentials (data).
func (s Site) Context() map[string]any {
	p := s.Platform
	overrides := orEmpty(p.Spec.Overrides)
	providers := named(p.Providers, s.Environment.Spec.ProviderRefs)
	var credentialRefs []Reference
	for _, provider := range providers {
		if provider.Spec.CredentialRef != nil {
			credentialRefs = append(credentialRefs, *provider.Spec.CredentialRef)
		}
	}
	// The operator shows a Platform without environments none of its networks.
	networks := p.Networks
	if s.Environment.Name == "" {
		networks = nil
	}
	return map[string]any{
		"platform": given(map[string]any{"name": p.Name, "namespace": p.Namespace, "overrides": overrides}),
		"environment": map[string]any{
			"name":         s.Environment.Name,
			"providerRefs": each(s.Environment.Spec.ProviderRefs, Reference.context),
			"config":       map[string]any{},
		},
		"providers":       each(providers, providerContext),
		"networks":        each(networks, networkContext),
		"clusters":        each(s.Clusters, clusterContext),
		"credentials":     each(named(p.Credentials, credentialRefs), credentialContext),
		"images":          []any{},
		"nodes":           []any{},
		"software_groups": []any{},
		"overrides":       overrides,
	}
}

func providerContext(r Resource[ProviderSpec]) map[string]any {
	return given(map[string]any{
		"name":          r.Name,
		"category":      r.Spec.Category,
		"engine":        r.Spec.Engine,
		"credentialRef": optional(r.Spec.CredentialRef),
		"config":        orEmpty(r.Spec.Config),
	})
}

func networkContext(r Resource[NetworkSpec]) map[string]any {
	return given(map[string]any{
		"providerRef": optional(r.Spec.ProviderRef),
		"cidr":        r.Spec.CIDR,
		"config":      orEmpty(r.Spec.Config),
	})
}

func clusterContext(r Resource[ClusterSpec]) map[string]any {
	return given(map[string]any{
		"environmentRef": optional(r.Spec.EnvironmentRef),
		"networkRefs":    each(r.Spec.NetworkRefs, Reference.context),
		"config":         orEmpty(r.Spec.Config),
	})
}

func credentialContext(r Resource[CredentialSpec]) map[string]any {
	fields := map[string]any{}
	for name, key := range r.Spec.Fields {
		fields[name] = key
	}
	context := given(map[string]any{
		"source":    r.Spec.Source,
		"location":  r.Spec.Location,
		"namespace": r.Namespace,
		"fields":    fields,
	})
	context["provider"] = r.Spec.Provider // the operator gives it even if it is empty
	return context
}

func (r Reference) context() map[string]any {
	return given(map[string]any{"name": r.Name, "namespace": r.Namespace})
}

func optional(reference *Reference) any {
	if reference == nil {
		return nil
	}
	return reference.context()
}

// given drops the fields that were not written.
func given(fields map[string]any) map[string]any {
	maps.DeleteFunc(fields, func(_ string, data any) bool { return data == nil || data == "" })
	return fields
}

func orEmpty(fields map[string]any) map[string]any {
	if fields == nil {
		return map[string]any{}
	}
	return fields
}

func each[T any](items []T, context func(T) map[string]any) []any {
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = context(item)
	}
	return list
}

// named returns the resources that the references name.
func named[Spec any](resources []Resource[Spec], references []Reference) []Resource[Spec] {
	wanted := map[string]bool{}
	for _, reference := range references {
		wanted[reference.Name] = true
	}
	return slices.DeleteFunc(slices.Clone(resources), func(r Resource[Spec]) bool { return !wanted[r.Name] })
}
