package vendoring

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"path"
	"time"

	"github.com/score-krm/score-krm/pkg/internal/base/hints"
	"github.com/score-krm/score-krm/pkg/internal/base/limit"
	"github.com/score-krm/score-krm/pkg/internal/render/load"
)

const fetchTimeout = 5 * time.Minute

func fetchURL(ctx context.Context, source string, into *collection) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, source, http.NoBody)
	if err != nil {
		return err
	}
	if err := checkScheme(request.URL); err != nil {
		return err
	}
	client := http.Client{Timeout: fetchTimeout, CheckRedirect: checkRedirect}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode == http.StatusUnauthorized {
		return fetchWithLogin(&client, request, into)
	}
	return into.addResponse(request.URL.Path, response)
}

func fetchWithLogin(client *http.Client, request *http.Request, into *collection) error {
	request = request.Clone(request.Context())
	found, err := authorize(request)
	if err != nil {
		return err
	}
	if !found {
		return hints.Add(errors.New("the server answered 401 Unauthorized"),
			"add the machine "+request.URL.Hostname()+" to your .netrc file")
	}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	return into.addResponse(request.URL.Path, response)
}

// addResponse takes the download of a path.
func (c *collection) addResponse(name string, response *http.Response) error {
	if response.StatusCode == http.StatusNotFound {
		return missing{fmt.Errorf("the server answered %s", response.Status)}
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answered %s", response.Status)
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, limit.TotalBytes+1))
	if err != nil {
		return err
	}
	if len(data) > limit.TotalBytes {
		return errTooLarge
	}
	name = path.Base(name)
	if !load.IsData(name) {
		name = "blueprints.yaml"
	}
	return c.addBlob(name, data)
}

func checkRedirect(next *http.Request, earlier []*http.Request) error {
	if len(earlier) > 10 {
		return errors.New("it redirects too often")
	}
	return checkScheme(next.URL)
}

func checkScheme(address *url.URL) error {
	if address.Scheme == "https" || (address.Scheme == "http" && isLoopback(address.Host)) {
		return nil
	}
	return errors.New("a source is a folder, a Git repository, an oci:// reference, or an s3:// or https:// URL")
}

// isLoopback reports whether a host is this machine, where plain HTTP cannot be tampered with.
func isLoopback(hostAndPort string) bool {
	host := (&url.URL{Host: hostAndPort}).Hostname()
	return host == "localhost" || net.ParseIP(host).IsLoopback()
}
