package verify

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

const annotationBytes = 256 << 10

func (in *inspection) checkMetadata() {
	in.checkName()
	if in.id.Namespace != "" && len(validation.IsDNS1123Label(in.id.Namespace)) > 0 {
		in.refuse("%q is not a valid namespace", in.id.Namespace)
	}
	template := in.kind.Pods.Template.Map(in.Object)
	for _, metadata := range []manifest.Object{in.Map("metadata"), template.Map("metadata")} {
		in.checkAnnotations(metadata.Map("annotations"))
		if in.Custom { // all other labels come from options and contributions, which were validated
			in.checkLabels(metadata.Map("labels"))
		}
	}
}

func (in *inspection) checkName() {
	const cure = "in a blueprint, safeName(text, limit) makes a name that fits"
	name := in.id.Name
	rule := in.kind.Name
	if len(name) > rule.MaxLength {
		in.refuse("its name has %d characters, and this kind allows %d", len(name), rule.MaxLength).Hint(cure)
		return
	}
	if in.id.Group == kinds.RBACGroup {
		return
	}
	if len(validation.IsDNS1123Subdomain(name)) > 0 {
		in.refuse("a name can only have lower-case letters, digits, dashes and dots")
	} else if rule.Host && len(validation.IsDNS1035Label(name)) > 0 {
		in.refuse("the name of this kind must start with a letter and have no dots").Hint(cure)
	}
}

func (in *inspection) checkLabels(labels manifest.Object) {
	for key, data := range labels {
		text, isText := data.(string)
		if !isText || len(validation.IsQualifiedName(key)) > 0 || len(validation.IsValidLabelValue(text)) > 0 {
			in.refuse("%s: %v is not a valid label", key, data).
				Hint("a value is text, of at most 63 letters, digits, dashes, dots and underscores")
		}
	}
}

func (in *inspection) checkAnnotations(annotations manifest.Object) {
	size := 0
	for key, data := range annotations {
		text, isText := data.(string)
		size += len(key) + len(text)
		badKey := in.isTouched() && len(validation.IsQualifiedName(strings.ToLower(key))) > 0
		if !isText || badKey {
			in.refuse("the annotation %q needs a valid key, and text for its value", key)
		}
	}
	if size > annotationBytes {
		in.refuse("its annotations pass the limit of 256 KiB")
	}
}
