package pod

import (
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/value"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// variables builds one container's variables. A secret inside text, or any other part that only the
// running pod gets, becomes a helper variable. That is listed first, so that $(NAME) can see it.
type variables struct {
	*builder
	container string
	values    map[string]value.Text
	helpers   []corev1.EnvVar
	hasHelper map[string]bool
}

func (b *builder) newVariables(container string) *variables {
	v := &variables{builder: b, container: container, values: map[string]value.Text{}, hasHelper: map[string]bool{}}
	v.addContributed()
	for name, written := range b.Containers[container].Variables {
		at := b.Locate("containers", container, "variables", name)
		v.values[name] = b.expandText(written, at)
		v.checkText(v.values[name], at)
	}
	b.pod.Variables[container] = v.values
	return v
}

// addContributed adds the variables that blueprints give. The later of two wins.
func (v *variables) addContributed() {
	givers := map[string]provider.Contribution{}
	for _, contribution := range v.Contributions {
		for name, data := range contribution.Variables {
			text, err := value.Of(data)
			v.log.Fail(v.Pos(), err)
			if source := variableSource(data); source != "" {
				at := contribution.Locate("variables", name)
				v.log.Errorf(at, "the variable %s would get its %s as JSON text", name, source).
					Hint(`write ${podField("status.podIP")}, ${secretRef(NAME, KEY)} or ${configMapRef(NAME, KEY)}`)
			}
			if earlier, given := v.values[name]; given && !slices.Equal(earlier, text) {
				v.noteOverruled(givers[name], "variables."+name)
			}
			v.values[name] = text
			givers[name] = contribution
		}
	}
}

// variableSource returns the one key of a map that is written like Kubernetes' valueFrom, or "".
func variableSource(data any) string {
	fields, _ := data.(map[string]any)
	for _, key := range []string{"valueFrom", "fieldRef", "resourceFieldRef", "secretKeyRef", "configMapKeyRef"} {
		if len(fields) == 1 && fields[key] != nil {
			return key
		}
	}
	return ""
}

// checkText refuses what cannot reach a process as a variable or an argument.
func (v *variables) checkText(text value.Text, at diag.Position) {
	const longest = 128 << 10 // Linux's MAX_ARG_STRLEN
	problem := ""
	shown := text.String()
	switch {
	case strings.Contains(shown, "\x00"):
		problem = "a process cannot be given text with a NUL character"
	case len(shown) >= longest:
		problem = "a process cannot be given text of 128 KiB or more"
	case v.Kustomize && strings.ContainsFunc(shown, lostByKustomize):
		problem = "kustomize cannot write the control character in this text"
	default:
		return
	}
	v.log.Errorf(at, "%s", problem).Hint("mount it as a file instead")
}

func (v *variables) list() []corev1.EnvVar {
	var list []corev1.EnvVar
	for _, name := range manifest.Keys(v.values) {
		text := v.values[name]
		if _, literal := text.Literal(); !literal && len(text) == 1 {
			list = append(list, corev1.EnvVar{Name: name, ValueFrom: v.source(text[0])})
		} else {
			list = append(list, corev1.EnvVar{Name: name, Value: v.forKubelet(text, false)})
		}
	}
	return append(v.helpers, list...)
}

// arguments resolves a command or its args. The user's own text stays as it is.
func (v *variables) arguments(field string, written []string) []string {
	var resolved []string
	for i, argument := range written {
		at := v.Locate("containers", v.container, field, strconv.Itoa(i))
		v.log.Fail(at, score.CheckCommand(argument))
		var text strings.Builder
		for _, piece := range score.SplitCommand(argument) {
			if piece.Path == nil {
				text.WriteString(piece.Text)
			} else {
				text.WriteString(v.forKubelet(v.expand([]score.Piece{piece}, at), true))
			}
		}
		v.checkText(value.Plain(text.String()), at)
		resolved = append(resolved, text.String())
	}
	return resolved
}

// forKubelet writes text so that the kubelet's expansion of $(NAME) gives it back.
// followed says that more text will be put after it.
func (v *variables) forKubelet(text value.Text, followed bool) string {
	var result strings.Builder
	for i, part := range text {
		if literal, isLiteral := part.(value.Literal); isLiteral {
			result.WriteString(escapeDollars(string(literal), followed || i < len(text)-1))
		} else {
			result.WriteString("$(" + v.helper(part) + ")")
		}
	}
	return result.String()
}

// escapeDollars doubles each $ that the kubelet would take as the start of $$ or $(.
// A $ at the end is doubled if text follows, since that text may start with $ or (.
func escapeDollars(text string, followed bool) string {
	var result strings.Builder
	for i := range len(text) {
		result.WriteByte(text[i])
		if text[i] != '$' {
			continue
		}
		rest := text[i+1:]
		if strings.HasPrefix(rest, "$") || strings.HasPrefix(rest, "(") || (rest == "" && followed) {
			result.WriteByte('$')
		}
	}
	return result.String()
}

// helper returns the name of the helper variable that holds a part, and adds that variable if it is new.
func (v *variables) helper(part value.Part) string {
	name := strings.ToUpper(v.helperName(part))
	for v.has(name) {
		name += "_"
	}
	if !v.hasHelper[name] {
		v.hasHelper[name] = true
		v.helpers = append(v.helpers, corev1.EnvVar{Name: name, ValueFrom: v.source(part)})
	}
	return name
}

func (v *variables) has(name string) bool {
	_, found := v.values[name]
	return found
}

func (v *variables) helperName(part value.Part) string {
	if _, inStore := part.(value.StoreSecret); inStore && v.WithoutStore {
		part = v.locateSecret(part)
	}
	switch p := part.(type) {
	case value.PodField:
		return model.ValuePrefix + identifier(p.Path) + "_" + manifest.Hash(p.Path)
	case value.ConfigKey:
		return model.ValuePrefix + identifier(p.Key) + "_" + manifest.Hash(p.Name, p.Key)
	case value.ClusterSecret:
		return model.HelperPrefix + identifier(p.Key) + "_" + manifest.Hash(p.Name, p.Key)
	default: // the key of a secret from the store ends in a hash already
		return model.HelperPrefix + identifier(v.locateSecret(part).Key)
	}
}

func (v *variables) source(part value.Part) *corev1.EnvVarSource {
	switch p := part.(type) {
	case value.PodField:
		// The version and the divisor are what the server would fill in.
		if p.IsResource() {
			selector := &corev1.ResourceFieldSelector{Resource: p.Path, Divisor: resource.MustParse("1")}
			return &corev1.EnvVarSource{ResourceFieldRef: selector}
		}
		return &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{APIVersion: "v1", FieldPath: p.Path}}
	case value.ConfigKey:
		return &corev1.EnvVarSource{ConfigMapKeyRef: &corev1.ConfigMapKeySelector{
			LocalObjectReference: corev1.LocalObjectReference{Name: p.Name}, Key: p.Key,
		}}
	default:
		key := v.locateSecret(part)
		return &corev1.EnvVarSource{SecretKeyRef: &corev1.SecretKeySelector{
			LocalObjectReference: corev1.LocalObjectReference{Name: key.Name}, Key: key.Key,
		}}
	}
}
