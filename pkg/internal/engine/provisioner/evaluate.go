package provisioner

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
)

// evaluation runs a provisioner's templates for one resource, and holds what they gave.
type evaluation struct {
	*Provisioner
	use provider.Use
	in  *input
	log diaglog.Log
	// drawn are the resource's own draws, and drawnForAll those of the template shared.
	drawn, drawnForAll []string
	// hasNamespaceInText says that an output or an object has an address in the resource's namespace.
	hasNamespaceInText bool

	sharedState *document.Node
	outputs     map[string]any
	objects     []provider.Object
}

func (p *Provisioner) evaluate(use provider.Use) *evaluation {
	e := &evaluation{Provisioner: p, use: use}
	if err := p.Fault(); err != nil {
		e.log.Collect(err)
		return e
	}
	if p.runsProgram() {
		e.fail(p.info.Pos, hints.Add(errors.New("it runs a program, and a render runs none"), e.wayOut()))
		return e
	}
	var err error
	e.in, err = newInput(use, &meter{provider.Budget{Render: use.Budget.Cost}})
	if err != nil {
		e.log.Fail(use.At, err)
		return e
	}
	parsed, _ := p.templates()
	e.runTemplates(parsed)
	return e
}

func (e *evaluation) runTemplates(parsed templates) {
	in := e.in
	earlier := document.Merge(in.knownShared, e.use.SharedState)
	e.showShared(earlier)
	in.Init = mapOf(e.run(parsed.init, document.Map).Value(), nil)
	state := e.run(parsed.state, document.Map)
	in.State = mapOf(state.Value(), nil)

	patch := e.run(parsed.shared, document.Map)
	e.sharedState = earlier
	if !patch.Absent() {
		e.warnOfSharedDraws(parsed.shared, patch, state, earlier)
		e.sharedState = document.Patch(earlier, patch)
		e.showShared(e.sharedState)
	}

	outputs, err := e.decodeOutput(e.runForResult(parsed.outputs, document.Map).Value())
	e.outputs, _ = outputs.(map[string]any)
	e.fail(parsed.outputs.at, err)
	for _, item := range e.runForResult(parsed.manifests, document.List).Elements() {
		e.fail(parsed.manifests.at, e.addObject(item, parsed.manifests.at))
	}
}

func (e *evaluation) showShared(state *document.Node) {
	e.in.Shared = mapOf(state.Value(), nil)
	_, err := e.in.meter.weigh(reflect.ValueOf(e.in.Shared))
	e.fail(e.info.Pos, err)
}

// run runs one template. After a failure, it and all later ones give nil.
func (e *evaluation) run(t *goTemplate, wanted document.Kind) *document.Node {
	if e.log.Failed() {
		return nil
	}
	random := &draws{seed: e.in.seed + "\x00" + t.name}
	if t.name == "shared" { // whichever resource comes first must draw the same
		random.seed = e.URI
	}
	printed, err := t.print(e.in, random, e.in.meter)
	if err != nil {
		e.fail(t.locate(err))
		return nil
	}
	if t.name == "shared" {
		e.drawnForAll = random.made
	} else {
		e.drawn = append(e.drawn, random.made...)
	}
	root, err := parsePrinted(t, printed, wanted, e.in)
	e.fail(t.at, err)
	return root
}

// runForResult runs a template whose text leaves the provisioner.
func (e *evaluation) runForResult(t *goTemplate, wanted document.Kind) *document.Node {
	root := e.run(t, wanted)
	e.fail(t.at, e.checkNoDrawnPassword(root))
	isOwnAddress := func(text string) bool { return strings.Contains(text, "."+e.in.Namespace+".svc") }
	if e.mentions(".Namespace") && slices.ContainsFunc(root.Texts(), isOwnAddress) {
		e.hasNamespaceInText = true
	}
	return root
}

// fail reports an error at the resource, since its params are often the cause. The hint has the provisioner's line.
func (e *evaluation) fail(inProvisioner diag.Position, err error) {
	if err == nil {
		return
	}
	if errors.Is(err, diaglog.ErrReported) {
		e.log.Errorf(e.use.At, "%s: its provisioner reads a workload that has a fault", e.use.Subject)
		return
	}
	hint := hints.Of(err)
	if _, makesSecret := errors.AsType[secretError](err); makesSecret {
		hint = e.wayOut()
	} else if errors.Is(err, errNoSourceWorkload) {
		hint = "name one in a binding: {match: {type: " + e.in.Type + ", id: " + e.in.Id +
			"}, settings: {sourceWorkload: NAME}}"
	}
	e.log.Errorf(e.use.At, "%s: the provisioner %s fails: %v", e.use.Subject, e.URI, err).
		Hint(strings.TrimSpace(hint + "\nsee " + inProvisioner.String()))
}

// wayOut says what to use in place of a provisioner that cannot run here.
func (e *evaluation) wayOut() string {
	resourceType, _ := e.use.Resource["type"].(string)
	if e.hasBuiltIn(resourceType) {
		return "the type " + resourceType +
			" is built in, and serves it once no binding or class picks this provisioner"
	}
	return "write a Blueprint with provides: {resource: " + resourceType + "}, which then serves it; " +
		"one that extends redis or single-instance has its password made in the cluster"
}

// warnOfSharedDraws finds a name that is drawn for this resource and then becomes everyone's.
// score-k8s remembers such a name. Here a new resource that comes earlier would put its own in its place.
func (e *evaluation) warnOfSharedDraws(t *goTemplate, patch, state, earlier *document.Node) {
	has := func(node *document.Node, draw string) bool {
		return slices.ContainsFunc(node.Texts(), func(text string) bool { return strings.Contains(text, draw) })
	}
	for _, draw := range e.drawn {
		if len(draw) >= shortestFound && has(patch, draw) && !has(state, draw) && !has(earlier, draw) {
			e.log.Warnf(t.at, "the shared state takes a name that was drawn for %s, so a new resource could change it",
				e.in.Uid).
				Hint("draw it in the template shared, or fix it with the setting shared")
		}
	}
}

// decodeOutput turns the references to secrets into values.
func (e *evaluation) decodeOutput(data any) (any, error) {
	var failure error
	decode := func(item any) any {
		decoded, err := e.decodeOutput(item)
		if failure == nil {
			failure = err
		}
		return decoded
	}
	switch v := data.(type) {
	case string:
		if err := e.in.checkText(v); err != nil {
			return nil, err
		}
		text, err := e.in.secrets.decode(v)
		return text.Data(), err
	case []any:
		for i, item := range v {
			v[i] = decode(item)
		}
	case map[string]any:
		for _, key := range sortedKeys(v) {
			v[key] = decode(v[key])
		}
	}
	return data, failure
}
