//go:build cluster

package cluster

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"regexp"
	"runtime"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// image has a shell, Redis, curl and probed, and runs as user 1000.
// By default it answers "hello" over HTTP on $PORT or 8080.
const image = "localhost/score-krm-test:1"

const serve = `trap exit TERM; httpd -f -p "${PORT:-8080}" -h /www & wait`

// writeImages packs this machine's own programs into one archive, so that the cluster has to pull nothing.
func writeImages(file string) error {
	base, err := baseImage()
	if err != nil {
		return err
	}
	postgres, err := withPostgres(base)
	if err != nil {
		return err
	}
	operator, err := withCloudNativePG(base)
	if err != nil {
		return err
	}
	return tarball.MultiRefWriteToFile(file, map[name.Reference]v1.Image{
		name.MustParseReference(image):              base,
		name.MustParseReference(postgresImage):      postgres,
		name.MustParseReference(cloudNativePGImage): operator,
	})
}

func baseImage() (v1.Image, error) {
	files := layer{}
	files.addFolder("/tmp")
	files.addText("/www/index.html", "hello")
	applets, err := run("", "", "busybox", "--list")
	if err != nil {
		return nil, err
	}
	for applet := range strings.FieldsSeq(applets) {
		files.addLink("/bin/"+applet, "busybox")
	}
	for _, program := range []string{"busybox", "redis-server", "redis-cli", "curl", "probed"} {
		source, err := exec.LookPath(program)
		if err != nil {
			return nil, fmt.Errorf("%w: install the packages busybox-static, redis-server and curl", err)
		}
		if err := errors.Join(files.addFile("/bin/"+program, source), files.addLibrariesOf(source)); err != nil {
			return nil, err
		}
	}
	scratch, err := mutate.ConfigFile(empty.Image, &v1.ConfigFile{
		OS:           "linux",
		Architecture: runtime.GOARCH,
		RootFS:       v1.RootFS{Type: "layers"},
	})
	if err != nil {
		return nil, err
	}
	return files.onto(scratch, v1.Config{
		User:       "1000",
		WorkingDir: "/data",
		Env:        []string{"PATH=/bin"},
		Cmd:        []string{"sh", "-c", serve},
	})
}

// layer is what an image adds to its base, by absolute path.
type layer map[string]layerEntry

type layerEntry struct {
	header  tar.Header
	content string
}

// addText adds a file that every user can read and run.
func (l layer) addText(file, text string) {
	l[file] = layerEntry{header: tar.Header{Mode: 0o755, Size: int64(len(text))}, content: text}
}

// addFolder adds a folder in which every user can write.
func (l layer) addFolder(folder string) {
	l[folder] = layerEntry{header: tar.Header{Typeflag: tar.TypeDir, Mode: 0o1777}}
}

func (l layer) addLink(file, target string) {
	l[file] = layerEntry{header: tar.Header{Typeflag: tar.TypeSymlink, Linkname: target}}
}

// addFile copies a file of this machine.
func (l layer) addFile(file, source string) error {
	content, err := os.ReadFile(source)
	l.addText(file, string(content))
	return err
}

// addLibrariesOf copies the libraries that a program needs, to the paths that they have on this machine.
func (l layer) addLibrariesOf(program string) error {
	listing, _ := run("", "", "ldd", program) // it fails for a static program, which needs none
	for _, library := range regexp.MustCompile(`/\S+`).FindAllString(listing, -1) {
		library = path.Clean(library)
		if _, added := l[library]; added {
			continue
		}
		if err := l.addFile(library, library); err != nil {
			return err
		}
	}
	return nil
}

// onto returns the image that base becomes with this layer and this config.
func (l layer) onto(base v1.Image, config v1.Config) (v1.Image, error) {
	var archive bytes.Buffer
	writer := tar.NewWriter(&archive)
	for _, file := range manifest.Keys(l) {
		entry := l[file]
		entry.header.Name = strings.TrimPrefix(file, "/")
		if err := writer.WriteHeader(&entry.header); err != nil {
			return nil, err
		}
		if _, err := io.WriteString(writer, entry.content); err != nil {
			return nil, err
		}
	}
	if err := writer.Close(); err != nil {
		return nil, err
	}
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(archive.Bytes())), nil }
	packed, err := tarball.LayerFromOpener(open, tarball.WithCompressedCaching)
	if err != nil {
		return nil, err
	}
	built, err := mutate.AppendLayers(base, packed)
	if err != nil {
		return nil, err
	}
	return mutate.Config(built, config)
}
