package admission

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/parallel"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
)

// Judge returns the verdicts on subjects. finals are all that is applied with them, such as their Namespace.
func (p *Policies) Judge(subjects, finals []Subject, known *kinds.Set) diag.List {
	var log diaglog.Log
	c := newCluster(finals, p.inputs, known)
	parallel.Each(subjects, func(subject Subject) {
		if id := subject.ID(); id.Group == group && strings.HasPrefix(id.Kind, PolicyKind) {
			return // a server exempts these, so that a policy cannot lock itself in
		}
		requests := requestsFor(subject, known)
		for _, policy := range p.policies {
			for _, binding := range policy.bindings {
				h := hearing{subject: subject, policy: policy, binding: binding, cluster: c, log: &log}
				h.run(requests)
			}
		}
	})
	return log.List()
}

// hearing is one subject before one binding of a policy.
type hearing struct {
	subject Subject
	policy  *policy
	binding binding
	cluster *cluster
	log     *diaglog.Log
}

// run stops at the first request with a verdict, so that a Deployment and its Pod do not both report one fault.
func (h hearing) run(requests []request) {
	for _, r := range requests {
		if written := h.policy.MatchConstraints.kindAsResource(r); written != "" {
			at := h.policy.node.Locate("matchConstraints", "resourceRules")
			h.log.Errorf(at, "the policy %q names the resource %q, which matches nothing", h.policy.name, written).
				Hint(fmt.Sprintf("did you mean %q?", r.resource))
		}
		if h.policy.MatchConstraints.looksInCoreGroup(r) {
			at := h.policy.node.Locate("matchConstraints", "resourceRules")
			h.log.Errorf(at, "the policy %q looks for %s in the core group, which has none", h.policy.name, r.resource).
				Hint(fmt.Sprintf("add %q to apiGroups", r.id.Group))
		}
		hasVerdict := false
		for _, f := range h.findings(r) {
			if h.report(r, f) {
				hasVerdict = true
			}
		}
		if hasVerdict {
			return
		}
	}
}

// findings judges the object as it is created and as it is updated, since a sync may do either.
func (h hearing) findings(r request) []finding {
	for _, operation := range []string{create, update} {
		r.operation = operation
		applies, err := h.applies(r)
		if err != nil {
			return []finding{{at: h.binding.node.Pos, err: err}}
		}
		if !applies {
			continue
		}
		params, err := h.cluster.params(h.policy.ParamKind, h.binding.ParamRef, r)
		if err != nil {
			return []finding{{at: h.binding.node.Locate("paramRef"), err: err}}
		}
		var findings []finding
		for _, param := range params {
			findings = append(findings, h.policy.evaluate(r, param, h.cluster)...)
		}
		if len(findings) > 0 || !h.policy.readsOperation {
			return findings
		}
	}
	return nil
}

func (h hearing) applies(r request) (bool, error) {
	constraints := h.policy.MatchConstraints
	resources := h.binding.MatchResources
	if !constraints.picks(r) || !resources.picks(r) {
		return false, nil
	}
	// One selector that certainly leaves the object out is enough, whatever the other needs.
	var unknown error
	for _, s := range []*selector{constraints.NamespaceSelector, resources.NamespaceSelector} {
		selected, err := h.cluster.inNamespace(s, r)
		if err != nil {
			unknown = err
		} else if !selected {
			return false, nil
		}
	}
	if unknown == nil && !constraints.hasVersion(r) {
		unknown = &unknownError{
			what: "the object converted from " + r.version + " to another version",
			hint: "add " + r.version + " to the policy's apiVersions, or set matchPolicy: Exact",
		}
	}
	return unknown == nil, unknown
}

// report logs a finding, and says whether it counts against the object.
func (h hearing) report(r request, f finding) bool {
	at := h.subject.At
	title := r.title
	if h.subject.Overlay != "" && h.subject.Overlay != at.File {
		title += ", as " + h.subject.Overlay + " leaves it,"
	}
	name := h.policy.name
	hint := "the rule is at " + f.at.String()
	complain := h.log.Warnf
	if slices.Contains(h.binding.ValidationActions, deny) {
		complain = h.log.Errorf
	}
	switch {
	case f.err == nil:
		complain(at, "%s breaks the policy %q: %s", title, name, f.message).Hint(hint)
	case isOurLimit(f.err):
		if unknown, ok := errors.AsType[*unknownError](f.err); ok {
			hint = unknown.hint + "\n" + hint
		}
		h.log.Errorf(at, "%s cannot be judged by the policy %q: %v", title, name, f.err).Hint(hint)
	case h.policy.FailurePolicy == "Ignore":
		h.log.Notef(at, "%s is let through by the policy %q, whose expression fails: %v", title, name, f.err).Hint(hint)
		return false
	default:
		complain(at, "%s breaks the policy %q, whose expression fails: %v", title, name, f.err).Hint(hint)
	}
	return true
}
