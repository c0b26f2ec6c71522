package environment

import (
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
)

// Store returns the secret store of the workload that placeholders describe.
func (e *Environment) Store(placeholders options.Placeholders) (SecretStore, error) {
	store, err := placeholders.Expand(e.SecretStore.Node)
	if err != nil {
		return SecretStore{}, err
	}
	return secretStoreShape.Decode(store, "secretStore")
}

// StoreVariable returns the same store as blueprints see it.
func (e *Environment) StoreVariable(placeholders options.Placeholders) (any, error) {
	// The role is a workload's, and a blueprint may run where there is none.
	store, err := placeholders.Expand(e.SecretStore.Without("vault", "role"))
	if err != nil {
		return nil, err
	}
	decoded, err := secretStoreShape.Decode(store, "secretStore")
	return secretStoreShape.Data(decoded), err
}

// isNoStore reports whether a secretStore has the kind Secret, which stands for no store at all.
// It forgives case and spaces, as reading does.
func isNoStore(store *document.Node) bool {
	return strings.EqualFold(strings.TrimSpace(store.Lookup("kind")), "Secret")
}

// WithoutStore reports whether the cluster has no External Secrets, so that users make the Secrets themselves.
func (e *Environment) WithoutStore() bool { return isNoStore(e.SecretStore.Node) }

// ExternalSecrets returns the apiVersion of ExternalSecret, or "" if the cluster has none.
func (e *Environment) ExternalSecrets() string {
	if e.WithoutStore() {
		return ""
	}
	store, _ := secretStoreShape.Decode(e.SecretStore.Node, "") // Store reports the faults
	return store.APIVersion()
}

func checkStore(store *document.Node, log *diaglog.Log) {
	log.Collect(secretStoreShape.Type().Check(store, "spec.secretStore"))
	namesExisting := !store.Get("name").Absent() || !store.Get("kind").Absent()
	if namesExisting && !store.Get("vault").Absent() {
		log.Errorf(store.Locate("vault"), "secretStore has both vault and the kind or name of an existing store").
			Hint("keep one of the two forms")
	}
	if isNoStore(store) && !store.Get("name").Absent() {
		log.Errorf(store.Locate("name"), "a secretStore of the kind Secret has no name").
			Hint("remove it: each path in the store is a Secret of its own")
	}
}
