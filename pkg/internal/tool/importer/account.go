package importer

import (
	"cmp"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

const (
	defaultAccount  = "default"
	roleKind        = "Role." + kinds.RBACGroup
	roleBindingKind = "RoleBinding." + kinds.RBACGroup
)

func (w *workload) convertAccount() {
	written := take(w.pod, "serviceAccountName")
	if written == nil && w.canLeaveDefaultAccount() {
		w.willChange("its pods move from the ServiceAccount default to one of their own")
		return
	}
	name := accountOf(w.controller)
	if name != w.name() {
		w.option(name, "serviceAccount", "name")
	}
	account := w.named("ServiceAccount", name)
	if account == nil || !w.canTakeAccount(account) {
		w.option(true, "serviceAccount", "external")
		return
	}
	account.takenBy = w
	w.option(w.ownAnnotations(account), "serviceAccount", "annotations")
	w.convertRules(name)
}

// accountOf returns the ServiceAccount of an object's pods.
func accountOf(o *original) string {
	pod := o.podTemplate().Map("spec")
	return cmp.Or(pod.Text("serviceAccountName"), pod.Text("serviceAccount"), defaultAccount)
}

// canLeaveDefaultAccount reports whether, as far as the inputs show, the pods get nothing from the account default,
// and nobody has the name that their own would get. An Environment can only give a role to an account of their own.
func (w *workload) canLeaveDefaultAccount() bool {
	if w.isHook() || w.named("ServiceAccount", w.name()) != nil || w.annotationObstacle("ServiceAccount", nil) != "" {
		return false
	}
	if w.roleBindingsOf(defaultAccount) != nil || w.roleBindingsOf(w.name()) != nil {
		return false
	}
	for _, o := range w.originals {
		if o.id.Namespace == w.namespace() && o.podTemplate() != nil && accountOf(o) == w.name() {
			return false
		}
	}
	account := w.named("ServiceAccount", defaultAccount)
	return account == nil || (isBare(account) && len(account.Map("metadata", "annotations")) == 0)
}

// isBare reports whether a ServiceAccount has nothing but its metadata.
func isBare(account *original) bool {
	fields := withoutDefaults(account.Object)
	defaults{"automountServiceAccountToken": true}.dropFrom(fields)
	return hasOnly(fields, "apiVersion", "kind", "metadata")
}

func (w *workload) canTakeAccount(account *original) bool {
	isShared := slices.ContainsFunc(w.originals, func(o *original) bool {
		isOther := o != w.controller && o.id.Namespace == w.namespace() && o.podTemplate() != nil
		return isOther && accountOf(o) == account.id.Name
	})
	follower := w.roleBindingThatMustFollow(account)
	annotationObstacle := w.annotationObstacle("ServiceAccount", account)
	// An account with the name of one workload is that workload's, and the others borrow it.
	isBorrowed := isShared && account.id.Name != w.name()
	switch {
	case isBorrowed || account.id.Name == defaultAccount:
		account.leftBecause = cmp.Or(account.leftBecause, "several workloads use it")
	case !isBare(account):
		account.leftBecause = "the option serviceAccount cannot say all its fields"
	case !w.canLabel(account):
		account.leftBecause = "its labels or annotations are not those of " + w.name()
	case annotationObstacle != "":
		account.leftBecause = annotationObstacle
	case follower != nil:
		account.leftBecause = "otherwise " + follower.id.String() + " would not follow it under --namespace"
	default:
		return true
	}
	return false
}

// roleBindingsOf lists the RoleBindings and ClusterRoleBindings that name an account of the workload's namespace.
func (w *workload) roleBindingsOf(account string) []*original {
	var bindings []*original
	for _, o := range w.originals {
		isSubject := func(subject manifest.Object) bool {
			// Manifests with no namespace may be applied to any, and so to the one that the subject names.
			namespace := cmp.Or(subject.Text("namespace"), o.id.Namespace)
			inNamespace := w.namespace() == "" || namespace == w.namespace()
			return subject.Text("kind") == "ServiceAccount" && subject.Text("name") == account && inNamespace
		}
		if slices.ContainsFunc(o.Maps("subjects"), isSubject) {
			bindings = append(bindings, o)
		}
	}
	return bindings
}

func (w *workload) convertRules(account string) {
	role, binding := w.ownRole(account)
	if role == nil {
		return
	}
	role.takenBy = w
	binding.takenBy = w
	w.option(role.Get("rules"), "serviceAccount", "rules")
}

// ownRole returns a Role and its binding, if they have the workload's name and serve its account alone.
func (w *workload) ownRole(account string) (role, binding *original) {
	role = w.named(roleKind, w.name())
	binding = w.named(roleBindingKind, w.name())
	if w.caution >= withoutIntents || role == nil || binding == nil || !w.canMake(role) || !w.canMake(binding) {
		return nil, nil
	}
	bindsRole := func(o *original) bool {
		return o.Text("roleRef", "kind") == "Role" && o.Text("roleRef", "name") == role.id.Name
	}
	users := slices.DeleteFunc(w.nearby(roleBindingKind), func(o *original) bool { return !bindsRole(o) })
	subjects := binding.Maps("subjects")
	if len(users) != 1 || users[0] != binding || len(subjects) != 1 || len(role.Maps("rules")) == 0 {
		return nil, nil
	}
	isLocal := cmp.Or(subjects[0].Text("namespace"), w.namespace()) == w.namespace()
	if !isLocal || !slices.Contains(w.roleBindingsOf(account), binding) {
		return nil, nil
	}
	return role, binding
}
