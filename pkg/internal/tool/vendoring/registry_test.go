package vendoring_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
	"github.com/score-krm/score-krm/pkg/internal/test/testkit"
	"github.com/score-krm/score-krm/pkg/internal/tool/vendoring"
)

func registryText(name, spec string) string {
	return fmt.Sprintf(`---
apiVersion: core.platformspec.io/v1alpha1
kind: BlueprintRegistry
metadata: {name: %s}
spec: {%s, auth: {type: secret, secretRef: {name: login, namespace: system}}}
`, name, spec)
}

func bindingText(blueprints ...string) string {
	text := `---
apiVersion: core.platformspec.io/v1alpha1
kind: BlueprintBinding
metadata: {name: base}
spec:
  platformRef: {name: acme}
  blueprintMappings:
`
	for i, blueprint := range blueprints {
		text += fmt.Sprintf("  - {capability: c%d, blueprint: {%s}}\n", i, blueprint)
	}
	return text
}

// platformWith writes a Platform's file, and returns its folder and the one to vendor into.
func platformWith(t *testing.T, documents ...string) (source, dir string) {
	t.Helper()
	source = t.TempDir()
	testkit.Write(t, source+"/platform.yaml", strings.Join(documents, ""))
	return source, source + "/vendor"
}

func packageArchive(t *testing.T, folder, program string) []byte {
	t.Helper()
	return archive(t, file(folder+"main.k", program), file(folder+"kcl.mod", ""), file(folder+"schemas/a.k", ""))
}

func writePackage(t *testing.T, folder, program string) {
	t.Helper()
	testkit.Write(t, folder+"/main.k", program)
	testkit.Write(t, folder+"/kcl.mod", "")
	testkit.Write(t, folder+"/schemas/a.k", "")
}

// serveFiles serves a new folder, and returns it and its URL.
func serveFiles(t *testing.T) (folder, address string) {
	t.Helper()
	folder = t.TempDir()
	server := httptest.NewServer(http.FileServer(http.Dir(folder)))
	t.Cleanup(server.Close)
	return folder, server.URL
}

// checkRegistry is checkPinning for the package dns at 1.0, in a registry with this spec.
func checkRegistry(t *testing.T, spec string, publish func(program string), canRestore bool) {
	t.Helper()
	source, dir := platformWith(t, registryText("main", spec), bindingText("name: dns, version: '1.0', registry: main"))
	program := dir + "/dns@1.0/main.k"
	publish("one")
	result, err := vendoring.Vendor(t.Context(), source, dir, false)
	require.NoError(t, err)
	assert.Equal(t, []string{"dns@1.0/kcl.mod", "dns@1.0/main.k"}, manifest.Keys(result.Spec.Files))
	require.Len(t, result.LeftOut, 1)
	assert.Equal(t, "dns@1.0/schemas/a.k", result.LeftOut[0].Name)
	written := testkit.Read(t, dir+"/blueprints.lock.yaml")

	publish("two")
	testkit.Write(t, program, "edited")
	_, err = vendoring.Vendor(t.Context(), source, dir, false)
	if canRestore {
		require.NoError(t, err)
		assert.Equal(t, "one", testkit.Read(t, program))
	} else {
		require.ErrorContains(t, err, "no longer has what")
		assert.Equal(t, "edited", testkit.Read(t, program))
	}
	assert.Equal(t, written, testkit.Read(t, dir+"/blueprints.lock.yaml"))

	_, err = vendoring.Vendor(t.Context(), source, dir, true)
	require.NoError(t, err)
	assert.Equal(t, "two", testkit.Read(t, program))

	// A registry that lacks a package is passed over.
	other, address := serveFiles(t)
	testkit.Write(t, other+"/mail/1.0.tar.gz", string(packageArchive(t, "mail/", "mail")))
	source, dir = platformWith(t, registryText("first", spec), registryText("second", "type: http, url: "+address),
		bindingText("name: mail, version: '1.0'"))
	_, err = vendoring.Vendor(t.Context(), source, dir, false)
	require.NoError(t, err)
	assert.Equal(t, "mail", testkit.Read(t, dir+"/mail@1.0/main.k"))
}

func TestAGitRegistryAtItsRef(t *testing.T) {
	repository, address := serveGit(t)
	checkRegistry(t, "type: git, path: packages, ref: main, url: git+"+address, func(program string) {
		writePackage(t, repository+"/packages/dns", program)
		commit(t, repository, program)
	}, true)
}

func TestAGitRegistryAtTheVersion(t *testing.T) {
	repository, address := serveGit(t)
	checkRegistry(t, "type: git, url: "+address, func(program string) {
		writePackage(t, repository+"/dns", program)
		commit(t, repository, program)
		testkit.Run(t, repository, "git tag -f 1.0")
		writePackage(t, repository+"/dns", "not released")
		commit(t, repository, "next")
	}, true)

	testkit.Run(t, repository, "git branch release/2")
	source, dir := platformWith(t, registryText("main", "type: git, url: "+address),
		bindingText("name: dns, version: release/2"))
	_, err := vendoring.Vendor(t.Context(), source, dir, false)
	require.NoError(t, err)
	assert.Equal(t, "not released", testkit.Read(t, dir+"/dns@release%2F2/main.k"))
}

