package bind

import (
	"slices"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
)

type addon struct {
	name string
	// option is what a workload must set for the add-on to be read at all, or "".
	option string
}

// Addons returns the add-ons that may act on a workload with these options, or on none if they are nil.
func (e *Environment) Addons(options *document.Node) []provider.Provider {
	var providers []provider.Provider
	for _, a := range e.addons {
		if a.option == "" || options.Get(a.option) != nil {
			providers = append(providers, e.Catalog.Get(a.name))
		}
	}
	return providers
}

func (e *Environment) addonsWithOutputs() []provider.Use {
	var uses []provider.Use
	for _, addon := range e.Addons(nil) {
		if len(addon.Info().Outputs) > 0 {
			uses = append(uses, e.UseOfAddon(addon))
		}
	}
	return uses
}

// addAddon adds an add-on once. written is nil for one that always runs.
func (e *Environment) addAddon(name string, written *document.Node, log *diaglog.Log) {
	if slices.ContainsFunc(e.addons, func(a addon) bool { return a.name == name }) {
		return
	}
	if option := e.Catalog.OptionOf(name); option != "" && e.Settings[name] == nil {
		e.addons = append(e.addons, addon{name, option})
		return
	}
	p := e.named(name, written.Locate(), "addons", log)
	if p == nil {
		return
	}
	switch info := p.Info(); {
	case info.Provides.Addon != "":
		e.addons = append(e.addons, addon{name: name})
	case written == nil:
		log.Errorf(info.Pos, "blueprint %q replaces a built-in add-on, so it must be an add-on", name).
			Hint("give it another name")
	default:
		log.Errorf(written.Pos, "blueprint %q is a %s, not an add-on", name, info.Role())
	}
}
