package bind

import (
	"slices"
	"strings"
	"sync"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/document"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/spec/options"
	"github.com/score-krm/score-krm/pkg/internal/spec/score"
)

// The first two layers of options. The overrides follow.
const (
	defaultsLayer = iota
	scoreLayer
)

// applyOverrides gathers the layers of options, and returns the document with the matching patches applied.
func (b *binder) applyOverrides(doc score.Document) score.Document {
	b.Placeholders = b.env.Placeholders()
	b.Placeholders.Workload = doc.Name()
	b.layers = []options.Layer{{Node: b.env.Defaults.Node, ForAll: true}, {Node: doc.Options()}}
	if len(b.env.Profiles) > 0 {
		b.applyProfileRules(doc)
	}
	for _, override := range b.env.Overrides {
		if !override.Match.Matches(doc, b.optionsSoFar) {
			continue
		}
		if !b.env.charge(override.Platform.Node) || !b.env.charge(override.Score) {
			break
		}
		b.layers = append(b.layers, options.Layer{Node: override.Platform.Node, ForAll: override.Match.ForAll()})
		if override.Score != nil {
			b.checkPatchNames(doc, override.Score)
			var err error
			doc, err = score.Standardize(document.Patch(doc.Node, override.Score))
			b.log.Collect(err)
		}
	}
	return doc
}

// applyProfileRules changes the default profile, so that one which the Score file names still wins.
func (b *binder) applyProfileRules(doc score.Document) {
	if profile := b.env.ProfileFor(doc, sync.OnceValue(b.optionsSoFar)); profile != nil {
		b.layers[defaultsLayer].Node = b.layers[defaultsLayer].With(profile, "profile")
	}
}

// optionsSoFar resolves the layers that there are. A later layer may mend a fault, so none is reported yet.
func (b *binder) optionsSoFar() options.Platform {
	b.learnTeam()
	layers := b.layers
	if !b.env.Surroundings.Preview { // a preview gets the overrides of its original
		layers = b.env.withNamespace(layers)
	}
	resolved, _ := options.Resolve(layers, b.Placeholders, "", nil)
	return resolved.Platform
}

// topOption returns a plain option from the highest layer that sets it. resolveOptions reports its faults.
func (b *binder) topOption(name string) *document.Node {
	for _, layer := range slices.Backward(b.layers) {
		if !layer.Get(name).Absent() {
			option, _ := b.Placeholders.Expand(layer.Get(name))
			return option
		}
	}
	return nil
}

// learnTeam comes before the other options, since they may use ${workload.team}.
func (b *binder) learnTeam() {
	team := b.topOption("team")
	b.Placeholders.Team = strings.TrimSpace(team.Lookup())
	b.Placeholders.TeamAt = team.Locate()
}

// chooseProfile comes before the other options, since it decides which of them can be used.
func (b *binder) chooseProfile() provider.Provider {
	b.learnTeam()
	written := b.topOption("profile")
	if !written.IsScalar() {
		written = options.Shape.Type().Field("profile").Default
	}
	name := strings.TrimSpace(written.Text)
	profile := b.env.Catalog.Profile(name)
	if profile == nil {
		known := b.env.Catalog.Provided(func(provides provider.Provides) string { return provides.Profile })
		b.log.Errorf(written.Pos, "unknown profile %q", name).Hint(hints.Choices(name, known))
	}
	return profile
}

// resolveOptions merges the layers. profile is nil if it is unknown.
func (b *binder) resolveOptions(profile provider.Provider) error {
	var info provider.Info
	if profile != nil {
		info = *profile.Info()
	}
	var log diaglog.Log
	layers := b.env.withNamespace(b.layers)
	resolved, err := options.Resolve(layers, b.Placeholders, info.Provides.Profile, info.CannotUse)
	log.Collect(err)
	b.Options = resolved
	for _, layer := range b.layers {
		if layer.ForAll { // such a rule may well have no effect on some workloads
			b.checkContainerNames(layer)
		} else {
			b.checkScalingTargets(layer, &log)
			b.checkProbeTimings(layer, &log)
		}
	}
	return log.Err()
}

func (b *binder) checkScalingTargets(layer options.Layer, log *diaglog.Log) {
	if scaling := b.Options.Scaling; scaling.MinReplicas != nil || scaling.MaxReplicas != nil {
		return
	}
	for _, target := range []string{"cpu", "memory"} {
		if layer.Get("scaling", target) != nil && b.Options.Node.Get("scaling", target) != nil {
			at := layer.Locate("scaling", target)
			log.Errorf(at, "scaling.%s is a target for a range, and there is none", target).Hint("set maxReplicas")
		}
	}
}

func (b *binder) checkProbeTimings(layer options.Layer, log *diaglog.Log) {
	for _, field := range layer.Get("probes").Entries() {
		container, exists := b.Score.Containers[field.Key]
		if !exists {
			log.Errorf(field.Pos, "there is no container %q to time the probes of", field.Key).
				Hint(hints.SuggestKey(field.Key, b.Score.Containers))
			continue
		}
		for _, kind := range options.ProbeKinds {
			hasCheck := len(options.ChecksIn(b.Options.Node.Get("probes", field.Key, kind))) > 0
			if field.Value.Get(kind) != nil && container.Probes()[kind] == nil && !hasCheck {
				log.Errorf(field.Value.Locate(kind), "container %q has no %sProbe to time", field.Key, kind).
					Hint("give this probe one of " + strings.Join(options.CheckKinds, ", "))
			}
		}
	}
}

// addScoreLayer adds the Score file's own options. A probe of its own replaces the check that the defaults give.
func (b *binder) addScoreLayer() {
	b.layers[scoreLayer].Node = b.Score.Options()
	for name, container := range b.Score.Containers {
		for kind := range container.Probes() {
			b.layers[defaultsLayer].Node = options.WithoutChecks(b.layers[defaultsLayer].Node, name, kind)
		}
	}
}

// WithOptions returns the workload with the options that its resources contribute laid over the Score file's own.
func WithOptions(w Workload, env *Environment, contributed []options.Layer) Workload {
	b := &binder{Workload: w, env: env}
	b.log.Add(w.Problems)
	if b.canContribute(contributed) {
		b.layers = slices.Insert(slices.Clone(w.layers), scoreLayer+1, contributed...)
		b.log.Collect(b.resolveOptions(w.Profile))
		b.makeVariable()
		b.publishAddress()
	}
	b.Problems = b.log.List()
	return b.Workload
}

// settled are the options that decide a workload's address, which resources have read by now.
var settled = []string{"profile", "namespace", "team", "selector", "service"}

func (b *binder) canContribute(layers []options.Layer) bool {
	for _, layer := range layers {
		for _, field := range layer.Entries() {
			if slices.Contains(settled, field.Key) {
				b.log.Errorf(field.Pos,
					"a resource cannot contribute the option %s, which others have relied on already", field.Key)
				return false
			}
			if own := b.layers[scoreLayer].Get(field.Key); field.Key == "scaling" && !own.Absent() {
				b.log.Errorf(field.Pos, "this resource sets the option scaling, and so does the Score file").
					Hint("keep one of the two; the other is at " + own.Pos.String())
			}
		}
	}
	return true
}
