package kinds

import (
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

const (
	externalSecretsGroup = "external-secrets.io"
	generatorsGroup      = "generators." + externalSecretsGroup
)

func externalSecrets() []group {
	const operator = "External Secrets"
	store := Kind{
		Kind: "SecretStore",
		References: []Reference{
			{Path: "spec.provider.vault.auth.kubernetes.serviceAccountRef.name", Kind: "ServiceAccount"},
		},
	}
	clusterWide := clusterScoped("ClusterSecretStore", "ClusterExternalSecret")
	return []group{
		{
			name:            externalSecretsGroup,
			operator:        operator,
			reportsReady:    true,
			deliversSecrets: true,
			kinds:           append(clusterWide, store, externalSecret()),
		},
		{name: generatorsGroup, operator: operator, kinds: []Kind{{Kind: "Password"}}},
	}
}

func externalSecret() Kind {
	ownsSecret := func(o manifest.Object) bool { return o.Text("spec", "target", "creationPolicy") != "Merge" }
	return Kind{
		Kind:    "ExternalSecret",
		Check:   checkGeneratedOnce,
		Creates: []Created{{Kind: "Secret", Name: "spec.target.name", When: ownsSecret}},
		References: []Reference{
			{
				Path:  "spec.secretStoreRef.name",
				Group: externalSecretsGroup,
				Kind:  "SecretStore",
				Skip:  func(store manifest.Object) bool { return store.Text("kind") == "ClusterSecretStore" },
			},
			{
				Path:    "spec.dataFrom.sourceRef.generatorRef.name",
				Group:   generatorsGroup,
				Skip:    func(generator manifest.Object) bool { return generator.Text("kind") == "ClusterGenerator" },
				Renamed: []Type{{generatorsGroup, "Password"}},
			},
		},
		Data: &Data{
			Holds:         GeneratedPassword,
			When:          generatesPassword,
			NeedsNoBackup: true,
			Identity: []Identity{
				{"spec.target.name", "the generated password is replaced, and the server keeps the old one"},
				{"spec.refreshPolicy", "the generated password will be rotated"},
			},
		},
	}
}

func generatesPassword(o manifest.Object) bool {
	return slices.Contains(Path("spec.dataFrom.sourceRef.generatorRef.kind").texts(o), "Password")
}

func checkGeneratedOnce(o manifest.Object) []Fault {
	policy := o.Text("spec", "refreshPolicy")
	target := o.Map("spec", "target")
	once := policy == "CreatedOnce" && target.Get("immutable") == true && target.Text("creationPolicy") == "Orphan"
	if once || policy == "Periodic" || !generatesPassword(o) {
		return nil
	}
	return []Fault{{
		Message: "its generated password would be replaced",
		Hint: "set refreshPolicy: CreatedOnce, target.immutable: true and target.creationPolicy: Orphan; " +
			"or refreshPolicy: Periodic to rotate it",
	}}
}
