apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: postgres}
spec:
  description: A PostgreSQL database, as a CloudNativePG Cluster that is never pruned. The operator makes the password.
  # It is built in layers: postgres-core, postgres-backup, postgres-restore, and this file.
  # The core alone serves a use that gives no param or setting of the other three, so all in them must depend on one.
  # Their lets and ids start with pg, to stay apart from those of blueprints that extend this one.
  extends: postgres-restore
  provides: {resource: postgres}
  params:
    extensions: >-
      []string | uniqueItems=true pattern="^[A-Za-z0-9_-]{1,63}$" description="Extensions to create, such as vector."
  let:
    pgExtensions: ${params.?extensions.orValue([])}
  checks:
  - when: ${"pgvector" in pgExtensions}
    at: params.extensions
    error: the extension of pgvector is named vector
  - when: ${!has(settings.image) && pgExtensions.exists(name, name.matches("^(postgis|timescaledb|citus|pg_cron)"))}
    at: params.extensions
    error: the pinned image has only PostgreSQL's own extensions, vector and pgaudit
    hint: set the setting image to one that has these
  - when: ${size(pgExtensions) > 0 && params.database == "postgres"}
    at: params.extensions
    error: CloudNativePG cannot add extensions to the database postgres
  resources:
  # It takes over the database that the Cluster made. Removing it drops neither the database nor an extension.
  - id: pgDatabase
    includeWhen: ["${size(pgExtensions) > 0}"]
    template:
      apiVersion: postgresql.cnpg.io/v1
      kind: Database
      metadata: {name: "${podName}"}
      spec:
        cluster: {name: "${podName}"}
        name: ${params.database}
        owner: app
        databaseReclaimPolicy: retain
        extensions: '${pgExtensions.map(name, {"name": name, "ensure": "present"})}'
