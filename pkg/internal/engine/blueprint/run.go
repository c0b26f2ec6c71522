package blueprint

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/base/value"
	"github.com/score-krm/score-krm/pkg/internal/engine/expr"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

const (
	wildcardOutput   = "*"
	wildcardVariable = "key"
	eachVariable     = "each"
	addonsVariable   = "addons"
	storeVariable    = "secretStore"
)

// run is a provider.Run. It is also the scope of the blueprint's expressions.
type run struct {
	*Blueprint
	provider.Budget
	use provider.Use
	// variables are those of the dialect.
	variables map[string]any
	// variableErr is the first fault in settings, addons or secretStore. CEL may hide it behind || or &&.
	variableErr error
	computed    map[string]*computed
	// live replaces the objects among the inputs while a status is computed.
	live *manifest.Cluster

	// outer is set for a nested instance: it is the run whose template made that instance. depth counts the outer runs.
	outer *run
	depth int
	// target and keep are those of that template. This run's objects inherit them.
	target string
	keep   bool
}

// Start begins one evaluation.
func (b *Blueprint) Start(use provider.Use) provider.Run {
	r := &run{Blueprint: b, use: use}
	if use.Surroundings != nil {
		r.Render = use.Budget.Cost
	}
	if b.dialect.Variables != nil {
		r.variables = b.dialect.Variables(use)
	}
	return r
}

func (r *run) Included() (bool, error) {
	included, err := allHold(r.includeWhen, r)
	return included, r.explain(err)
}

func (r *run) Check() (diag.List, error) {
	var warnings diag.List
	for _, c := range r.checks {
		problem, err := r.problemOf(c)
		switch {
		case err != nil:
			return warnings, r.explain(err)
		case problem != nil && problem.Severity == diag.Error:
			return warnings, diag.List{*problem} // later checks may rely on this one
		case problem != nil:
			warnings = append(warnings, *problem)
		}
	}
	return warnings, r.explain(nil)
}

// problemOf returns nil if the check's condition does not hold.
func (r *run) problemOf(c check) (*diag.Diagnostic, error) {
	applies, err := c.when.Condition(r)
	if err != nil || !applies {
		return nil, err
	}
	message, err := r.text(c.message)
	if err != nil {
		return nil, err
	}
	hint, err := r.text(c.hint)
	if err != nil {
		return nil, err
	}
	message = r.use.Subject + ": " + message
	return &diag.Diagnostic{Position: r.use.Locate(c.at), Severity: c.severity, Message: message, Hint: hint}, nil
}

func (r *run) text(template *expr.Template) (string, error) {
	data, err := template.Eval(r)
	if err != nil || data == (expr.Omitted{}) {
		return "", err
	}
	text, err := value.Of(data)
	return strings.TrimSpace(text.String()), err
}

func (r *run) Output(name string) (any, error) {
	template, declared := r.outputs[name]
	if !declared {
		template = r.outputs[wildcardOutput]
	}
	data, err := r.evalWithStatus(template, &local{r, wildcardVariable, name})
	if refusal, ok := errors.AsType[*expr.Refusal](err); ok {
		return nil, hints.Add(fmt.Errorf("%s: %s", r.use.Subject, refusal.Message), refusal.Hint)
	}
	if err == nil && data == (expr.Omitted{}) {
		return nil, provider.ErrNoOutput
	}
	return data, r.explain(err)
}

func (r *run) Contribution() (provider.Contribution, error) {
	contribution, err := decode(r, r.contributes, "contributes", provider.ContributionShape)
	contribution.From = r.info.Name
	contribution.Custom = r.info.Custom
	contribution.Written = r.spec.Contributes
	if fields := contribution.Kubernetes.Node; fields != nil && r.info.Custom {
		written := cmp.Or(r.spec.Contributes.Get("kubernetes"), r.spec.Contributes)
		contribution.Kubernetes.Node = fields.PlacedLike(written)
	}
	return contribution, r.explain(err)
}

func (r *run) Address() (provider.Address, error) {
	address, err := decode(r, r.address, "address", provider.AddressShape)
	return address, r.explain(err)
}

// decode evaluates a template into a struct. A fault in the result is the blueprint's, so it points at the template.
func decode[T any](r *run, template *expr.Template, name string, reader shape.Struct[T]) (T, error) {
	data, err := template.Eval(r)
	if err != nil || data == (expr.Omitted{}) {
		var nothing T
		return nothing, err
	}
	result, err := reader.Decode(document.FromValue(data, r.use.At), name)
	if err != nil {
		first := diaglog.Problems(err)[0]
		return result, &expr.Error{At: template.Pos(), Err: hints.Add(errors.New(first.Message), first.Hint)}
	}
	return result, nil
}

func (r *run) Objects() ([]provider.Object, error) {
	var log diaglog.Log
	var objects []provider.Object
	for _, s := range r.steps {
		result := r.step(s)
		if result.err == nil || r.isWanted(s) {
			log.Collect(r.explain(result.err))
		}
		for _, object := range result.objects {
			objects = append(objects, provider.Object{
				Object: maps.Clone(object), Step: s.ID, Target: r.targetOf(s), Template: s.Template,
			})
		}
		for _, instance := range result.nested {
			made, err := instance.objects()
			log.Collect(err)
			objects = append(objects, made...)
		}
	}
	return objects, log.Err()
}
