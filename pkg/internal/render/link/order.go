package link

import (
	"slices"
	"strconv"

	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/render/resolve"
)

// orderMigrations gives out sync waves. What a migration needs comes before it, and all else comes in the last wave.
// Argo CD waits for a whole wave to be healthy, so anything more in an early wave could hold up the sync for good:
// a caller that is not ready without its target, say, or a claim that is not bound before a CronJob's first run.
func (g *graph) orderMigrations() {
	var migrations []*node
	for _, n := range g.nodes {
		if n.isMigration() {
			n.Wave = 1 // its resources are in wave 0
			n.early = true
			migrations = append(migrations, n)
		}
	}
	if len(migrations) == 0 {
		return
	}
	for _, migration := range migrations {
		g.runBefore(migration, nil)
	}
	names := g.indexNames()
	for _, migration := range migrations {
		names.orderNeeds(migration)
	}
	for _, migration := range migrations {
		g.lastWave = max(g.lastWave, migration.Wave+1)
	}
	for _, n := range g.nodes {
		n.LastWave = g.lastWave
		if !n.early {
			n.Wave = g.lastWave
		}
	}
}

func (n *node) isMigration() bool { return n.rendered() && len(n.Options.RunBefore) > 0 }

// runBefore puts the workloads that a migration names after it. earlier are the migrations that led here.
func (g *graph) runBefore(n *node, earlier []string) {
	if n.ordered {
		return
	}
	n.ordered = true
	earlier = append(earlier, n.Name)
	for i, name := range n.Options.RunBefore {
		at := n.OptionPos("runBefore", strconv.Itoa(i))
		switch later := g.find(name, n.Namespace); {
		case later == nil:
			n.log.Errorf(at, "runBefore names %q, which is not among the inputs in this namespace", name).
				Hint(hints.SuggestKey(name, g.byName))
		case !later.rendered():
			n.log.Errorf(at, "only leaves out %q, and waves cannot order two applications", name).
				Hint("render a migration together with the workloads that it runs before")
		case slices.Contains(earlier, name):
			n.log.Errorf(at, "jobs run before each other in a cycle: %s", hints.Cycle(earlier, name)).
				Hint("remove one runBefore")
		default:
			g.runBefore(later, earlier)
			n.addFollower(later, 1)
		}
	}
}

// follower is a workload that must come at least gap waves after another.
type follower struct {
	*node
	gap int
}

// addFollower puts a workload after this one, or with a gap of 0 no earlier than it.
func (n *node) addFollower(later *node, gap int) {
	n.followers = append(n.followers, follower{later, gap})
	later.delay(n.Wave + gap)
}

func (n *node) delay(wave int) {
	if n.Wave >= wave {
		return
	}
	n.Wave = wave
	for _, f := range n.followers {
		f.delay(wave + f.gap)
	}
}

// after returns the workloads that must come in a later wave than this one.
func (n *node) after() map[*node]bool {
	later := map[*node]bool{}
	seen := map[*node]bool{}
	var visit func(from *node, isLater bool)
	visit = func(from *node, isLater bool) {
		if later[from] || seen[from] && !isLater {
			return
		}
		seen[from] = true
		if isLater {
			later[from] = true
		}
		for _, f := range from.followers {
			visit(f.node, isLater || f.gap > 0)
		}
	}
	visit(n, false)
	return later
}

// resourceWaves puts each resource in the wave in which the first of its users needs it.
func (g *graph) resourceWaves() map[*resolve.Resource]int {
	waves := map[*resolve.Resource]int{}
	if g.lastWave == 0 {
		return waves
	}
	need := func(n *node, r *resolve.Resource) {
		wave := n.SupportWave()
		if r.Contribution.Volume != nil { // a claim may not be bound before its first pod exists
			wave = n.Wave
		}
		if route := r.Contribution.Route; route != nil { // it may never get an address, and no pod needs it
			wave = n.LastWave
			if route.Asks().Weighted != nil { // a canary is not healthy before it has set the weights
				wave = n.Wave
			}
		}
		if earlier, seen := waves[r]; !seen || wave < earlier {
			waves[r] = wave
		}
	}
	for _, n := range g.nodes {
		for _, r := range n.Needs {
			need(n, r)
		}
		for _, r := range n.mentioned {
			need(n, r)
		}
	}
	return waves
}
