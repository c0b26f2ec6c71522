package vendoring_test

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/johannesboyne/gofakes3"
	"github.com/johannesboyne/gofakes3/backend/s3mem"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/test/testkit"
	"github.com/score-krm/score-krm/pkg/internal/tool/vendoring"
)

// serveS3 starts a server with the bucket acme, which admits only the key TESTKEY, and only for eu-west-1.
// It replaces all of the machine's AWS settings, and returns the means to store an object.
func serveS3(t *testing.T) (put func(key string, data []byte)) {
	t.Helper()
	store := s3mem.New()
	require.NoError(t, store.CreateBucket("acme"))
	s3 := gofakes3.New(store).Server()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		signature := r.Header.Get("Authorization")
		switch {
		case !strings.HasPrefix(signature, "AWS4-HMAC-SHA256 Credential=TESTKEY/"):
			w.WriteHeader(http.StatusForbidden)
		case !strings.Contains(signature, "/eu-west-1/s3/aws4_request"):
			w.Header().Set("X-Amz-Bucket-Region", "eu-west-1")
			w.WriteHeader(http.StatusMovedPermanently)
		default:
			s3.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)

	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "AWS_") {
			t.Setenv(name, "")
		}
	}
	t.Setenv("AWS_EC2_METADATA_DISABLED", "true")
	t.Setenv("AWS_CONFIG_FILE", filepath.Join(t.TempDir(), "config"))
	t.Setenv("AWS_SHARED_CREDENTIALS_FILE", filepath.Join(t.TempDir(), "credentials"))
	t.Setenv("AWS_ENDPOINT_URL_S3", server.URL)
	t.Setenv("AWS_ACCESS_KEY_ID", "TESTKEY")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "test-secret")
	return func(key string, data []byte) {
		_, err := store.PutObject("acme", key, map[string]string{}, bytes.NewReader(data), int64(len(data)), nil)
		require.NoError(t, err)
	}
}

func TestS3(t *testing.T) {
	put := serveS3(t)
	publishArchive := func(version string) { put("v1+a b/all.tar.gz", release(t, version)) }
	checkPinning(t, "s3://acme/v1+a b/all.tar.gz?region=eu-west-1", publishArchive, false)
	// With no region, it takes the one that the server names.
	publishFile := func(version string) { put("queue.yaml", []byte(blueprintAt(version))) }
	checkPinning(t, "s3://acme/queue.yaml", publishFile, false)

	for source, message := range map[string]string{
		"s3://acme/none.yaml":          "404",
		"s3://acme/folder/":            "it names no object",
		"s3://acme/queue.yaml?zone=eu": `unknown key "zone"`,
	} {
		_, err := vendoring.Vendor(t.Context(), source, t.TempDir(), false)
		require.ErrorContains(t, err, message)
	}

	t.Setenv("AWS_ACCESS_KEY_ID", "OTHERKEY")
	_, err := vendoring.Vendor(t.Context(), "s3://acme/queue.yaml", t.TempDir(), false)
	require.ErrorContains(t, err, "403")
}

func TestS3TakesAProfile(t *testing.T) {
	serveS3(t)("queue.yaml", []byte(blueprintAt("one")))
	testkit.Write(t, os.Getenv("AWS_SHARED_CREDENTIALS_FILE"),
		"[work]\naws_access_key_id = TESTKEY\naws_secret_access_key = test-secret\n")
	t.Setenv("AWS_PROFILE", "work")
	t.Setenv("AWS_ACCESS_KEY_ID", "")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "")
	dir := t.TempDir()
	_, err := vendoring.Vendor(t.Context(), "s3://acme/queue.yaml", dir, false)
	require.NoError(t, err)
	assert.Equal(t, blueprintAt("one"), testkit.Read(t, dir+"/queue.yaml"))
}
