package vendoring

import (
	"context"
	"errors"
	"net/url"
	"strings"

	"github.com/score-krm/score-krm/pkg/internal/base/hints"
)

var errPassword = hints.Add(errors.New("its password would be written into the lock file"),
	"use a Git credential helper, docker login, or a .netrc file")

// fetch reads source into the collection, at revision if that is set. It returns the revision that it read.

func fetch(ctx context.Context, source, revision string, into *collection) (string, error) {
	if withoutPassword(source) != source {
		return "", errPassword
	}
	repository, isGit, err := parseGit(source)
	switch {
	case strings.HasPrefix(source, "oci://"):
		return fetchOCI(ctx, strings.TrimPrefix(source, "oci://"), revision, allLayers, into)
	case isGit && err != nil:
		return "", err
	case isGit:
		return repository.fetch(ctx, revision, into)
	case strings.HasPrefix(source, "s3://"):
		return "", fetchS3(ctx, source, into)
	case strings.Contains(source, "://"):
		return "", fetchURL(ctx, source, into)
	default:
		return "", into.addPath(source)
	}
}

func withoutPassword(source string) string {
	address := strings.TrimPrefix(source, "git::")
	if parsed, err := url.Parse(address); err == nil {
		if _, has := parsed.User.Password(); has {
			return parsed.Redacted()
		}
	}
	return source
}

// missing is the error of a server that answered, and does not have what was asked for.
type missing struct{ error }

func (m missing) Unwrap() error { return m.error }

func isMissing(err error) bool {
	_, found := errors.AsType[missing](err)
	return found
}
