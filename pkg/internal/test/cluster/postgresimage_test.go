//go:build cluster

package cluster

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"
)

// postgresImage adds PostgreSQL, psql and pgvector to image. It stands in for the images of both Docker and
// CloudNativePG, and runs as user 999.
const postgresImage = "localhost/score-krm-postgres:17"

// PostgreSQL will not run as a user that has no name. These are the users of Docker's Debian and Alpine images, of
// CloudNativePG's, and of our own.
const postgresUsers = `root:x:0:0::/:/bin/sh
postgres:x:999:999::/var/lib/postgresql:/bin/sh
postgres:x:70:70::/var/lib/postgresql:/bin/sh
postgres:x:26:26::/var/lib/postgresql:/bin/sh
test:x:1000:1000::/tmp:/bin/sh
`

// postgresEntrypoint does what Docker's image documents: on its first start, it makes the user and the database that
// its variables name. Only a connection from the pod itself needs no password.
const postgresEntrypoint = `#!/bin/sh
set -eu
case $1 in -*) set -- postgres "$@" ;; esac
if [ "$1" = postgres ] && [ ! -s "$PGDATA/PG_VERSION" ]; then
  user=${POSTGRES_USER:-postgres}
  database=${POSTGRES_DB:-$user}
  echo "${POSTGRES_PASSWORD:?}" | initdb --username="$user" --pwfile=/dev/stdin --encoding=UTF8 --no-sync
  echo "host all all all scram-sha-256" >>"$PGDATA/pg_hba.conf"
  pg_ctl start --options="-c listen_addresses="
  [ "$database" = postgres ] || createdb --username="$user" "$database"
  for script in /docker-entrypoint-initdb.d/*; do
    case $script in
    *.sql) psql --username="$user" --dbname="$database" --set=ON_ERROR_STOP=1 --file="$script" ;;
    *.sh) sh "$script" ;;
    esac
  done
  pg_ctl stop
  echo "listen_addresses = '*'" >>"$PGDATA/postgresql.conf"
fi
exec "$@"
`

// withPostgres copies the PostgreSQL that -pg-config describes. Its files keep their paths, which are compiled in.
func withPostgres(base v1.Image) (v1.Image, error) {
	printed, err := run("", "", *pgConfig, "--bindir", "--pkglibdir", "--sharedir")
	if err != nil {
		return nil, err
	}
	folders := strings.Split(printed, "\n")
	bin, lib, share := folders[0], folders[1], folders[2]
	if _, err := os.Stat(filepath.Join(lib, "vector.so")); err != nil {
		return nil, fmt.Errorf("%w: set PG_CONFIG to that of a PostgreSQL with pgvector, as CONTRIBUTING.md shows", err)
	}

	files := layer{}
	files.addText("/etc/passwd", postgresUsers)
	files.addText("/bin/docker-entrypoint.sh", postgresEntrypoint)
	files.addFolder("/var/lib/postgresql")
	files.addFolder("/var/run/postgresql")
	programs, err := postgresPrograms(bin, lib)
	if err != nil {
		return nil, err
	}
	for _, program := range programs {
		if err := errors.Join(files.addFile(program, program), files.addLibrariesOf(program)); err != nil {
			return nil, err
		}
	}
	err = filepath.WalkDir(share, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		return files.addFile(file, file)
	})
	if err != nil {
		return nil, err
	}
	return files.onto(base, v1.Config{
		User:       "999",
		Env:        []string{"PATH=/bin:" + bin, "PGDATA=/var/lib/postgresql/data"},
		Entrypoint: []string{"docker-entrypoint.sh"},
		Cmd:        []string{"postgres"},
		StopSignal: "SIGINT",
	})
}

// postgresPrograms returns the programs, and the modules that the server loads.
func postgresPrograms(bin, lib string) ([]string, error) {
	programs, err := filepath.Glob(filepath.Join(bin, "pg_*"))
	for _, program := range []string{"postgres", "initdb", "createdb", "psql"} {
		programs = append(programs, filepath.Join(bin, program))
	}
	modules := []string{"plpgsql", "dict_snowball", "libpqwalreceiver", "vector", "pg_trgm", "pgcrypto", "uuid-ossp"}
	for _, module := range modules {
		programs = append(programs, filepath.Join(lib, module+".so"))
	}
	return programs, err
}