func TestAnOCIRegistry(t *testing.T) {
	for _, folder := range []string{"", "dns/"} {
		host := serveOCI(t)
		checkRegistry(t, "type: oci, url: oci://"+host+"/packages/", func(program string) {
			second := archive(t, file(folder+"main.k", "only the first layer counts"))
			push(t, host+"/packages/dns:1.0", packageArchive(t, folder, program), second)
		}, true)
	}
}

func TestAnHTTPRegistry(t *testing.T) {
	folder, address := serveFiles(t)
	checkRegistry(t, "type: http, path: unused, url: "+address+"/packages", func(program string) {
		testkit.Write(t, folder+"/packages/dns/1.0.tar.gz", string(packageArchive(t, "dns/", program)))
	}, false)
}

func TestAnS3Registry(t *testing.T) {
	put := serveS3(t)
	checkRegistry(t, "type: s3, region: eu-west-1, url: s3://acme/packages", func(program string) {
		put("packages/dns/1.0.tar.gz", packageArchive(t, "dns/", program))
	}, false)
}

func TestAFolderRegistry(t *testing.T) {
	for _, place := range []string{"dns", "network/dns"} {
		folder := t.TempDir()
		writePackage(t, folder+"/packages/other/dns", "further down, or later")
		checkRegistry(t, "type: filesystem, path: packages, url: "+filepath.ToSlash(folder), func(program string) {
			writePackage(t, folder+"/packages/"+place, program)
		}, false)
	}
}

func TestALoginComesFromNetrc(t *testing.T) {
	data := packageArchive(t, "dns/", "one")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		user, password, _ := r.BasicAuth()
		if user+":"+password != "ci:hunter2" && r.Header.Get("Authorization") != "Bearer token" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		_, _ = w.Write(data)
	}))
	defer server.Close()
	folder, open := serveFiles(t)
	testkit.Write(t, folder+"/dns/latest.tar.gz", string(packageArchive(t, "dns/", "another")))
	netrc := filepath.Join(t.TempDir(), "netrc")
	t.Setenv("NETRC", netrc)

	for text, admitted := range map[string]bool{
		"machine 127.0.0.1 login ci password hunter2\n":   true,
		"machine 127.0.0.1\n  password token\n":           true,
		"machine 127.0.0.1 login ci password wrong\n":     false,
		"machine example.com login ci password hunter2\n": false,
	} {
		testkit.Write(t, netrc, text)
		source, dir := platformWith(t, registryText("a", "type: http, url: "+server.URL),
			registryText("b", "type: http, url: "+open), bindingText("name: dns"))
		_, err := vendoring.Vendor(t.Context(), source, dir, false)
		if admitted {
			require.NoError(t, err)
			assert.Equal(t, "one", testkit.Read(t, dir+"/dns@latest/main.k"))
		} else {
			require.ErrorContains(t, err, "401", "a registry that refuses is not passed over")
			assert.NoDirExists(t, dir)
		}
	}
}

func TestADownloadedPlatform(t *testing.T) {
	folder, address := serveFiles(t)
	vendor := func(spec string) (vendoring.Result, error) {
		platform := registryText("main", spec) + bindingText("name: dns, registry: main")
		data := archive(t, file("acme/platform.yaml", platform), file("packages/dns/main.k", "one"))
		testkit.Write(t, folder+"/all.tar.gz", string(data))
		return vendoring.Vendor(t.Context(), address+"/all.tar.gz", t.TempDir(), false)
	}
	result, err := vendor("type: filesystem, url: ../packages")
	require.NoError(t, err)
	assert.Equal(t, []string{"dns@latest/main.k", "packages/dns/main.k"}, manifest.Keys(result.Spec.Files))

	local := filepath.ToSlash(t.TempDir())
	writePackage(t, local+"/dns", "private")
	for _, spec := range []string{
		"type: filesystem, url: " + local,
		"type: filesystem, url: ../..",
		"type: git, url: " + local,
		"type: git, url: file://" + local,
	} {
		_, err := vendor(spec)
		require.ErrorContains(t, err, "cannot name a folder on this machine", spec)
	}
}

func TestAMappingThatCannotBeFetched(t *testing.T) {
	folder, address := serveFiles(t)
	for _, registry := range []string{"a", "b"} {
		testkit.Write(t, folder+"/"+registry+"/dns/latest.tar.gz", string(packageArchive(t, "dns/", registry)))
	}
	testkit.Write(t, folder+"/a/flat/latest.tar.gz", string(packageArchive(t, "", "a")))
	registries := registryText("a", "type: http, url: "+address+"/a") +
		registryText("b", "type: http, url: "+address+"/b") +
		registryText("login", "type: http, url: "+strings.Replace(address, "//", "//ci:hunter2@", 1))
	for blueprint, message := range map[string]string{
		"name: dns, registry: b":          "dns@latest would come from both",
		"name: dns, registry: c":          `the source has no BlueprintRegistry "c"`,
		"name: dns, registry: login":      "its password would be written into the lock file",
		"name: flat, registry: a":         "it has no flat/main.k",
		"name: ../b/dns, registry: a":     "cannot be the name of a package",
		"name: _dns, registry: a":         "cannot be the name of a package",
		"name: dns, version: ../flat/one": "cannot be the version of a package",
	} {
		source, dir := platformWith(t, bindingText("name: dns, registry: a", blueprint), registries)
		_, err := vendoring.Vendor(t.Context(), source, dir, false)
		require.ErrorContains(t, err, message)
		require.ErrorContains(t, err, "platform.yaml:9")
		assert.NotContains(t, err.Error(), "hunter2")
		assert.NoDirExists(t, dir)
	}
}
