package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// privilegeDangers marks pods that may do more than before. New ones are held against a pod that asks for nothing.
func (c *comparison) privilegeDangers(p *pair) []string {
	after := p.kind.Pods.Template.Map(p.after)
	if after == nil {
		return nil
	}
	old := c.predecessorOf(p)
	before := old.kind.Pods.Template.Map(old.before)
	gained := without(podPrivileges(after), podPrivileges(before))
	for _, container := range after.Containers() {
		gained = append(gained, containerGains(before, after, container)...)
	}
	if before != nil {
		gained = append(gained, c.accountGains(p.id.Namespace, before, after)...)
	}
	if gained == nil {
		return nil
	}
	return []string{"privilege is gained: its pods " + strings.Join(without(gained, nil), "; ")}
}

func podPrivileges(template manifest.Object) []string {
	spec := template.Map("spec")
	var privileges []string
	for _, field := range []string{"hostNetwork", "hostPID", "hostIPC"} {
		if spec.Get(field) == true {
			privileges = append(privileges, "have "+field)
		}
	}
	if spec.Get("hostUsers") != false {
		privileges = append(privileges, "share the node's user ids")
	}
	for _, volume := range spec.Maps("volumes") {
		if path := volume.Text("hostPath", "path"); path != "" {
			privileges = append(privileges, "mount the node's "+path)
		}
	}
	for _, sysctl := range spec.Maps("securityContext", "sysctls") {
		privileges = append(privileges, "set "+sysctl.Text("name"))
	}
	return privileges
}

// containerGains compares a container with its former self. One that has none, as after a rename, may do what any did.
func containerGains(before, after, container manifest.Object) []string {
	former := before.Containers()
	sameName := func(old manifest.Object) bool { return old.Text("name") == container.Text("name") }
	if i := slices.IndexFunc(former, sameName); i >= 0 {
		former = former[i : i+1]
	} else if len(former) == 0 {
		former = []manifest.Object{nil}
	}
	var privileges, capabilities []string
	for _, old := range former {
		if old.Get("securityContext", "privileged") == true { // there is nothing left to gain
			return nil
		}
		privileges = append(privileges, containerPrivileges(before, old)...)
		capabilities = append(capabilities, capabilitiesOf(old)...)
	}
	gained := without(containerPrivileges(after, container), privileges)
	added := without(capabilitiesOf(container), capabilities)
	if added == nil || slices.Contains(capabilities, "ALL") {
		return gained
	}
	if without(defaultCapabilities, added) == nil { // it gains them all, so they need not be listed
		added = append([]string{"that the runtime gives by default"}, without(added, defaultCapabilities)...)
	}
	return append(gained, "have the capabilities "+strings.Join(added, ", "))
}

func containerPrivileges(template, container manifest.Object) []string {
	// The container's own setting wins over the pod's.
	setting := func(path ...string) any {
		own := container.Map("securityContext").Get(path...)
		if own != nil {
			return own
		}
		return template.Map("spec", "securityContext").Get(path...)
	}
	user := setting("runAsUser")
	isRoot := user == int64(0)
	imageDecidesUser := user == nil && setting("runAsNonRoot") != true
	seccomp := setting("seccompProfile", "type")
	var privileges []string
	for _, privilege := range []struct {
		held  bool
		words string
	}{
		{setting("privileged") == true, "are privileged"},
		{isRoot, "run as root"},
		{isRoot || imageDecidesUser, "may run as root"},
		{setting("allowPrivilegeEscalation") != false, "may escalate their privileges"},
		{seccomp == nil || seccomp == "Unconfined", "have no seccomp profile"},
		{setting("appArmorProfile", "type") == "Unconfined", "have no AppArmor profile"},
		{setting("procMount") == "Unmasked", "see all of /proc"},
		{setting("readOnlyRootFilesystem") != true, "may write to their root file system"},
	} {
		if privilege.held {
			privileges = append(privileges, privilege.words)
		}
	}
	for _, port := range container.Maps("ports") {
		if number, _ := port.Int("hostPort"); number != 0 {
			privileges = append(privileges, fmt.Sprintf("listen on the node's port %d", number))
		}
	}
	return append(privileges, nodeWrites(template, container)...)
}

func nodeWrites(template, container manifest.Object) []string {
	var writes []string
	for _, volume := range template.Maps("spec", "volumes") {
		for _, mount := range container.Maps("volumeMounts") {
			path := volume.Text("hostPath", "path")
			if path != "" && mount.Text("name") == volume.Text("name") && mount.Get("readOnly") != true {
				writes = append(writes, "may write to the node's "+path)
			}
		}
	}
	return writes
}

// defaultCapabilities are those that containerd gives a container that drops none.
var defaultCapabilities = []string{
	"AUDIT_WRITE", "CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "KILL", "MKNOD", "NET_BIND_SERVICE", "NET_RAW",
	"SETFCAP", "SETGID", "SETPCAP", "SETUID", "SYS_CHROOT",
}

func capabilitiesOf(container manifest.Object) []string {
	asked := container.Map("securityContext", "capabilities")
	if slices.Contains(asked.Texts("drop"), "ALL") {
		return asked.Texts("add")
	}
	return append(without(defaultCapabilities, asked.Texts("drop")), asked.Texts("add")...)
}

// accountGains finds what pods gain through their ServiceAccount.
func (c *comparison) accountGains(namespace string, before, after manifest.Object) []string {
	accountOf := func(template manifest.Object) *pair {
		name := cmp.Or(template.Text("spec", "serviceAccountName"), "default")
		id := manifest.ID{Kind: "ServiceAccount", Namespace: namespace, Name: name}
		return cmp.Or(c.byID[id], &pair{id: id})
	}
	old := accountOf(before)
	current := accountOf(after)
	var gained []string
	// An account that comes with the change has no rights but those that the change shows.
	isBlank := current.before == nil && current.after != nil && read(current.kind.Permits, current.after) == nil
	if current.id != old.id && current.id.Name != "default" && !isBlank {
		gained = append(gained, "run as the ServiceAccount "+current.id.Name)
	}
	if hasToken(after, current.after) && !hasToken(before, old.before) {
		gained = append(gained, "get a token for Kubernetes' API")
	}
	return gained
}

func hasToken(template, account manifest.Object) bool {
	const field = "automountServiceAccountToken"
	return cmp.Or(template.Get("spec", field), account.Get(field)) != false
}
