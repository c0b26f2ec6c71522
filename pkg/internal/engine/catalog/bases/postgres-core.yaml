apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: postgres-core}
spec:
  description: A CloudNativePG Cluster, with no backup and no extensions.
  extends: backing
  params:
    database: >-
      string | default=app pattern="^[A-Za-z_][A-Za-z0-9_-]{0,62}$"
      description="The database's name. It is only read when the cluster is first made."
    version: integer | minimum=13 description="The major version."
  settings:
    defaultVersion: integer | default=17 description="For a resource that gives no version."
    instances: integer | default=1 minimum=1 description="One primary, and the rest as replicas."
    image: string | format=image description="Replaces the pinned image. Its tag must start with the version."
    resources: 'Resources | default={"requests": {"cpu": "100m", "memory": "256Mi"}} description="For each instance."'
    operatorNamespace: string | default=cnpg-system format=label description="Where the operator runs."
    metricsNamespace: string | format=label description="Where Prometheus runs, to admit it on port 9187."
  let:
    port: 5432
    podLabel: cnpg.io/cluster
    podName: ${safeName(resource.name, 50)}
    version: ${string(params.?version.orValue(settings.defaultVersion))}
    releases: {"14": "14.24", "15": "15.19", "16": "16.15", "17": "17.11", "18": "18.6"}
    superuser: false
    alsoAdmitted:
    # The instances reach each other, to replicate.
    - from: [{podSelector: "${pods}"}]
    # The operator reaches each instance's status port, and the database.
    - ports: [{port: 8000, protocol: TCP}, {port: 5432, protocol: TCP}]
      from:
      - namespaceSelector: ${namespaceSelector(settings.operatorNamespace)}
    # Prometheus reaches the metrics, if its namespace is set.
    - >-
      ${settings.?metricsNamespace.optMap(name, {
        "ports": [{"port": 9187, "protocol": "TCP"}],
        "from": [{"namespaceSelector": namespaceSelector(name)}]
      })}
  checks:
  # The role app does not own postgres, and from version 15 it cannot make a table there.
  - when: >-
      ${params.database in ["template0", "template1"] || params.database == "postgres" && !superuser && int(version) > 14}
    at: params.database
    error: PostgreSQL keeps the database ${params.database} for itself
    hint: choose another name
  - when: ${!has(settings.image) && !(version in releases)}
    at: params.version
    error: there is no image for PostgreSQL ${version}
    hint: the versions are ${releases.map(major, major).join(", ")}; the setting image allows any other
  # The image's tag must start with the version: 17 fits :17 and :17.2-bookworm, but not :170.
  - when: ${has(settings.image) && has(params.version) && !settings.image.matches(":" + version + "([^0-9/][^/]*)?$")}
    at: params.version
    error: it asks for PostgreSQL ${version}, but this environment runs ${settings.image}
  resources:
  - id: cluster
    keep: true
    readyWhen: ['${cluster.status.conditions.exists(c, c.type == "Ready" && c.status == "True")}']
    template:
      apiVersion: postgresql.cnpg.io/v1
      kind: Cluster
      metadata: {name: "${podName}"}
      spec:
        instances: ${settings.instances}
        imageName: >-
          ${has(settings.image)
            ? settings.image
            : "ghcr.io/cloudnative-pg/postgresql:" + releases[version] + "-standard-trixie"}
        imagePullSecrets: ${pullSecrets}
        enableSuperuserAccess: ${superuser}
        # The operator's budget protects the primary, and with no replica it would block every drain.
        enablePDB: ${settings.instances > 1}
        bootstrap: {initdb: {database: "${params.database}", owner: app}}
        storage: {size: "${storage}", storageClass: "${settings.?storageClass}"}
        resources: ${settings.resources}
        affinity: >-
          ${has(settings.nodeSelector) || has(settings.tolerations)
            ? {?"nodeSelector": settings.?nodeSelector, ?"tolerations": settings.?tolerations}
            : omit()}
  outputs:
    host: ${podName}-rw
    port: ${port}
    name: ${params.database}
    database: ${params.database}
    username: app
    password: ${secretRef(podName + "-app", "password")}
    connection_string: ${secretRef(podName + "-app", "uri")}
  status:
    phase: ${cluster.status.phase}
