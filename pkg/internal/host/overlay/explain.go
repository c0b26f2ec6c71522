package overlay

import (
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/render/model"
)

// explain adds a hint to those of kustomize's errors that we can be the cause of.
func explain(err error, renders []*model.Build) error {
	if err == nil {
		return nil
	}
	if strings.Contains(err.Error(), "must specify --enable-helm") {
		return hints.Add(errors.New("this build has a Helm chart, and Helm is not enabled"), "add --enable-helm")
	}
	if errors.Is(err, exec.ErrNotFound) {
		return hints.Add(err, "install that program; --helm-command names a Helm that is not on the PATH")
	}
	if strings.Contains(err.Error(), "external plugins disabled") {
		return hints.Add(errors.New("this needs a plugin that build cannot run: "+err.Error()),
			"build only runs score-krm, under generators; for the rest, use kustomize build --enable-alpha-plugins")
	}
	if strings.Contains(err.Error(), "does not match a config with the following GVK") {
		const hint = "check the name under replicas; for a Rollout or another custom kind, " + configurationsHint
		return hints.Add(err, hint)
	}
	_, target, _ := strings.Cut(err.Error(), "failed to find unique target for patch ")
	for _, render := range renders {
		for _, object := range render.Objects {
			isTarget := strings.HasPrefix(target, object.Kind+".") &&
				strings.Contains(target, "/"+object.Name+".[noNs]")
			if isTarget && object.Namespace != "" {
				return hints.Add(err, fmt.Sprintf(
					"the object has the namespace %q; give the patch that too, or target: {kind: %s, name: %s}",
					object.Namespace, object.Kind, object.Name))
			}
		}
	}
	return err
}
