apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: local-postgres}
spec:
  description: A single PostgreSQL instance that needs no operator, with no replica and no backup.
  extends: single-instance
  provides: {resource: postgres}
  params:
    database: >-
      string | default=app pattern="^[A-Za-z_][A-Za-z0-9_-]{0,62}$"
      description="The database's name. It cannot change once there is data."
    version: integer | minimum=13 description="The major version. It cannot change once there is data."
    extensions: >-
      []string | default=[] uniqueItems=true pattern="^[A-Za-z0-9_-]{1,63}$"
      description="Extensions to create, such as vector. The pinned image has that one and PostgreSQL's own."
  settings:
    defaultVersion: integer | default=17 description="For a resource that gives no version."
    image: >-
      string | format=image
      description="Replaces the pinned image. It needs sh and PostgreSQL's programs on its PATH, and a user 999."
    resources: 'Resources | default={"requests": {"cpu": "100m", "memory": "256Mi"}} description="For the pod."'
  let:
    port: 5432
    user: 999
    dataPath: /data
    role: app
    version: ${string(params.?version.orValue(settings.defaultVersion))}
    releases: {"14": "14.24", "15": "15.19", "16": "16.15", "17": "17.11", "18": "18.6"}
    # pgvector's image is the official one with that extension added.
    pinnedImage: >-
      ${"vector" in params.extensions
        ? "docker.io/pgvector/pgvector:0.8.6-pg" + version + "-trixie"
        : "docker.io/library/postgres:" + releases[version] + "-trixie"}
    # Those that the pinned images of all these versions have. With any other, the server would never start.
    pinnedExtensions:
      [amcheck, autoinc, bloom, btree_gin, btree_gist, citext, cube, dblink, dict_int, dict_xsyn, earthdistance, file_fdw,
      fuzzystrmatch, hstore, insert_username, intagg, intarray, isn, lo, ltree, moddatetime, pageinspect, pg_buffercache,
      pg_freespacemap, pg_prewarm, pg_stat_statements, pg_surgery, pg_trgm, pg_visibility, pgcrypto, pgrowlocks,
      pgstattuple, plpgsql, postgres_fdw, refint, seg, sslinfo, tablefunc, tcn, tsm_system_rows, tsm_system_time,
      unaccent, uuid-ossp, vector, xml2]
    otherExtensions: ${params.extensions.filter(name, !(name in pinnedExtensions))}
    env:
    - {name: PGDATA, value: /data/postgres}
    - {name: PGHOST, value: /tmp}
    - {name: PGUSER, value: "${role}"}
    - {name: PGPASSWORD, valueFrom: "${passwordSource}"}
    - {name: PGDATABASE, value: "${params.database}"}
    - {name: EXTENSIONS, value: '${omitEmpty(params.extensions.join(" "))}'}
    args: [sh, -c, "${start}"]
    # The image's own script would make app a superuser, which it is not under CloudNativePG. The locale is the
    # operator's too. The first start works in another folder, so that an interrupted one leaves no half-made database.
    start: |
      set -eu
      sql() { postgres --single -c exit_on_error=on -c log_min_error_statement=panic "$@" >/dev/null; }
      if [ ! -d "$PGDATA" ]; then
        rm -rf /data/new
        initdb -D /data/new --username=postgres --auth=trust --encoding=UTF8 --locale=C >/dev/null
        printf '%s\n' 'local all all trust' 'host all all all scram-sha-256' >/data/new/pg_hba.conf
        [ "$PGUSER" = postgres ] || echo "CREATE ROLE $PGUSER LOGIN" | sql -D /data/new postgres
        [ "$PGDATABASE" = postgres ] || echo "CREATE DATABASE \"$PGDATABASE\"" | sql -D /data/new postgres
        echo "ALTER DATABASE \"$PGDATABASE\" OWNER TO $PGUSER" | sql -D /data/new postgres
        mv /data/new "$PGDATA"
      fi
      chmod 700 "$PGDATA"
      # A server that was killed leaves this lock, which names process 1. In a new container, that is this shell.
      rm -f "$PGDATA/postmaster.pid"
      {
        echo "SET password_encryption = 'scram-sha-256'"
        echo "ALTER ROLE $PGUSER PASSWORD '$PGPASSWORD'"
        for name in $EXTENSIONS; do echo "CREATE EXTENSION IF NOT EXISTS \"$name\" CASCADE"; done
      } | sql "$PGDATABASE"
      exec postgres -h '*' -k "$PGHOST"
    ready: pg_isready --quiet --host=127.0.0.1
  checks:
  - when: ${params.database in ["template0", "template1"]}
    at: params.database
    error: PostgreSQL keeps the database ${params.database} for itself
  - when: ${!has(settings.image) && !(version in releases)}
    at: params.version
    error: there is no image for PostgreSQL ${version}
    hint: the versions are ${releases.map(major, major).join(", ")}; the setting image allows any other
  # The tag must give the version: 17 fits :17, :17.2-bookworm and :0.8.6-pg17, but not :170.
  - when: >-
      ${has(settings.image) && has(params.version) &&
        !settings.image.matches("(:|:([^/]*-)?pg)" + version + "([^0-9/][^/]*)?$")}
    at: params.version
    error: it asks for PostgreSQL ${version}, but this environment runs ${settings.image}
  - when: ${!has(settings.image) && size(otherExtensions) > 0}
    at: params.extensions
    error: the extension ${otherExtensions[0]} needs an image of your own
    hint: name it in the setting image of local-postgres; the pinned one has ${pinnedExtensions.join(", ")}
  resources:
  - id: server
    merge:
      spec:
        template:
          spec:
            containers: [{name: server, image: '${has(settings.image) ? settings.image : pinnedImage}'}]
  outputs:
    name: ${params.database}
    database: ${params.database}
    username: ${role}
    # The server has no certificate, and some drivers insist on one unless they are told.
    connection_string: postgresql://${role}:${password}@${resource.name}:${port}/${params.database}?sslmode=disable
