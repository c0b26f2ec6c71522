package blueprint

import (
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/engine/expr"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
)

// checkRole refuses fields that the blueprint's role would ignore.
func checkRole(provides provider.Provides, spec *document.Node) error {
	var log diaglog.Log
	roles := []string{provides.Resource, provides.Profile, provides.Addon}
	roles = slices.DeleteFunc(roles, func(role string) bool { return role == "" })
	if len(roles) > 1 {
		log.Errorf(spec.Locate("provides"), "a blueprint provides one of resource, profile and addon")
	}
	onlyFor := func(role string, hasRole bool, fields ...string) {
		for _, field := range fields {
			if len(roles) == 1 && !hasRole && !spec.Get(field).Absent() {
				log.Errorf(spec.Locate(field), "only %s can have %s", role, field)
			}
		}
	}
	isResource := provides.Resource != ""
	onlyFor("a resource", isResource, "params")
	onlyFor("a resource or an environment add-on", isResource || provides.Addon == provider.EnvironmentAddon, "outputs")
	onlyFor("a profile", provides.Profile != "",
		"address", "cannotUse", "controller", "claimTemplates", "routing", "provisioning")
	onlyFor("an add-on", provides.Addon != "", "includeWhen")
	onlyFor("a resource or a workload add-on", isResource || provides.Addon == provider.WorkloadAddon, "contributes")
	for _, option := range spec.Get("cannotUse").Elements() {
		log.Fail(option.Pos, checkFields(options.Shape.Type(), []string{"platform"}, strings.Split(option.Text, ".")))
	}
	return log.Err()
}

func checkKinds(described []kinds.Kind, written *document.Node) error {
	var log diaglog.Log
	for i, kind := range described {
		log.Fail(written.Items[i].Pos, kind.Validate())
	}
	return log.Err()
}

// checkFields follows fields from a value of type t, as far as the type says which there are.
// start is the path of that value.
func checkFields(t *shape.Type, start, fields []string) error {
	for i, name := range fields {
		if t == nil || t.Kind != shape.Object {
			return nil
		}
		if t.Field(name) == nil && !t.Open {
			missing := &expr.MissingField{Path: slices.Concat(start, fields[:i+1])}
			return hints.Add(missing, hints.Suggest(name, t.Names()))
		}
		t = t.Field(name)
	}
	return nil
}
