package vendoring

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/diaglog"
	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/engine/catalog"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/spec/platspec"
)

// origins has each fetched package by its folder.
type origins = map[string]load.Origin

// resolver fetches the packages that a Platform's BlueprintBindings name.
type resolver struct {
	registries []registry
	// own has the names of the source's Blueprints and of its packages' folders.
	own []string
	// locked is empty unless it is being restored.
	locked load.Lock

	into    *contents
	origins origins
	// bytes is the size of the files that were kept.
	bytes int
}

// fetchMappings adds to a source's contents the packages that its BlueprintBindings name.
// It returns where each came from.
func fetchMappings(ctx context.Context, s *sourceFiles, locked load.Lock, into *contents) (origins, error) {
	documents, err := platspec.Read(s.bindingsAndRegistries())
	if err != nil && isRestoring(locked) && len(locked.Spec.Packages) == 0 {
		return nil, nil // the lock needs nothing of these documents
	}
	if err != nil {
		return nil, err
	}
	r := resolver{own: s.blueprintNames(), locked: locked, into: into, origins: origins{}}
	for _, written := range documents.Registries {
		r.registries = append(r.registries, registry{Registry: written, download: s.download()})
	}
	var log diaglog.Log
	done := map[request]bool{}
	for _, binding := range documents.Bindings {
		for _, mapping := range binding.Mappings {
			b := mapping.Blueprint
			asked := request{wanted{b.Name, cmp.Or(b.Version, "latest")}, b.Registry, binding.Namespace}
			if !done[asked] && !isBuiltIn(b) && ctx.Err() == nil {
				log.Fail(mapping.Pos, r.resolve(ctx, asked))
				done[asked] = true
			}
		}
	}
	return r.origins, cmp.Or(ctx.Err(), log.Err())
}

// isBuiltIn reports whether a render serves a mapping by one of our own environment add-ons.
func isBuiltIn(b platspec.Blueprint) bool {
	if b.Version != "" || b.Registry != "" {
		return false
	}
	builtIn, err := catalog.New(nil)
	if err != nil {
		return false
	}
	found := builtIn.Get(b.Name)
	return found != nil && found.Info().Provides.Addon == provider.EnvironmentAddon
}

// request is what a mapping asks for. registry is "" if any will do, and namespace is the binding's.
type request struct {
	wanted
	registry, namespace string
}

func (r *resolver) resolve(ctx context.Context, asked request) error {
	folder := asked.folder()
	isOwn := slices.Contains(r.own, asked.name)
	if slices.Contains(r.own, folder) || (asked.registry == "" && isOwn) {
		return nil
	}
	origin, isLocked := r.locked.Spec.Packages[folder]
	if isRestoring(r.locked) && !isLocked {
		r.into.leaveOut(folder, notInLock)
		return nil
	}
	if len(r.registries) == 0 && asked.registry == "" && len(r.into.kept) > 0 {
		// The source is a platform of ours as well, and the package may be among a render's other inputs.
		r.into.leaveOut(folder, "the source has neither it nor a BlueprintRegistry")
		return nil
	}
	if err := asked.check(); err != nil {
		return err
	}
	candidates, err := r.candidates(asked)
	if err != nil {
		return err
	}
	if isLocked {
		return r.restore(ctx, asked, candidates, origin)
	}
	return r.search(ctx, asked, candidates)
}

// candidates returns the registries to ask, in order.
func (r *resolver) candidates(asked request) ([]registry, error) {
	if asked.registry == "" {
		return r.registries, nil
	}
	var names []string
	var found []registry
	for _, candidate := range r.registries {
		names = append(names, candidate.Name)
		if candidate.Name != asked.registry {
			continue
		}
		if candidate.Namespace == asked.namespace {
			return []registry{candidate}, nil
		}
		found = append(found, candidate)
	}
	switch len(found) {
	case 0:
		err := fmt.Errorf("the source has no BlueprintRegistry %q", asked.registry)
		return nil, hints.Add(err, hints.Suggest(asked.registry, names))
	case 1:
		return found, nil
	default:
		return nil, fmt.Errorf("several namespaces have a BlueprintRegistry %q, but not the binding's", asked.registry)
	}
}

// search takes the package from the first registry that has it. One that fails to answer is not passed over,
// since a later one may have something else of that name.
func (r *resolver) search(ctx context.Context, asked request, candidates []registry) error {
	var advice []string
	for _, from := range candidates {
		err := r.take(ctx, from, asked.wanted, "")
		if err == nil || asked.registry != "" || !isMissing(err) {
			return err
		}
		advice = append(advice, "it is not at "+from.address(asked.wanted))
	}
	advice = append(advice, "put the package in the source's folder, or add a BlueprintRegistry that has it")
	err := fmt.Errorf("no registry has the blueprint %q at version %s", asked.name, asked.version)
	return hints.Add(err, strings.Join(advice, "\n"))
}

func (r *resolver) restore(ctx context.Context, asked request, candidates []registry, origin load.Origin) error {
	for _, from := range candidates {
		if from.address(asked.wanted) == origin.Source {
			return r.take(ctx, from, asked.wanted, origin.Revision)
		}
	}
	return hints.Add(fmt.Errorf("%s is locked to %s", asked.folder(), origin.Source), "add --update to move it")
}

// take fetches a package from one registry, and keeps its files.
func (r *resolver) take(ctx context.Context, from registry, w wanted, revision string) error {
	address := from.address(w)
	if withoutPassword(address) != address {
		return fmt.Errorf("cannot fetch from %s: %w", from.Meta, errPassword)
	}
	folder := w.folder()
	earlier, isTaken := r.origins[folder]
	if isTaken && earlier.Source == address {
		return nil
	}
	fetched, revision, err := from.fetch(ctx, w, revision)
	if err != nil {
		return fmt.Errorf("cannot fetch %s: %w", address, err)
	}
	if isTaken {
		err := fmt.Errorf("%s would come from both %s and %s", folder, earlier.Source, address)
		return hints.Add(err, "name one registry in both mappings")
	}
	r.origins[folder] = load.Origin{Source: address, Revision: revision}
	for _, name := range fetched.names() {
		needed := path.Dir(name) == "." && (isPackageFile(name) || isNotice(name))
		if !needed {
			r.into.leaveOut(path.Join(folder, name), notInPackage)
			continue
		}
		data, err := fetched.read(name)
		if err != nil {
			return fmt.Errorf("cannot fetch %s: %w", address, err)
		}
		r.into.kept[path.Join(folder, name)] = data
		r.bytes += len(data)
	}
	if r.bytes > limit.TotalBytes {
		return fmt.Errorf("cannot fetch %s: %w", address, errTooLarge)
	}
	return nil
}
