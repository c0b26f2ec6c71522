package status

import (
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
)

// Secret is one that the user must make, since the Environment has no secret store.
type Secret struct {
	Name string   `json:"name"`
	Keys []string `json:"keys"`
	// Command creates it, once each VALUE is replaced.
	Command string `json:"command"`
}

// handMadeKeys has the keys that any workload reads from each hand-made Secret.
// Workloads may share a Secret, and one command must then serve them all.
type handMadeKeys map[manifest.ID][]string

func (o observer) handMadeKeys() handMadeKeys {
	keys := handMadeKeys{}
	for _, w := range o.Workloads() {
		for _, secret := range w.HandMade {
			id := manifest.ID{Namespace: o.Namespace(w), Name: secret.Name}
			if !slices.Contains(keys[id], secret.Key) {
				keys[id] = append(keys[id], secret.Key)
			}
		}
	}
	return keys
}

// secretsOf lists the hand-made Secrets that a workload reads, by name.
func (o observer) secretsOf(w *model.Workload, all handMadeKeys) []Secret {
	names := map[string]bool{}
	for _, secret := range w.HandMade {
		names[secret.Name] = true
	}
	namespace := o.Namespace(w)
	var secrets []Secret
	for _, name := range manifest.Keys(names) {
		keys := slices.Sorted(slices.Values(all[manifest.ID{Namespace: namespace, Name: name}]))
		words := []string{"kubectl create secret generic", name}
		if namespace != "" {
			words = append(words, "-n", namespace)
		}
		for _, key := range keys {
			words = append(words, "--from-literal="+key+"=VALUE")
		}
		secrets = append(secrets, Secret{Name: name, Keys: keys, Command: strings.Join(words, " ")})
	}
	return secrets
}
