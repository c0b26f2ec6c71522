package platform

import (
	"errors"
	"fmt"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
)

// exports returns a capability's status fields. One that its includeWhen leaves out has made nothing to describe.
func exports(use provider.Use, started provider.Run) map[string]any {
	if included, _ := started.Included(); included {
		return started.Exports(use.Cluster)
	}
	fields := map[string]any{}
	for _, name := range use.Provider.Info().StatusFields {
		fields[name] = errors.New("its includeWhen does not hold")
	}
	return fields
}

// statusFields returns what later capabilities see of this one. A controller would come back to a field that
// has no value yet. A render never does, so an error stands in its place, which fails whoever reads it.
func statusFields(capability string, fields map[string]any) map[string]any {
	for name, data := range fields {
		if reason, failed := data.(error); failed {
			fields[name] = fmt.Errorf("the status field %q of the capability %q has no value in a render (%s); "+
				"if it reads a live object, add that object from the cluster to the inputs",
				name, capability, inShort(reason))
		}
	}
	return fields
}

// inShort returns an error's first message, with its position and without its hint.
func inShort(err error) string {
	if problems, ok := errors.AsType[diag.List](err); ok && len(problems) > 0 {
		return fmt.Sprintf("%s: %s", problems[0].Position, problems[0].Message)
	}
	return err.Error()
}

// withoutErrors returns the context for CEL, where a field that has no value is absent.
func withoutErrors(fields map[string]any) map[string]any {
	kept := map[string]any{}
	for name, data := range fields {
		switch v := data.(type) {
		case error:
		case map[string]any:
			kept[name] = withoutErrors(v)
		default:
			kept[name] = data
		}
	}
	return kept
}
