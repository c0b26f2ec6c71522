package overlay

import (
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
	"github.com/score-krm/score-krm/pkg/internal/render/verify"
)

// judgement looks at our objects as the overlays left them. Its problems point at a patch, or at the kustomization.
type judgement struct {
	*Result
	// ours are the objects that a render made.
	ours    []Object
	kinds   *kinds.Set
	patches []patch
	// workloads are by namespace/name.
	workloads map[string]*model.Workload
	log       diaglog.Log
}

func judge(result *Result, files *generatingFS, dir string) diag.List {
	j := &judgement{Result: result, kinds: result.Kinds(), patches: files.patches}
	j.workloads = map[string]*model.Workload{}
	for _, w := range result.Workloads() {
		j.workloads[manifest.Qualified(w.Namespace, w.Name)] = w
	}
	for _, object := range result.Objects {
		if object.Generated != nil {
			j.ours = append(j.ours, object)
		}
	}
	j.checkOverrides(files.overrides)
	if files.mayMiss(j.kinds) {
		j.checkReach(files.buildTold(dir, j.kinds))
	}
	if j.log.Failed() { // the other checks would only find what follows from that
		return j.log.List()
	}
	j.checkPatchesArrive()
	j.checkPatched()
	j.checkLinks()
	j.checkIdentities()
	j.checkRoutes()
	j.admit()
	return j.log.List()
}

func (j *judgement) refuse(format string, args ...any) *diaglog.Entry {
	return j.log.Errorf(j.At, format, args...)
}

func (j *judgement) checkPatched() {
	finished := make([]*model.Object, len(j.Objects))
	for i, object := range j.Objects {
		origin := model.Origin{Foreign: true}
		if object.Generated != nil {
			origin = object.Generated.Origin
		}
		origin.At = j.At
		finished[i] = model.Draft{Object: object.Object, Origin: origin}.Finish(j.kinds)
	}
	set, _ := verify.NewSet(finished) // kustomize has refused any object that is there twice
	j.log.Add(set.CheckAutoscalers())
	j.log.Add(set.CheckSelectors())
	for i, object := range j.Objects {
		if object.Generated == nil {
			continue
		}
		kind := j.kinds.Of(object.ID())
		j.checkPins(object, kind.Name)
		j.checkImagesSet(finished[i].YAML, object.Generated.At)
		j.checkVariables(object)
		j.log.Add(verify.Size(finished[i]))
		generated := object.Generated.Object()
		j.checkStartOrder(object, generated)
		j.verify(object, generated)
		if kind.CheckPatched != nil {
			for _, fault := range kind.CheckPatched(object.Object) {
				j.log.Warnf(j.blame(object, fault.Message), "%s", fault.Message).Hint(fault.Hint)
			}
		}
		for _, target := range finished[i].Needs {
			if problem := set.Unresolved(target); problem != "" && object.Generated.MustResolve(target) {
				j.explainReference(object, target, problem)
			}
		}
	}
}

// verify runs a render's own checks again.
func (j *judgement) verify(object Object, generated manifest.Object) {
	draft := model.Draft{Object: object.Object, Origin: object.Generated.Origin}
	problems, breaches := verify.Patched(draft, generated, j.kinds)
	j.log.Add(j.blameAll(object, problems))
	for _, breach := range j.blameAll(object, breaches) {
		breach.Severity = diag.Warning
		j.Breaches = append(j.Breaches, breach)
		j.log.Add(diag.List{breach})
	}
}

func (j *judgement) checkPins(object Object, rule kinds.NameRule) {
	before := object.Generated
	after := object.ID()
	if before.NamePin != "" && after.Name != before.Name {
		j.refuse("an overlay renames %s to %s, but %s", before.ID, after.Name, before.NamePin).
			Hint("kustomize cannot mend text; remove namePrefix or nameSuffix, and keep copies apart by namespace")
	}
	if len(after.Name) > rule.MaxLength {
		j.refuse("an overlay renames %s to %s, but this kind allows only %d characters",
			before.ID, after.Name, rule.MaxLength).
			Hint("shorten namePrefix, nameSuffix or the workload's name")
	}
	if before.NamespacePin != "" && after.Namespace != before.Namespace {
		j.refuse("an overlay moves %s to the namespace %q, but %s", before.ID, after.Namespace, before.NamespacePin).
			Hint("kustomize cannot mend text; set the namespace in the generator or the Environment instead")
	}
}

// checkImagesSet searches an object's text, since a team's own profile may have put the image anywhere.
func (j *judgement) checkImagesSet(text []byte, source diag.Position) {
	for _, rest := range strings.Split(string(text), model.PlaceholderRegistry)[1:] {
		name := rest[:strings.IndexAny(rest, "@:\"\n")]
		j.log.Errorf(source, "the image of %s is not set in %s", name, j.At.File).Hint(model.UnsetImageHint(name))
	}
}

func (j *judgement) checkVariables(object Object) {
	for _, container := range j.kinds.PodTemplate(object.Object).Containers() {
		if helper := lostHelper(container); helper != "" {
			j.refusePatch(object, "in %s, a patch removed the variable %s from env, which another needs",
				object.ID(), helper)
		}
	}
}

// lostHelper returns a helper variable that the container uses and no longer has, or "".
func lostHelper(container manifest.Object) string {
	texts := slices.Concat(container.Texts("command"), container.Texts("args"))
	defined := map[string]bool{}
	for _, variable := range container.Maps("env") {
		texts = append(texts, variable.Text("value"))
		defined[variable.Text("name")] = true
	}
	for _, name := range manifest.VariablesIn(strings.Join(texts, "\n")) {
		isHelper := strings.HasPrefix(name, model.HelperPrefix) || strings.HasPrefix(name, model.ValuePrefix)
		if isHelper && !defined[name] {
			return name
		}
	}
	return ""
}

// explainReference refuses a reference that the overlays broke. One that a patch added
// may well lead to something made elsewhere, so that is a warning.
func (j *judgement) explainReference(object Object, target kinds.Target, problem string) {
	wasOurs := slices.ContainsFunc(object.Generated.Needs, func(before kinds.Target) bool {
		samePort := target.Port != "" && before.Port == target.Port
		return before.Kind == target.Kind && (before.Name == target.Name || samePort)
	})
	hint := verify.ExternalHint(target)
	if !wasOurs {
		j.log.Warnf(j.blame(object, problem), "%s: %s", object.ID(), problem).Hint(hint)
		return
	}
	if object.ID().Name != object.Generated.Name {
		hint = "if it was renamed, list the output of `score-krm schema name-references` under configurations;\n" +
			"a name that an operator derives cannot be mended, so remove namePrefix or nameSuffix for those"
	}
	j.refuse("an overlay breaks %s: %s", object.ID(), problem).Hint(hint)
}
