//go:build cluster

package cluster

import (
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/test/testkit"
)

// External Secrets does not run here. This stand-in accepts its objects, and makes the Secrets that it would.

func installOperatorKinds() error {
	const definition = `---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: %[4]s.%[1]s
  annotations: {api-approved.kubernetes.io: unapproved}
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
		fmt.Sprintf(definition, "external-secrets.io", "v1", "SecretStore", "secretstores") +
		fmt.Sprintf(definition, "generators.external-secrets.io", "v1alpha1", "Password", "passwords") +
		// CloudNativePG refuses a backup to snapshots unless this kind is there when it starts.
		fmt.Sprintf(definition, "snapshot.storage.k8s.io", "v1", "VolumeSnapshot", "volumesnapshots")
	if _, err := kubectl(definitions, "apply", "--server-side", "--filename=-"); err != nil {
		return err
	}
	_, err := kubectl(definitions, "wait", "--for=condition=Established", "--filename=-")
	return err
}

// reconcile does External Secrets' work for objects that were just applied. A copy may be of a generated password,
// so those come first.
func (a *app) reconcile(objects ...manifest.Object) {
	a.t.Helper()
	var copies []manifest.Object
	for _, object := range objects {
		switch {
		case object.Text("kind") != "ExternalSecret":
		case object.Text("spec", "refreshPolicy") == "CreatedOnce":
			a.beside(object).generateSecret(object)
		default:
			copies = append(copies, object)
		}
	}
	for _, object := range copies {
		a.beside(object).copySecret(object)
	}
}

func targetOf(externalSecret manifest.Object) manifest.Object {
	secret := manifest.Object{"apiVersion": "v1", "kind": "Secret"}
	secret.Set(externalSecret.Text("spec", "target", "name"), "metadata", "name")
	return secret
}

func (a *app) generateSecret(externalSecret manifest.Object) {
	a.t.Helper()
	secret := targetOf(externalSecret)
	if a.live(secret) != nil {
		return
	}
	password := rand.Text()
	template := externalSecret.Map("spec", "target", "template")
	// Such a Secret has no owner. It gets the ExternalSecret's labels and annotations, unless it has a template.
	metadata := externalSecret.Map("metadata")
	if template == nil {
		secret.Set(password, "stringData", "password")
	} else {
		metadata = template.Map("metadata")
		secret.Set(template.Get("type"), "type")
	}
	secret.Set(metadata.Get("labels"), "metadata", "labels")
	secret.Set(metadata.Get("annotations"), "metadata", "annotations")
	for key := range template.Map("data") {
		secret.Set(strings.ReplaceAll(template.Text("data", key), "{{ .password }}", password), "stringData", key)
	}
	a.apply(secret)
}

func (a *app) copySecret(externalSecret manifest.Object) {
	a.t.Helper()
	var store manifest.Object
	if reference := externalSecret.Map("spec", "secretStoreRef"); reference.Text("kind") == "SecretStore" {
		store = a.get("secretstore/" + reference.Text("name"))
	}
	secret := targetOf(externalSecret)
	for _, entry := range externalSecret.Maps("spec", "data") {
		value := a.readStore(store, entry.Text("remoteRef", "key"), entry.Text("remoteRef", "property"))
		secret.Set(value, "data", entry.Text("secretKey"))
	}
	a.apply(secret)
}

// readStore returns a value in base64. A store of another namespace's Secrets is really read, as the account that it
// names. Any other store has every key, and its value is "from the store: KEY#PROPERTY".
func (a *app) readStore(store manifest.Object, key, property string) string {
	a.t.Helper()
	provider := store.Map("spec", "provider", "kubernetes")
	if provider == nil {
		return base64.StdEncoding.EncodeToString([]byte("from the store: " + key + "#" + property))
	}
	account := "system:serviceaccount:" + a.namespace + ":" + provider.Text("auth", "serviceAccount", "name")
	var found string
	require.NoError(a.t, await(func() (err error) {
		remote := a.within(provider.Text("remoteNamespace"))
		found, err = remote.tryKubectl("", "get", "secret", key, "--as="+account, "--output=yaml")
		return err
	}))
	return testkit.Parse(a.t, found)[0].Text("data", property)
}
