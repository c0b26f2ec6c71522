package vendoring

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestS3Address(t *testing.T) {
	for _, c := range []struct{ bucket, endpoint, region, want string }{
		{"acme", "", "eu-west-1", "https://acme.s3.eu-west-1.amazonaws.com/a/1%2B2.tgz"},
		{"acme.io", "", "eu-west-1", "https://s3.eu-west-1.amazonaws.com/acme.io/a/1%2B2.tgz"},
		{"acme", "", "cn-north-1", "https://acme.s3.cn-north-1.amazonaws.com.cn/a/1%2B2.tgz"},
		{"acme", "https://store.example.com/s3/", "auto", "https://store.example.com/s3/acme/a/1%2B2.tgz"},
	} {
		address, err := s3Object{bucket: c.bucket, key: "a/1+2.tgz"}.address(c.endpoint, c.region)
		require.NoError(t, err)
		assert.Equal(t, c.want, address.String())
	}
	object := s3Object{bucket: "acme", key: "a"}
	_, err := object.address("http://store.example.com", "auto")
	require.ErrorContains(t, err, "not an https:// URL")
	_, err = object.address("", "eu.example.com/")
	require.ErrorContains(t, err, "not the name of a region")
}
