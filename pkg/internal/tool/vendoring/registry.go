package vendoring

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
	"github.com/score-krm/score-krm/pkg/internal/spec/platspec"
)

// wanted is a package as a mapping names it.
type wanted struct{ name, version string }

// folder is where a render looks for the package.
func (w wanted) folder() string { return platspec.Blueprint{Name: w.name, Version: w.version}.Folder() }

// check refuses what would lead to another place in a registry, or to a folder that a render does not find.
func (w wanted) check() error {
	if w.name == "" || load.IsSkippedFolder(w.folder()) || strings.ContainsAny(w.name, `/\@:?#%`) {
		return fmt.Errorf("%q cannot be the name of a package", w.name)
	}
	if !fs.ValidPath(w.version) || strings.ContainsAny(w.version, `@:\`) {
		return fmt.Errorf("%q cannot be the version of a package", w.version)
	}
	return nil
}

func (w wanted) archive() string { return w.name + "/" + w.version + ".tar.gz" }

// registry is a BlueprintRegistry. Its auth is never read: a Secret in a cluster is the operator's, not the user's.
type registry struct {
	platspec.Registry
	// download is the source that has the registry's file, or nil if that file is on this machine.
	download *collection
}

// address says where the registry keeps a package. The lock records it.
func (r registry) address(w wanted) string {
	base := strings.TrimRight(r.URL, "/")
	switch r.Type {
	case "git":
		return strings.TrimPrefix(base, "git+") + "//" + r.folderOf(w) + "?ref=" + cmp.Or(r.Ref, w.version)
	case "oci":
		return "oci://" + strings.TrimPrefix(base, "oci://") + "/" + w.name + ":" + w.version
	case "s3":
		return "s3://" + strings.TrimPrefix(base, "s3://") + "/" + w.archive()
	case "http":
		return base + "/" + (&url.URL{Path: w.archive()}).EscapedPath()
	default:
		return base + "/" + r.folderOf(w)
	}
}

func (r registry) folderOf(w wanted) string { return path.Join(strings.Trim(r.Path, "/"), w.name) }

// fetch returns a package's files, by their names inside it, and the revision that it read.
// revision is that of a lock, or "".
func (r registry) fetch(ctx context.Context, w wanted, revision string) (*collection, string, error) {
	address := r.address(w)
	fetched := newCollection()
	var err error
	switch r.Type {
	case "git":
		revision, err = r.fetchGit(ctx, w, revision, fetched)
	case "oci":
		revision, err = fetchOCI(ctx, strings.TrimPrefix(address, "oci://"), revision, firstLayer, fetched)
		if fetched.isPackage(w.name) {
			fetched = fetched.below(w.name)
		}
	case "s3":
		bucket, key, _ := strings.Cut(strings.TrimPrefix(address, "s3://"), "/")
		err = s3Object{bucket: bucket, key: key, region: r.Region}.fetch(ctx, fetched)
		fetched = fetched.below(w.name)
	case "http":
		err = fetchURL(ctx, address, fetched)
		fetched = fetched.below(w.name)
	default:
		fetched, err = r.readFolder(w)
	}
	if err == nil && !fetched.isPackage(".") {
		err = missing{fmt.Errorf("it has no %s/%s", w.name, load.PackageProgram)}
	}
	return fetched, revision, err
}

var errOnThisMachine = errors.New("a Platform that was downloaded cannot name a folder on this machine")

func (r registry) fetchGit(ctx context.Context, w wanted, commit string, into *collection) (string, error) {
	address := strings.TrimPrefix(r.URL, "git+")
	// As for git itself, a colon before any slash tells a server from a folder.
	start, _, _ := strings.Cut(address, "/")
	isFolder := !strings.Contains(start, ":") || filepath.IsAbs(address)
	if r.download != nil && (isFolder || start == "file:") {
		return "", errOnThisMachine
	}
	if isFolder {
		address = r.onDisk(address)
	}
	source := repository{url: address, folder: r.folderOf(w), ref: cmp.Or(r.Ref, w.version)}
	commit, err := source.fetch(ctx, commit, into)
	if isMissing(err) && r.Ref == "" {
		err = hints.Add(err, "a registry without a ref takes the version as a branch or a tag")
	}
	return commit, err
}

// onDisk resolves a path from the folder of the registry's file.
func (r registry) onDisk(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(r.Pos.File), name)
}

func (r registry) readFolder(w wanted) (*collection, error) {
	top := path.Join(strings.TrimPrefix(r.URL, "file://"), r.Path)
	if r.download != nil {
		inSource := path.Join(path.Dir(r.Pos.File), top)
		if path.IsAbs(top) || !fs.ValidPath(inSource) {
			return nil, errOnThisMachine
		}
		all := r.download.below(inSource)
		folder, err := choosePackage(all.packages(), w.name)
		return all.below(folder), err
	}
	top = r.onDisk(top)
	folders, err := packagesOnDisk(top)
	if err != nil {
		return nil, err
	}
	folder, err := choosePackage(folders, w.name)
	if err != nil {
		return nil, err
	}
	fetched := newCollection()
	return fetched, fetched.addFolder(filepath.Join(top, folder))
}

// packagesOnDisk looks only at names, so that the registry's other files count against no limit.
func packagesOnDisk(top string) ([]string, error) {
	if _, err := os.Stat(top); err != nil {
		return nil, err
	}
	var folders []string
	err := fs.WalkDir(os.DirFS(top), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && load.IsSkippedFolder(entry.Name()):
			return fs.SkipDir
		case entry.Name() == load.PackageProgram:
			folders = append(folders, path.Dir(name))
		}
		return nil
	})
	return folders, err
}

// choosePackage returns the folder of that name at the top, or else the first one further down.
func choosePackage(folders []string, name string) (string, error) {
	first := ""
	for _, folder := range folders {
		if folder == name {
			return folder, nil
		}
		if first == "" && strings.HasSuffix(folder, "/"+name) {
			first = folder
		}
	}
	if first == "" {
		return "", missing{fmt.Errorf("it has no %s/%s", name, load.PackageProgram)}
	}
	return first, nil
}
