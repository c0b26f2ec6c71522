package vendoring

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	ocispec "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2"
	"oras.land/oras-go/v2/content"
	"oras.land/oras-go/v2/errdef"
	"oras.land/oras-go/v2/registry/remote"
	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/credentials"

	"github.com/score-krm/score-krm/pkg/internal/base/limit"
)

// layers says how much of an artifact is read.
type layers int

const (
	allLayers layers = iota
	firstLayer
)

// fetchOCI reads an artifact whose layers are archives, as flux pushes them, or named files, as oras does.
func fetchOCI(ctx context.Context, reference, digest string, read layers, into *collection) (string, error) {
	repository, err := remote.NewRepository(reference)
	if err != nil {
		return "", err
	}
	store, err := credentials.NewStoreFromDocker(credentials.StoreOptions{})
	if err != nil {
		return "", err
	}
	repository.PlainHTTP = isLoopback(repository.Reference.Registry)
	repository.Client = &auth.Client{
		Client:     &http.Client{Timeout: fetchTimeout},
		Cache:      auth.NewCache(),
		Credential: credentials.Credential(store),
	}

	wanted := cmp.Or(digest, repository.Reference.ReferenceOrDefault())
	descriptor, text, err := oras.FetchBytes(ctx, repository, wanted, oras.DefaultFetchBytesOptions)
	if errors.Is(err, errdef.ErrNotFound) {
		return "", missing{err}
	}
	if err != nil {
		return "", err
	}
	var artifact ocispec.Manifest
	if err := json.Unmarshal(text, &artifact); err != nil {
		return "", fmt.Errorf("its manifest cannot be read: %w", err)
	}
	if read == firstLayer && len(artifact.Layers) > 1 {
		artifact.Layers = artifact.Layers[:1]
	}
	total := int64(0)
	for i, layer := range artifact.Layers {
		total += layer.Size
		if layer.Size > limit.TotalBytes || total > limit.TotalBytes {
			return "", errTooLarge
		}
		data, err := content.FetchAll(ctx, repository, layer) // this verifies the digest
		if err != nil {
			return "", err
		}
		name := cmp.Or(layer.Annotations[ocispec.AnnotationTitle], fmt.Sprintf("layer-%d.yaml", i))
		if err := into.addBlob(name, data); err != nil {
			return "", err
		}
	}
	return descriptor.Digest.String(), nil
}
