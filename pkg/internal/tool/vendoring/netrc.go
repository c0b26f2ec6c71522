package vendoring

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"

	"github.com/jdx/go-netrc"
)

// authorize adds what the user's .netrc has for the request's host, and reports whether it has anything.
// A password without a login is a bearer token.
func authorize(request *http.Request) (bool, error) {
	home, _ := os.UserHomeDir()
	if home == "" && os.Getenv("NETRC") == "" {
		return false, nil
	}
	name := cmp.Or(os.Getenv("NETRC"), filepath.Join(home, ".netrc"))
	logins, err := netrc.Parse(name)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("cannot read %s: %w", name, err)
	}
	machine := logins.Machine(request.URL.Hostname())
	switch {
	case machine == nil || machine.Get("password") == "":
		return false, nil
	case machine.Get("login") == "":
		request.Header.Set("Authorization", "Bearer "+machine.Get("password"))
	default:
		request.SetBasicAuth(machine.Get("login"), machine.Get("password"))
	}
	return true, nil
}
