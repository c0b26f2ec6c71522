package vendoring_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"io"
	"log"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	ociserver "github.com/google/go-containerregistry/pkg/registry"
	ocispec "github.com/opencontainers/image-spec/specs-go/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"oras.land/oras-go/v2"
	"oras.land/oras-go/v2/registry/remote"

	"github.com/score-krm/score-krm/pkg/internal/test/testkit"
	"github.com/score-krm/score-krm/pkg/internal/tool/vendoring"
)

func blueprintAt(version string) string {
	return `apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: queue}
spec: {description: ` + version + "}\n"
}

// entry is one entry of a tar archive. Its size is that of its text, unless the header claims more.
type entry struct {
	header tar.Header
	text   string
}

func file(name, text string) entry { return entry{tar.Header{Name: name}, text} }

func archive(t *testing.T, entries ...entry) []byte {
	t.Helper()
	var data bytes.Buffer
	zipped := gzip.NewWriter(&data)
	files := tar.NewWriter(zipped)
	for _, e := range entries {
		e.header.Size = max(e.header.Size, int64(len(e.text)))
		require.NoError(t, files.WriteHeader(&e.header))
		_, err := files.Write([]byte(e.text))
		require.NoError(t, err)
	}
	_ = files.Close() // it complains of an entry that only claims to be huge
	require.NoError(t, zipped.Close())
	return data.Bytes()
}

func release(t *testing.T, version string) []byte {
	t.Helper()
	return archive(t,
		entry{header: tar.Header{Name: "./", Typeflag: tar.TypeDir}},
		file("./queue.yaml", blueprintAt(version)),
		file("example/score.yaml", "apiVersion: score.dev/v1b1"))
}

// checkPinning vendors, publishes a second version, and checks that only an update takes it.
// canRestore is false for a source that keeps no history.
func checkPinning(t *testing.T, source string, publish func(version string), canRestore bool) {
	t.Helper()
	dir := t.TempDir()
	publish("one")
	lock, err := vendoring.Vendor(t.Context(), source, dir, false)
	require.NoError(t, err)
	assert.Len(t, lock.Spec.Files, 1, "an example's Score file is left behind")
	written := testkit.Read(t, dir+"/blueprints.lock.yaml")

	publish("two")
	testkit.Write(t, dir+"/queue.yaml", "edited")
	_, err = vendoring.Vendor(t.Context(), source, dir, false)
	if canRestore {
		require.NoError(t, err)
		assert.Equal(t, blueprintAt("one"), testkit.Read(t, dir+"/queue.yaml"))
	} else {
		require.ErrorContains(t, err, "no longer has what")
		assert.Equal(t, "edited", testkit.Read(t, dir+"/queue.yaml"))
	}
	assert.Equal(t, written, testkit.Read(t, dir+"/blueprints.lock.yaml"))

	_, err = vendoring.Vendor(t.Context(), source, dir, true)
	require.NoError(t, err)
	assert.Equal(t, blueprintAt("two"), testkit.Read(t, dir+"/queue.yaml"))
}

// serveGit makes an empty repository, and returns its folder and its URL.
func serveGit(t *testing.T) (repository, address string) {
	t.Helper()
	testkit.SkipWithout(t, "git")
	root := t.TempDir()
	testkit.Run(t, root, "git init -q -b main platform.git")
	git, err := exec.LookPath("git")
	require.NoError(t, err)
	server := httptest.NewServer(&cgi.Handler{
		Path: git,
		Args: []string{"http-backend"},
		Env:  []string{"GIT_PROJECT_ROOT=" + root, "GIT_HTTP_EXPORT_ALL=1"},
	})
	t.Cleanup(server.Close)
	return filepath.Join(root, "platform.git"), server.URL + "/platform.git"
}

func commit(t *testing.T, repository, message string) {
	t.Helper()
	testkit.Run(t, repository, "git add .")
	testkit.Run(t, repository, "git -c user.name=test -c user.email=test@example.com commit -qm "+message)
}

func TestGit(t *testing.T) {
	repository, address := serveGit(t)
	checkPinning(t, address+"//blueprints?ref=main", func(version string) {
		testkit.Write(t, repository+"/blueprints/queue.yaml", blueprintAt(version))
		testkit.Write(t, repository+"/other.yaml", blueprintAt("other"))
		commit(t, repository, version)
	}, true)
}

// serveOCI starts an empty registry, and returns its host.
func serveOCI(t *testing.T) string {
	t.Helper()
	t.Setenv("DOCKER_CONFIG", t.TempDir())
	server := httptest.NewServer(ociserver.New(ociserver.Logger(log.New(io.Discard, "", 0))))
	t.Cleanup(server.Close)
	return strings.TrimPrefix(server.URL, "http://")
}

func push(t *testing.T, reference string, archives ...[]byte) {
	t.Helper()
	repository, err := remote.NewRepository(reference)
	require.NoError(t, err)
	repository.PlainHTTP = true
	var layers []ocispec.Descriptor
	for _, data := range archives {
		layer, err := oras.PushBytes(t.Context(), repository, ocispec.MediaTypeImageLayerGzip, data)
		require.NoError(t, err)
		layers = append(layers, layer)
	}
	artifact, err := oras.PackManifest(t.Context(), repository, oras.PackManifestVersion1_1,
		"application/vnd.example", oras.PackManifestOptions{Layers: layers})
	require.NoError(t, err)
	require.NoError(t, repository.Tag(t.Context(), artifact, repository.Reference.Reference))
}

func TestOCI(t *testing.T) {
	reference := serveOCI(t) + "/platform/blueprints:v1"
	checkPinning(t, "oci://"+reference, func(version string) { push(t, reference, release(t, version)) }, true)
}

func TestHTTP(t *testing.T) {
	var body atomic.Pointer[[]byte]
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if *body.Load() == nil {
			http.NotFound(w, r)
			return
		}
		_, _ = w.Write(*body.Load())
	}))
	defer server.Close()
	publishArchive := func(version string) { body.Store(new(release(t, version))) }
	checkPinning(t, server.URL+"/blueprints.tar.gz", publishArchive, false)
	publishFile := func(version string) { body.Store(new([]byte(blueprintAt(version)))) }
	checkPinning(t, server.URL+"/queue.yaml", publishFile, false)

	good := file("queue.yaml", blueprintAt("one"))
	link := entry{header: tar.Header{Name: "link.yaml", Typeflag: tar.TypeSymlink, Linkname: "queue.yaml"}}
	huge := entry{header: tar.Header{Name: "huge.bin", Size: 200 << 20}}
	for message, data := range map[string][]byte{
		"404":                      nil,
		"leads outside its folder": archive(t, good, file("../escape.yaml", "a")),
		`"/etc/escape.yaml"`:       archive(t, good, file("/etc/escape.yaml", "a")),
		"not a regular file":       archive(t, good, link),
		"limit of 128 MiB":         archive(t, good, huge),
		"limit of 4 MiB":           archive(t, good, file("big.yaml", strings.Repeat("#", 5<<20))),
		"has no Blueprint":         []byte("<html>"),
	} {
		body.Store(&data)
		dir := filepath.Join(t.TempDir(), "vendor")
		_, err := vendoring.Vendor(t.Context(), server.URL+"/blueprints.tar.gz", dir, false)
		require.ErrorContains(t, err, message)
		assert.NoDirExists(t, dir)
	}
}
