package bind

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/score-krm/score-krm/pkg/diag"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
)

// WithPeers returns the Environment in which providers can look up other workloads.
func (e *Environment) WithPeers(peers provider.Directory) *Environment {
	extended := e.copy()
	extended.Surroundings.Peers = peers
	return extended
}

// WithBudget returns the Environment in which providers spend another budget.
func (e *Environment) WithBudget(budget limit.Budget) *Environment {
	extended := e.copy()
	extended.Surroundings.Budget = budget
	return extended
}

func (e *Environment) copy() *Environment {
	copied := *e
	copied.Surroundings = new(*e.Surroundings)
	return &copied
}

// Use prepares a provider for something that no one workload owns.
func (e *Environment) Use(p provider.Provider, subject string, at diag.Position) provider.Use {
	name := p.Info().Name
	return provider.Use{
		Provider:     p,
		Subject:      subject,
		At:           at,
		Name:         name,
		Namespace:    e.Common.Namespace,
		Home:         e.Common.Namespace,
		Surroundings: e.Surroundings,
		Placeholders: e.Placeholders(),
		Written:      provider.Written{Settings: e.Settings[name]},
	}
}

// UseOfAddon prepares an add-on that runs once.
func (e *Environment) UseOfAddon(addon provider.Provider) provider.Use {
	name := addon.Info().Name
	listed := slices.Index(e.Environment.Addons, name)
	return e.Use(addon, "add-on "+strconv.Quote(name), e.Node.Locate("addons", strconv.Itoa(listed)))
}

// UseFor prepares a provider for a workload.
func (e *Environment) UseFor(w *Workload, p provider.Provider) provider.Use {
	use := e.Use(p, w.Subject(), w.Score.Pos())
	use.Name = w.Name
	use.Namespace = w.Namespace
	use.Home = w.Home
	use.Workload = w.Variable
	use.Placeholders = w.Placeholders
	use.Written.Options = w.Options.Node
	use.Written.Score = w.Score.Node
	return use
}

// Instances prepares the objects among the inputs that use a provider directly.
func (e *Environment) Instances(objects []*document.Node) ([]provider.Use, error) {
	instances, err := e.Catalog.Instances(objects)
	uses := make([]provider.Use, len(instances))
	for i, instance := range instances {
		use := e.Use(instance.Provider, instance.Subject(), instance.At)
		use.Name = instance.Name
		use.Namespace = cmp.Or(e.namespace.Lookup(), instance.Namespace, e.Common.Namespace)
		use.Metadata = instance.Metadata
		use.Params = instance.Spec
		uses[i] = use
	}
	return uses, err
}
