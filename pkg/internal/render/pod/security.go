package pod

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/score-krm/score-krm/pkg/internal/spec/options"
)

const tmpVolume = "score-tmp"

// secure makes the pod meet its Pod Security Standard.
func (b *builder) secure(hasResourceVolumes bool) {
	wanted := b.Options.Security
	for _, containers := range [][]corev1.Container{b.spec.InitContainers, b.spec.Containers} {
		for i := range containers {
			b.secureContainer(&containers[i])
		}
	}
	podLevel := corev1.PodSecurityContext{
		RunAsUser:    wanted.RunAsUser,
		RunAsGroup:   wanted.RunAsGroup,
		RunAsNonRoot: wanted.RunAsNonRoot,
		FSGroup:      wanted.FSGroup,
	}
	if wanted.PodSecurity != options.Privileged {
		podLevel.SeccompProfile = &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault}
	}
	if wanted.NonRoot() {
		podLevel.RunAsNonRoot = new(true)
	}
	if hasResourceVolumes || len(b.spec.Volumes) > 0 {
		// Volumes belong to root otherwise. Kubernetes adds the group to whichever user the image has.
		podLevel.FSGroup = cmp.Or(wanted.FSGroup, wanted.RunAsUser)
		if podLevel.FSGroup == nil && wanted.NonRoot() {
			podLevel.FSGroup = new(int64(nobody))
		}
	}
	if podLevel.Size() > 0 {
		b.spec.SecurityContext = &podLevel
	}
}

// nobody is the id of the group that owns nothing else.
const nobody = 65534

// restrictedSecurity returns what each container needs under restricted, and nil under the other standards.
func (b *builder) restrictedSecurity() *corev1.SecurityContext {
	if b.Options.Security.PodSecurity != options.Restricted {
		return nil
	}
	return &corev1.SecurityContext{
		AllowPrivilegeEscalation: new(false),
		Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
	}
}

func (b *builder) secureContainer(container *corev1.Container) {
	container.SecurityContext = b.restrictedSecurity()
	if b.Options.Security.ReadOnlyRootFilesystem {
		container.SecurityContext = cmp.Or(container.SecurityContext, &corev1.SecurityContext{})
		container.SecurityContext.ReadOnlyRootFilesystem = new(true)
		b.mountTmp(container)
	}
}

// mountTmp gives a container with a read-only root somewhere to write, unless it mounts /tmp itself.
func (b *builder) mountTmp(container *corev1.Container) {
	for _, mount := range container.VolumeMounts {
		if mount.MountPath == "/tmp" {
			return
		}
	}
	tmp := corev1.VolumeMount{Name: tmpVolume, MountPath: "/tmp"}
	container.VolumeMounts = slices.Insert(container.VolumeMounts, 0, tmp)
	if !slices.ContainsFunc(b.spec.Volumes, func(v corev1.Volume) bool { return v.Name == tmpVolume }) {
		b.spec.Volumes = append(b.spec.Volumes, corev1.Volume{
			Name: tmpVolume, VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}},
		})
	}
}
