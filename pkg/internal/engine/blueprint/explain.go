package blueprint

import (
	"errors"
	"fmt"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/engine/expr"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// explain turns an error of evaluation into a problem at the right line: in the blueprint if its author
// is at fault, and in the user's file otherwise.
func (r *run) explain(err error) error {
	if r.variableErr != nil {
		return r.variableErr
	}
	if err == nil {
		return nil
	}
	if errors.Is(err, diaglog.ErrReported) {
		return diaglog.ErrReported
	}
	if fault, ok := errors.AsType[*nestedFault](err); ok {
		return fault.problems
	}
	var log diaglog.Log
	if refusal, ok := errors.AsType[*expr.Refusal](err); ok {
		log.Errorf(r.use.At, "%s: %s", r.use.Subject, refusal.Message).Hint(refusal.Hint)
		return log.Err()
	}
	err = r.explainMissing(err)
	if fault, ok := errors.AsType[*expr.Error](err); ok && r.info.Custom && fault.At.File != "" {
		hint := fmt.Sprintf("%s\nthis is for %s at %s", hints.Of(err), r.use.Subject, r.use.At)
		log.Errorf(fault.At, "%v", err).Hint(strings.TrimPrefix(hint, "\n"))
		return log.Err()
	}
	log.Errorf(r.use.At, "%s: blueprint %q: %v", r.use.Subject, r.info.Name, err).Hint(hints.Of(err))
	return log.Err()
}

// explainMissing recognises an expression that reads what only a cluster would fill in.
func (r *run) explainMissing(err error) error {
	missing, isMissing := errors.AsType[*expr.MissingField](err)
	fault, hasPosition := errors.AsType[*expr.Error](err)
	if !isMissing || !hasPosition {
		return err
	}
	name := missing.Path[0]
	if s := r.stepByID[name]; s != nil {
		object, _ := r.step(s).data.(map[string]any)
		return OnlyAClusterKnows(fault, missing.Path, supplyHint(manifest.Object(object).ID()))
	}
	if r.dialect.ExplainMissing != nil {
		return r.dialect.ExplainMissing(fault, missing.Path)
	}
	return err
}

// OnlyAClusterKnows rewords the fault of reading a field that an object lacks, unless the field looks misspelt.
func OnlyAClusterKnows(fault *expr.Error, path []string, hint string) error {
	if path[1] != "status" && strings.HasPrefix(hints.Of(fault), "did you mean") {
		return fault
	}
	cause := fmt.Errorf("only a cluster knows %s", strings.Join(path, "."))
	return &expr.Error{At: fault.At, Source: fault.Source, Err: hints.Add(cause, hint)}
}

func supplyHint(id manifest.ID) string {
	return "rendering never asks a cluster; save the object among the inputs, status included: " +
		fmt.Sprintf("kubectl get %s %s -o yaml", strings.ToLower(id.Type()), id.Name)
}
