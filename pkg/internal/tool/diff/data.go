package diff

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/shape"
	"github.com/score-krm/score-krm/pkg/internal/kube/kinds"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// holds says what an object stores, in a word, or returns "" if it stores nothing.
func holds(o manifest.Object, kind *kinds.Kind) string {
	if data, stores := kind.DataOf(o); stores && o != nil && kind.Policies == nil {
		return data.Holds
	}
	return ""
}

func dataDangers(p *pair, all []*pair) []string {
	what := holds(p.before, p.kind)
	if what == "" {
		return nil
	}
	if p.after == nil {
		return []string{removal(p, what, all)}
	}
	var dangers []string
	add := func(format string, args ...any) { dangers = append(dangers, fmt.Sprintf(format, args...)) }
	if p.movedTo != "" {
		add("the %s is made anew in the namespace %s, where it starts empty", what, p.movedTo)
	}
	if p.before.Kept() && !p.after.Kept() {
		add("the %s loses its protection from pruning", what)
	}
	data, _ := p.kind.DataOf(p.before)
	for _, size := range data.Sizes {
		if shape.QuantityLess(size.Text(p.after), size.Text(p.before)) {
			add("the %s shrinks from %s to %s", what, size.Text(p.before), size.Text(p.after))
		}
	}
	for _, field := range data.Identity {
		if p.changes(field.Path) {
			general := fmt.Sprintf("%s chooses the %s, so the old one is left behind", field.Path, what)
			add("%s", cmp.Or(field.Danger, general))
		}
	}
	for _, field := range data.Settled {
		if p.changes(field) {
			add("%s only counts when the %s is made, so the one that runs cannot take the change", field, what)
		}
	}
	if data.StorageClass.Get(p.before) == nil && data.StorageClass.Get(p.after) != nil {
		add("the volume gets a storage class, which fails if the cluster gave it another")
	}
	if data.Loses != nil {
		dangers = append(dangers, data.Loses(p.before, p.after)...)
	}
	dangers = append(dangers, lostBackups(p)...)
	slices.Sort(dangers)
	return slices.Compact(dangers)
}

func lostBackups(p *pair) []string {
	before := p.kind.BackupsOf(p.before)
	after := p.kind.BackupsOf(p.after)
	if len(before) > 0 && len(after) == 0 {
		return []string{"a safeguard is lost: its backups"}
	}
	var dangers []string
	for _, way := range without(before, after) {
		dangers = append(dangers, "a safeguard is lost: its backups by "+way)
	}
	return dangers
}

func removal(p *pair, what string, all []*pair) string {
	fate := "its data is deleted"
	if p.before.Kept() {
		fate = "it stays in the cluster, unused"
	}
	successor := successorOf(p, what, all)
	switch {
	case successor == nil:
		return fmt.Sprintf("the %s is removed; %s", what, fate)
	case what == kinds.GeneratedPassword:
		return fmt.Sprintf("the generated password is replaced by that of %s", successor.id)
	default:
		return fmt.Sprintf("the %s is removed, or renamed to %s, which %s; %s",
			what, successor.id, successor.kind.StartOf(successor.after), fate)
	}
}

// successorOf finds the added object that a removed one was most likely renamed to, or returns nil.
func successorOf(gone *pair, what string, all []*pair) *pair {
	var best *pair
	for _, other := range all {
		if other.before != nil || other.id.Type() != gone.id.Type() || holds(other.after, other.kind) != what {
			continue
		}
		if best == nil || sharedPrefix(other.id.Name, gone.id.Name) > sharedPrefix(best.id.Name, gone.id.Name) {
			best = other
		}
	}
	return best
}

func sharedPrefix(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}
