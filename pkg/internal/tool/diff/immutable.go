package diff

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// immutableChanges lists the fields for which the API server would refuse the update.
func immutableChanges(p *pair) []string {
	return slices.DeleteFunc(p.kind.ImmutableChanges(p.before, p.after), func(field string) bool {
		if field != "spec.volumeClaimTemplates" {
			return false
		}
		before := p.before.Maps("spec", "volumeClaimTemplates")
		after := p.after.Maps("spec", "volumeClaimTemplates")
		return slices.EqualFunc(before, after, isSameClaim)
	})
}

// isSameClaim compares two claim templates as the server does: with defaults filled in, and with 1024Mi equal to 1Gi.
func isSameClaim(before, after manifest.Object) bool {
	was, wasRead := storedClaim(before)
	is, isRead := storedClaim(after)
	return wasRead && isRead && equality.Semantic.DeepEqual(was, is)
}

func storedClaim(template manifest.Object) (stored corev1.PersistentVolumeClaim, isRead bool) {
	var written corev1.PersistentVolumeClaim
	const refuseUnknownFields = true // a change in one of them must not pass unseen
	err := runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(template, &written, refuseUnknownFields)
	if written.Spec.VolumeMode == nil {
		written.Spec.VolumeMode = new(corev1.PersistentVolumeFilesystem)
	}
	return corev1.PersistentVolumeClaim{ObjectMeta: written.ObjectMeta, Spec: written.Spec}, err == nil
}
