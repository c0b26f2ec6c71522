package manifest

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// Labels and annotations that more than one stage knows.
const (
	NameLabel      = "app.kubernetes.io/name"
	ManagedByLabel = "app.kubernetes.io/managed-by"
	WorkloadLabel  = "score.dev/workload"
	Manager        = "score-krm"

	// ExternalAnnotation lists, as Kind/name, what an object refers to that is made elsewhere.
	ExternalAnnotation = "score-krm.dev/external"
	// TargetAnnotation names the part of the output that an object belongs to.
	TargetAnnotation = "score-krm.dev/target"
	// MoveResourcesAnnotation, on a kustomization with a generator, has --namespace move its resources too.
	MoveResourcesAnnotation = "score-krm.dev/move-resources"
	// SyncOptionsAnnotation holds Argo CD's options, separated by commas.
	SyncOptionsAnnotation = "argocd.argoproj.io/sync-options"
	// SyncWaveAnnotation orders a sync: Argo CD applies a wave once the lower ones are healthy.
	SyncWaveAnnotation = "argocd.argoproj.io/sync-wave"
	// CompareOptionsAnnotation says what Argo CD leaves out when it asks whether an Application is in sync.
	CompareOptionsAnnotation = "argocd.argoproj.io/compare-options"
	// HookAnnotation makes Argo CD run an object in each sync, and never compare or prune it.
	HookAnnotation = "argocd.argoproj.io/hook"
	// ReloaderAnnotation has Reloader replace a controller's pods when a Secret that they use changes.
	ReloaderAnnotation = "secret.reloader.stakater.com/auto"
	// NeedsHashAnnotation asks kustomize to add a content hash to the name, after patching.
	NeedsHashAnnotation = "kustomize.config.k8s.io/needs-hash"
)

// LabelLimit is the longest that a Service's name or a label's value may be.
const LabelLimit = 63

const hashLength = 8

// Hash returns a short digest of its parts. Names depend on it, so it can never change.
func Hash(parts ...string) string {
	digest := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(digest[:hashLength/2])
}

// MinNameLimit leaves SafeName room for a letter, a dash and a hash.
const MinNameLimit = hashLength + 2

// SafeName returns text as a name that starts with a letter and has at most limit characters.
// A text that is such a name already is returned as it is. Any other is cleaned, cut and given a
// hash of the original, so that different texts keep different names.
func SafeName(text string, limit int) string {
	clean := strings.Trim(strings.Map(func(r rune) rune {
		if (r >= 'a' && r <= 'z') || (r >= '0' && r <= '9') {
			return r
		}
		return '-'
	}, strings.ToLower(text)), "-")
	if clean == "" || clean[0] < 'a' {
		clean = "x" + clean
	}
	if clean == text && len(clean) <= limit {
		return text
	}
	return strings.TrimRight(clean[:min(len(clean), limit-hashLength-1)], "-") + "-" + Hash(text)
}

// IsBookkeeping reports whether an annotation is a host's note about a file, not a part of the object.
func IsBookkeeping(annotation string) bool {
	prefix, _, _ := strings.Cut(annotation, "/")
	for _, host := range []string{"config.kubernetes.io", "config.k8s.io", "kpt.dev"} {
		if strings.HasSuffix(prefix, host) {
			return true
		}
	}
	return annotation == "kubectl.kubernetes.io/last-applied-configuration"
}
