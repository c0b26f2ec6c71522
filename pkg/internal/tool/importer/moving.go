package importer

import (
	"cmp"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// Under --namespace, kustomize updates a reference only if it has moved the object itself. A generated object starts
// out in the new namespace, so a raw object that names it with its namespace keeps pointing at the old one.

// homeOf returns the namespace that kustomize takes an original to be in.
func homeOf(o *original) string { return cmp.Or(o.id.Namespace, metav1.NamespaceDefault) }

// roleBindingThatMustFollow returns one that stays raw, and whose subject only moves if the account stays raw too.
func (w *workload) roleBindingThatMustFollow(account *original) *original {
	if !w.hasOneNamespace() {
		return nil
	}
	_, own := w.ownRole(account.id.Name)
	isAccount := func(subject manifest.Object) bool {
		isNamed := subject.Text("kind") == "ServiceAccount" && subject.Text("name") == account.id.Name
		return isNamed && subject.Text("namespace") == homeOf(account)
	}
	for _, binding := range w.roleBindingsOf(account.id.Name) {
		if binding != own && slices.ContainsFunc(binding.Maps("subjects"), isAccount) {
			return binding
		}
	}
	return nil
}

// reportMoves says what --namespace would do wrong with an object that stays raw.
func (im *importer) reportMoves(o *original) {
	check := func(remark string) { im.report.Checks = append(im.report.Checks, Entry{o.id.String(), remark}) }
	const stays = "under --namespace it still names the %s %s in %s"
	for _, w := range im.workloads {
		name := accountOf(w.controller)
		for _, subject := range o.Maps("subjects") {
			namespace := subject.Text("namespace")
			if subject.Text("kind") != "ServiceAccount" || subject.Text("name") != name || !w.mayBeIn(namespace) {
				continue
			}
			if !w.subjectFollows(name, namespace) {
				check(fmt.Sprintf(stays, "ServiceAccount", name, namespace))
			} else if o.id.Kind == "ClusterRoleBinding" {
				check("under --namespace its subject moves but its name stays, so rename it for a second copy")
			}
		}
		for _, webhook := range o.Maps("webhooks") {
			service := webhook.Map("clientConfig", "service")
			if w.service != nil && service.Text("name") == w.service.id.Name && w.mayBeIn(service.Text("namespace")) {
				check(fmt.Sprintf(stays, "Service", w.service.id.Name, service.Text("namespace")))
			}
		}
	}
}

// mayBeIn reports whether a namespace that is spelt out can be the workload's. With none, it may be applied to any.
func (w *workload) mayBeIn(namespace string) bool {
	return namespace != "" && cmp.Or(w.namespace(), namespace) == namespace
}

// subjectFollows reports whether --namespace moves a subject that names an account in a namespace.
func (w *workload) subjectFollows(name, namespace string) bool {
	account := w.named("ServiceAccount", name)
	isMovedByKustomize := account != nil && account.takenBy == nil && homeOf(account) == namespace
	// Kustomize moves every subject named default, whether or not it has the account.
	return w.hasOneNamespace() && (isMovedByKustomize || name == defaultAccount)
}
