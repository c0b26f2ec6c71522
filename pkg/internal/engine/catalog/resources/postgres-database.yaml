apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: postgres-database}
spec:
  description: >-
    A database and a role of its own, on a server that the add-on postgres-server makes.
    External Secrets generates the password once. It needs CloudNativePG 1.30 or newer.
  provides: {resource: postgres}
  params:
    extensions: >-
      []string | default=[] uniqueItems=true pattern="^[A-Za-z0-9_-]{1,63}$"
      description="Extensions to create, such as vector. The server lists those that it allows."
    version: integer | description="The major version. It must be the server's."
    storage: string | format=size description="It changes nothing here, since the disk is the server's."
    database: string | description="It cannot be chosen here. Read the output name."
  settings:
    server: string | default=shared format=name maxLength=50 description="The server's name."
    external: >-
      boolean | default=false
      description="The server is a Cluster made elsewhere. It must admit the workloads, and keep the roles apart, itself."
    namespace: string | format=label description="An external server's namespace, if not the workload's."
    connectionLimit: integer | minimum=1 description="The most connections that the role may have at once."
  let:
    port: 5432
    servers: ${addons.filter(addon, has(addon.outputs.postgresServer)).map(addon, addon.outputs.postgresServer)}
    named: ${servers.filter(server, server.name == settings.server && !settings.external)}
    server: >-
      ${size(named) > 0 ? named[0] : {"cluster": settings.server, "isolated": false, ?"namespace": settings.?namespace}}
    serverNamespace: ${server.?namespace.orValue(resource.namespace)}
    elsewhere: ${serverNamespace != resource.namespace}
    # The name of both the database and the role. No resource's name has an underscore, so two cannot meet.
    fullName: '${elsewhere ? resource.name + "_" + resource.namespace : resource.name}'
    name: '${size(fullName) <= 63 ? fullName : "_" + safeName(fullName, 62)}'
    # Objects of many namespaces meet in the server's, so each says where it is from.
    qualified: '${elsewhere ? resource.namespace + "." + resource.name : resource.name}'
    # These objects cannot move to another Cluster, so after a restore they are new ones.
    onCluster: ${server.cluster}.${qualified}
    original: ${qualified}-login
    copy: ${resource.name}-login
    password: ${secretRef(copy, "password")}
    host: '${server.cluster}-rw${elsewhere ? "." + serverNamespace + ".svc" : ""}'
    reclaim: '${environment.keepData ? "retain" : "delete"}'
    refused: ${params.extensions.filter(extension, !(extension in server.?extensions.orValue([extension])))}
  checks:
  - when: ${!settings.external && size(named) == 0 && size(servers) > 0}
    at: settings.server
    error: no add-on makes the server ${settings.server}
    hint: 'there is ${servers.map(server, server.name).join(" and ")}; for a Cluster made elsewhere, set external: true'
  - when: ${!settings.external && size(servers) == 0}
    at: settings.server
    warning: nothing here makes the server ${settings.server}, or keeps its roles out of each other's databases
    hint: 'list postgres-server under addons; for a Cluster made elsewhere, set external: true'
  - when: ${size(named) > 1}
    at: settings.server
    error: ${size(named)} add-ons make a server named ${settings.server}
    hint: give each its own setting name
  - when: ${has(settings.namespace) && settings.namespace != serverNamespace}
    at: settings.namespace
    error: the server's namespace is a setting of its add-on
  - when: ${elsewhere && resource.namespace == ""}
    error: its server is in the namespace ${serverNamespace}, and the workload's is not known while rendering
    hint: set the option namespace, in the Environment's defaults or in the generator
  - when: ${environment.preview && !has(server.namespace)}
    error: a preview is in a namespace of its own, and the server's is not known
    hint: set the setting namespace of the server's add-on, or of the binding if the server is external
  - when: ${has(params.database) && params.database != name}
    at: params.database
    error: on a shared server the database is named ${name}, so that no workload can ask for another's
    hint: remove the param, and read the output name
  - when: ${has(params.version) && params.version != server.?version.orValue(params.version)}
    at: params.version
    error: it asks for PostgreSQL ${params.version}, but the server ${settings.server} runs ${server.version}
  - when: ${size(refused) > 0}
    at: params.extensions
    error: the server ${settings.server} does not allow the extension ${refused[0]}
    hint: its add-on's setting extensions has [${server.extensions.join(", ")}]
  - when: ${environment.externalSecrets != "external-secrets.io/v1"}
    error: >-
      a password that is generated only once needs External Secrets 0.19.1 or newer,
      and this environment has ${environment.externalSecrets == "" ? "none" : "v1beta1"}
    hint: bind the type to something made elsewhere, or upgrade and set secretStore.version to v1
  contributes:
    calls:
    - pods: {cnpg.io/cluster: "${server.cluster}"}
      namespace: '${elsewhere ? serverNamespace : omit()}'
      ports: [{port: "${port}"}]
      isolated: ${server.isolated}
    pin: '${has(server.namespace) ? "its database on the shared server is named after it and its namespace" : omit()}'
  resources:
  - id: generator
    template:
      apiVersion: generators.external-secrets.io/v1alpha1
      kind: Password
      metadata: {name: "${original}", namespace: "${serverNamespace}"}
      # Letters and digits alone are safe in a URL.
      spec: {length: 32, digits: 6, symbols: 0, noUpper: false, allowRepeat: true}
  # The operator reads the password in the server's namespace, so it is made there.
  - id: secret
    keep: true
    template:
      apiVersion: external-secrets.io/v1
      kind: ExternalSecret
      metadata: {name: "${original}", namespace: "${serverNamespace}"}
      spec:
        # It takes CreatedOnce, immutable and Orphan together to stop the password from being generated again.
        refreshPolicy: CreatedOnce
        target:
          name: ${original}
          immutable: true
          creationPolicy: Orphan
          deletionPolicy: Retain
          template:
            engineVersion: v2
            mergePolicy: Replace
            type: kubernetes.io/basic-auth
            metadata: {labels: {cnpg.io/reload: "true"}}
            data: {username: "${name}", password: "{{ .password }}"}
        dataFrom:
        - sourceRef:
            generatorRef: {apiVersion: generators.external-secrets.io/v1alpha1, kind: Password, name: "${original}"}
  - id: role
    keep: true
    template:
      apiVersion: postgresql.cnpg.io/v1
      kind: DatabaseRole
      metadata: {name: "${onCluster}", namespace: "${serverNamespace}"}
      spec:
        cluster: {name: "${server.cluster}"}
        name: ${name}
        login: true
        connectionLimit: ${settings.?connectionLimit}
        passwordSecret: {name: "${original}"}
        databaseRoleReclaimPolicy: ${reclaim}
  - id: database
    keep: true
    template:
      apiVersion: postgresql.cnpg.io/v1
      kind: Database
      metadata: {name: "${onCluster}", namespace: "${serverNamespace}"}
      spec:
        cluster: {name: "${server.cluster}"}
        name: ${name}
        owner: ${name}
        databaseReclaimPolicy: ${reclaim}
        extensions: '${omitEmpty(params.extensions.map(extension, {"name": extension, "ensure": "present"}))}'
  # Policies add up. The server's own denies everyone, so this one need not be kept.
  - id: policy
    includeWhen: ["${server.isolated}"]
    template:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: "${onCluster}", namespace: "${serverNamespace}"}
      spec:
        podSelector: '${selector({"cnpg.io/cluster": server.cluster})}'
        policyTypes: [Ingress]
        ingress:
        - ports: [{port: "${port}", protocol: TCP}]
          from:
          - podSelector: '${selector({"score.dev/workload": resource.consumers})}'
            namespaceSelector: '${elsewhere ? namespaceSelector(resource.namespace) : omit()}'
  # A pod only sees Secrets of its own namespace. The rest copies the password there, as an account that can read
  # this one Secret and no other.
  - id: reader
    includeWhen: ["${elsewhere}"]
    template:
      apiVersion: v1
      kind: ServiceAccount
      metadata: {name: "${copy}"}
      automountServiceAccountToken: false
  - id: readerRole
    includeWhen: ["${elsewhere}"]
    template:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: {name: "${original}", namespace: "${serverNamespace}"}
      rules: [{apiGroups: [""], resources: [secrets], resourceNames: ["${original}"], verbs: [get]}]
  - id: readerBinding
    includeWhen: ["${elsewhere}"]
    template:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: {name: "${original}", namespace: "${serverNamespace}"}
      roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "${original}"}
      subjects: [{kind: ServiceAccount, name: "${copy}", namespace: "${resource.namespace}"}]
  - id: store
    includeWhen: ["${elsewhere}"]
    template:
      apiVersion: external-secrets.io/v1
      kind: SecretStore
      metadata: {name: "${copy}"}
      spec:
        provider:
          kubernetes:
            remoteNamespace: ${serverNamespace}
            server: {url: kubernetes.default, caProvider: {type: ConfigMap, name: kube-root-ca.crt, key: ca.crt}}
            auth: {serviceAccount: {name: "${copy}"}}
  - id: copiedSecret
    includeWhen: ["${elsewhere}"]
    template:
      apiVersion: external-secrets.io/v1
      kind: ExternalSecret
      metadata: {name: "${copy}"}
      spec:
        refreshInterval: 1h
        secretStoreRef: {kind: SecretStore, name: "${copy}"}
        target: {name: "${copy}", creationPolicy: Owner, deletionPolicy: Retain}
        data:
        - secretKey: password
          remoteRef:
            key: ${original}
            property: password
            conversionStrategy: Default
            decodingStrategy: None
            metadataPolicy: None
  outputs:
    host: ${host}
    port: ${port}
    name: ${name}
    database: ${name}
    username: ${name}
    password: ${password}
    connection_string: postgresql://${name}:${password}@${host}:${port}/${name}
