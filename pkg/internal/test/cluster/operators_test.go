//go:build cluster

package cluster

import (
	"crypto/rand"
	"encoding/base64"
	"fmt"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// External Secrets does not run here. This stand-in accepts its objects, and makes the Secrets that it would.

func installOperatorKinds() error {
	const definition = `---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[4]s.%[1]s}
spec:
  group: %[1]s
  scope: Namespaced
  names: {kind: %[3]s, plural: %[4]s}
  versions:
  - name: %[2]s
    served: true
    storage: true
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
`
	definitions := fmt.Sprintf(definition, "external-secrets.io", "v1", "ExternalSecret", "externalsecrets") +
		fmt.Sprintf(definition, "generators.external-secrets.io", "v1alpha1", "Password", "passwords")
	if _, err := kubectl(definitions, "apply", "--server-side", "--filename=-"); err != nil {
		return err
	}
	_, err := kubectl(definitions, "wait", "--for=condition=Established", "--filename=-")
	return err
}

// reconcile does an operator's work for one object that was just applied.
func (a *app) reconcile(object manifest.Object) {
	a.t.Helper()
	if object.Text("kind") != "ExternalSecret" {
		return
	}
	secret := manifest.Object{"apiVersion": "v1", "kind": "Secret"}
	secret.Set(object.Text("spec", "target", "name"), "metadata", "name")
	if object.Text("spec", "refreshPolicy") != "CreatedOnce" {
		// The store has every key, and its value is "from the store: KEY#PROPERTY".
		for _, entry := range object.Maps("spec", "data") {
			text := "from the store: " + entry.Text("remoteRef", "key") + "#" + entry.Text("remoteRef", "property")
			secret.Set(base64.StdEncoding.EncodeToString([]byte(text)), "data", entry.Text("secretKey"))
		}
		a.apply(secret)
		return
	}
	if a.live(secret) == nil {
		// Such a Secret has no owner, and External Secrets copies the labels and annotations to it.
		secret.Set(object.Get("metadata", "labels"), "metadata", "labels")
		secret.Set(object.Get("metadata", "annotations"), "metadata", "annotations")
		secret.Set(rand.Text(), "stringData", "password")
		a.apply(secret)
	}
}
