package diff

import (
	"slices"
	"strings"
)

// exposure knows what was open before the change, besides routes and policies, and what is guarded after it.
type exposure struct {
	// openBefore and guardedAfter have the words of grants and of safeguards, by namespace.
	openBefore, guardedAfter map[string]map[string]bool
}

func newExposure(pairs []*pair) exposure {
	e := exposure{
		openBefore:   map[string]map[string]bool{},
		guardedAfter: map[string]map[string]bool{},
	}
	for _, p := range pairs {
		namespace := p.id.Namespace
		if e.openBefore[namespace] == nil {
			e.openBefore[namespace] = map[string]bool{}
			e.guardedAfter[namespace] = map[string]bool{}
		}
		for _, grant := range read(p.kind.Opens, p.before) {
			e.openBefore[namespace][grant.What] = true
		}
		for _, safeguard := range read(p.kind.Safeguards, p.after) {
			e.guardedAfter[namespace][safeguard] = true
		}
	}
	return e
}

func (e exposure) dangers(p *pair) []string {
	var dangers []string
	grants := read(p.kind.Opens, p.after)
	for _, grant := range grants {
		if !grant.Within(e.openBefore[p.id.Namespace]) {
			dangers = append(dangers, "access is opened: "+grant.What)
		}
	}
	if len(grants) > 0 {
		dangers = append(dangers, sourceDangers(p.before, p.after)...)
	}
	return slices.Concat(dangers, permissionDangers(p), e.lostSafeguards(p))
}

// permissionDangers leaves out a new role: it does nothing until it is bound, and the binding is marked.
func permissionDangers(p *pair) []string {
	if p.before == nil {
		return nil
	}
	permitted := map[string]bool{}
	for _, grant := range read(p.kind.Permits, p.before) {
		permitted[grant.What] = true
	}
	var gained []string
	for _, grant := range read(p.kind.Permits, p.after) {
		if !grant.Within(permitted) {
			gained = append(gained, grant.What)
		}
	}
	if gained == nil {
		return nil
	}
	return []string{"privilege is gained: whoever has it may now " + strings.Join(gained, ", ")}
}

func (e exposure) lostSafeguards(p *pair) []string {
	if p.after == nil && holds(p.before, p.kind) != "" { // its removal is marked, and says more
		return nil
	}
	remaining := read(p.kind.Safeguards, p.after)
	var dangers []string
	for _, safeguard := range read(p.kind.Safeguards, p.before) {
		renamed := p.after == nil && e.guardedAfter[p.id.Namespace][safeguard]
		if !renamed && !slices.Contains(remaining, safeguard) {
			dangers = append(dangers, "a safeguard is lost: "+safeguard)
		}
	}
	return dangers
}
