package blueprint

import (
	"errors"
	"path"

	"github.com/score-krm/score-krm/pkg/internal/base/value"
	"github.com/score-krm/score-krm/pkg/internal/engine/expr"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// Ready evaluates readyWhen. A condition does not hold while a field that it reads is missing.
func (r *run) Ready(id string, live manifest.Object) (ready, declared bool) {
	id = path.Base(id) // the step of a nested instance has that instance's name before its own
	s := r.stepByID[id]
	if s == nil || len(s.readyWhen) == 0 {
		return false, false
	}
	name := id
	if s.loops != nil {
		name = eachVariable
	}
	ready, _ = allHold(s.readyWhen, &local{r, name, map[string]any(live)})
	return ready, true
}

func (r *run) Status(live *manifest.Cluster) map[string]any {
	observer := r.observing(live)
	fields := map[string]any{}
	for name, template := range r.status {
		data, err := template.Eval(observer)
		if err != nil || data == (expr.Omitted{}) {
			continue
		}
		if secret, isSecret := data.(value.Text); isSecret {
			fields[name] = secret.String()
		} else if _, err := value.Of(data); err == nil { // a map that holds a secret cannot be shown
			fields[name] = data
		}
	}
	return fields
}

func (r *run) Exports(live *manifest.Cluster) map[string]any {
	observer := r.observing(live)
	fields := map[string]any{}
	for name, template := range r.status {
		data, err := template.Eval(observer)
		if err == nil {
			err = checkExport(data)
		}
		if err != nil {
			fields[name] = err
		} else {
			fields[name] = data
		}
	}
	return fields
}

// checkExport says why the value of a status field cannot be passed on, or returns nil.
func checkExport(data any) error {
	if _, isSecret := data.(value.Text); isSecret {
		return errors.New("it is a secret, which cannot be passed on as text; pass its Secret's name and key")
	}
	if data == (expr.Omitted{}) {
		return errors.New("its expression gives none")
	}
	_, err := value.Of(data) // a map may hold a secret
	return err
}

// observing starts a new run for the same use, in which the ids stand for live objects.
func (r *run) observing(live *manifest.Cluster) *run {
	return &run{Blueprint: r.Blueprint, use: r.use, variables: r.variables, live: live}
}
