apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: postgres-server}
spec:
  description: >-
    One PostgreSQL server for many workloads, as a CloudNativePG Cluster that is never pruned.
    The blueprint postgres-database gives each of them a database on it.
  extends: postgres-restore
  provides: {addon: environment}
  # A preview uses the server where it is. If it made one too, closing the preview would prune the real one.
  includeWhen: ["${!environment.preview}"]
  params: null
  contributes: null
  settings:
    name: string | default=shared format=name maxLength=44 description="What bindings give as server."
    namespace: string | format=label description="Where it runs. Without it, all workloads must share its namespace."
    version: integer | default=17 minimum=13 description="The major version."
    storage: string | default=10Gi format=size description="The size of its disk. It can grow, but never shrink."
    maxConnections: integer | default=100 minimum=10 description="For all its databases together."
    extensions: >-
      []string | default=["vector","pg_trgm","pgcrypto","uuid-ossp","citext","hstore","btree_gin","btree_gist","unaccent"]
      description="The extensions that its databases may ask for. The superuser creates them."
    isolate: boolean | default=true description="Admit only the workloads that have a database on it, and the operator."
    defaultVersion: null
    defaultStorage: null
  let:
    # An add-on has neither params nor a resource, so these stand in for them.
    params: {database: app}
    resource: {name: "${settings.name}", namespace: "${home}"}
    version: ${string(settings.version)}
    storage: ${settings.storage}
    namespaces: ${environment.namespaces.map(space, space.name)}
    home: '${has(settings.namespace) ? settings.namespace : size(namespaces) == 1 ? namespaces[0] : ""}'
    consumers: null
    inHome: {metadata: {namespace: "${home}"}}
  checks:
  - when: ${!has(settings.namespace) && size(namespaces) > 1}
    at: settings
    error: the workloads are in several namespaces, so the server needs one of its own
    hint: set the add-on's setting namespace
  - when: ${has(settings.image) && !settings.image.matches(":" + version + "([^0-9/][^/]*)?$")}
    at: settings.image
    error: the version is ${version}, but the image is ${settings.image}
    hint: set version to the image's
  resources:
  # Each database brings the policy that admits its workload.
  - id: policy
    keep: true
    includeWhen: ["${settings.isolate}"]
    template:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: "${podName}", namespace: "${home}"}
      spec:
        podSelector: ${pods}
        policyTypes: [Ingress]
        ingress: ${alsoAdmitted}
  - id: cluster
    merge:
      metadata: {namespace: "${home}"}
      spec:
        postgresql:
          parameters: {max_connections: "${string(settings.maxConnections)}"}
          # PostgreSQL lets every role connect to every database. Here a role reaches only the one that has its name.
          # The operator puts its rules for replication before these.
          pg_hba: [host sameuser all all scram-sha-256, host all all all reject]
  - {id: pgObjectStores, merge: "${inHome}"}
  - {id: pgScheduledBackups, merge: "${inHome}"}
  - {id: pgVault, merge: "${inHome}"}
  - {id: pgCredentials, merge: "${inHome}"}
  outputs:
    postgresServer:
      name: ${settings.name}
      cluster: >-
        ${has(settings.restore) ? safeName(settings.name + "-" + settings.restore.name, 44) : safeName(settings.name, 50)}
      namespace: ${settings.?namespace}
      version: ${settings.version}
      extensions: ${settings.extensions}
      isolated: ${settings.isolate}
    host: null
    port: null
    name: null
    database: null
    username: null
    password: null
    connection_string: null
