package platform

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/engine/catalog"
	"github.com/score-krm/score-krm/pkg/internal/engine/kclpackage"
	"github.com/score-krm/score-krm/pkg/internal/engine/provider"
	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/spec/platspec"
)

const vendorHint = "fetch it with score-krm blueprint vendor, and add that folder to the inputs"

// finder looks up what a mapping names. It compiles each package once.
type finder struct {
	byFolder  map[string][]load.Package
	compiled  map[string]func() (provider.Provider, error)
	providers *catalog.Catalog
}

func newFinder(packages []load.Package, providers *catalog.Catalog) *finder {
	f := &finder{
		byFolder:  map[string][]load.Package{},
		compiled:  map[string]func() (provider.Provider, error){},
		providers: providers,
	}
	for _, found := range packages {
		f.byFolder[found.Folder] = append(f.byFolder[found.Folder], found)
		f.compiled[found.Folder] = sync.OnceValues(func() (provider.Provider, error) { return compile(found) })
	}
	return f
}

// find prefers the package of that version, then one with no version in its folder's name, and then a Blueprint.
// A remote package is only ever the first of these.
func (f *finder) find(wanted platspec.Blueprint, remote bool) (provider.Provider, error) {
	if remote && f.byFolder[wanted.Folder()] == nil {
		return nil, hints.Add(fmt.Errorf("the package %s of the registry %q is not among the inputs",
			wanted.Folder(), wanted.Registry), vendorHint+"\nto use a local blueprint of that name, remove registry")
	}
	for _, folder := range []string{wanted.Folder(), wanted.Name} {
		switch found := f.byFolder[folder]; len(found) {
		case 0:
			continue
		case 1:
			return f.compiled[folder]()
		default:
			return nil, fmt.Errorf("two packages are named %q: %s and %s", folder, found[0].Dir, found[1].Dir)
		}
	}

	p := f.providers.Get(wanted.Name)
	switch {
	case p == nil:
		return nil, hints.Add(fmt.Errorf("there is no blueprint %q among the inputs", wanted.Name), f.suggest(wanted))
	case !p.Info().Custom && (wanted.Version != "" || wanted.Registry != ""):
		return nil, hints.Add(fmt.Errorf("there is no package %q among the inputs", wanted.Name),
			vendorHint+"\nto use the built-in blueprint of that name, remove version and registry")
	case p.Info().Provides.Addon != provider.EnvironmentAddon:
		return nil, fmt.Errorf("blueprint %q is a %s, and a capability needs an environment add-on",
			wanted.Name, p.Info().Role())
	}
	return p, nil
}

func (f *finder) suggest(wanted platspec.Blueprint) string {
	folders := manifest.Keys(f.byFolder)
	for _, folder := range folders {
		if strings.HasPrefix(folder, wanted.Name+"@") {
			return fmt.Sprintf("they have %s, and this needs %s; %s", folder, wanted.Folder(), vendorHint)
		}
	}
	if meant := hints.Nearest(wanted.Name, append(folders, f.providers.Names()...)); meant != "" {
		return fmt.Sprintf("did you mean %q?", meant)
	}
	return "a package is a folder of that name with a " + load.PackageProgram + "; " + vendorHint
}

func compile(found load.Package) (provider.Provider, error) {
	main := kclpackage.File{Name: path.Join(found.Dir, load.PackageProgram)}
	description := kclpackage.File{Name: path.Join(found.Dir, load.PackageManifest)}
	var err error
	main.Text, err = found.Read(load.PackageProgram)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", main.Name, err)
	}
	description.Text, err = found.Read(load.PackageManifest)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read %s: %w", description.Name, err)
	}
	name, _, _ := strings.Cut(found.Folder, "@")
	return kclpackage.Compile(name, main, description)
}
