- name: two workloads get a database and a role each, on one server
  environment:
    defaults: {namespace: shop}
    addons: [postgres-server]
    bindings: [{match: {type: postgres}, blueprint: postgres-database}]
  config: {scope: all}
  workloads:
    orders:
      main: {variables: {HOST: "${resources.db.host}", USER: "${resources.db.username}"}}
      resources: {db: {type: postgres}}
    billing: {resources: {db: {type: postgres, params: {extensions: [vector]}}}}
    web: {}
  must:
  - Cluster.map(name, name) == ["shared"]
  - Cluster.shared.spec.postgresql.pg_hba == ["host sameuser all all scram-sha-256", "host all all all reject"]
  - Database["shared.orders-db"].spec.name == "orders-db" && Database["shared.orders-db"].spec.owner == "orders-db"
  - DatabaseRole["shared.orders-db"].spec.passwordSecret.name == "orders-db-login"
  - ExternalSecret["orders-db-login"].spec.refreshPolicy == "CreatedOnce"
  - 'Database["shared.billing-db"].spec.extensions == [{"name": "vector", "ensure": "present"}]'
  - Deployment.orders.spec.template.spec.containers[0].env.map(e, e.value) == ["shared-rw", "orders-db"]
  - >-
    ["orders", "billing"].all(name, NetworkPolicy["shared." + name + "-db"].spec.ingress[0].from
      == [{"podSelector": {"matchExpressions": [{"key": "score.dev/workload", "operator": "In", "values": [name]}]}}])
  - '!json.marshal(NetworkPolicy.shared.spec.ingress).contains("score.dev/workload")'
- name: from another namespace, the workload can read its own password and no other
  environment:
    defaults: {namespace: "${workload.name}", security: {egress: []}}
    addons: [postgres-server]
    settings: {postgres-server: {namespace: data}}
    bindings: [{match: {type: postgres}, blueprint: postgres-database}]
  workloads:
    shop:
      main: {variables: {HOST: "${resources.db.host}", NAME: "${resources.db.name}"}}
      resources: {db: {type: postgres}}
  must:
  - '!names.exists(name, name.startsWith("Cluster"))'
  - Deployment.shop.spec.template.spec.containers[0].env.map(e, e.value) == ["shared-rw.data.svc", "shop-db_shop"]
  - Database["shared.shop.shop-db"].metadata.namespace == "data"
  - >-
    Role["shop.shop-db-login"].rules
      == [{"apiGroups": [""], "resources": ["secrets"], "resourceNames": ["shop.shop-db-login"], "verbs": ["get"]}]
  - ExternalSecret["shop-db-login"].metadata.namespace == "shop"
  - >-
    cel.bind(from, NetworkPolicy["shared.shop.shop-db"].spec.ingress[0].from,
      size(from) == 1 && has(from[0].podSelector) && json.marshal(from[0].namespaceSelector).contains('"shop"'))
- name: a restored server has its backups beside it, and the databases follow it
  environment:
    defaults: {namespace: shop}
    addons: [postgres-server]
    settings:
      postgres-server:
        namespace: data
        backup: {destination: "s3://backups", credentials: backups/s3}
        restore: {name: march}
    bindings: [{match: {type: postgres}, blueprint: postgres-database}]
  config: {scope: all}
  workloads: {api: {resources: {db: {type: postgres}}}}
  must:
  - >-
    [Cluster["shared-march"], ObjectStore["shared-march"], ScheduledBackup["shared-march-archive"],
      ExternalSecret["shared-march-archive"], NetworkPolicy["shared-march"]].all(o, o.metadata.namespace == "data")
  - ObjectStore["shared-march-source"].spec.configuration.destinationPath == "s3://backups/data"
  - Database["shared-march.shop.api-db"].spec.cluster.name == "shared-march"
  - Database["shared-march.shop.api-db"].spec.name == "api-db_shop"
- name: a preview gets a database of its own on the server, and it goes with the preview
  environment:
    defaults: {namespace: shop}
    addons: [postgres-server]
    settings: {postgres-server: {namespace: shop}}
    bindings: [{match: {type: postgres}, blueprint: postgres-database}]
  config: {preview: true, namespace: pr-1}
  workloads: {api: {resources: {db: {type: postgres}}}}
  must:
  - Database["shared.pr-1.api-db"].spec.name == "api-db_pr-1"
  - Database["shared.pr-1.api-db"].spec.databaseReclaimPolicy == "delete"
- name: a server that is made elsewhere
  environment:
    bindings: [{match: {type: postgres}, blueprint: postgres-database, settings: {server: main, external: true}}]
  workloads: {api: {resources: {db: {type: postgres}}}}
  must: ['Database["main.api-db"].spec.cluster.name == "main"', '!names.exists(name, name.startsWith("NetworkPolicy"))']
- name: a server that no add-on makes
  environment:
    addons: [postgres-server]
    bindings:
    - {match: {type: postgres}, blueprint: postgres-database, settings: {server: shard}} # here
  workloads: {api: {resources: {db: {type: postgres}}}}
  errors: [no add-on makes the server shard]
- name: a workload cannot choose another's database, or an extension that the server does not allow
  environment:
    addons: [postgres-server]
    bindings: [{match: {type: postgres}, blueprint: postgres-database}]
  workloads:
    api:
      resources:
        db: {type: postgres, params: {database: billing-db}} # here
        other: {type: postgres, params: {extensions: [dblink]}} # here
  errors: [on a shared server the database is named api-db, does not allow the extension dblink]
- name: a server of its own takes extensions too
  workloads: {api: {resources: {db: {type: postgres, params: {database: search, extensions: [vector]}}}}}
  must:
  - Database["api-db"].spec.name == "search" && Database["api-db"].spec.extensions[0].name == "vector"
  - Database["api-db"].spec.databaseReclaimPolicy == "retain"
- name: the application could not own the database postgres
  workloads:
    api:
      resources:
        db: {type: postgres, params: {database: postgres}} # here
  errors: [PostgreSQL keeps the database postgres for itself]
- name: in ambient mode, the server's tunnel port is opened in the server's namespace
  environment:
    defaults: {namespace: shop}
    addons: [postgres-server, istio]
    settings: {postgres-server: {namespace: data}, istio: {ambient: true}}
    bindings: [{match: {type: postgres}, blueprint: postgres-database}]
  workloads: {api: {resources: {db: {type: postgres}, reports: {type: postgres}}}}
  must:
  - NetworkPolicy["shared-allow-ambient-from-api.shop"].metadata.namespace == "data"
  - >-
    cel.bind(rule, NetworkPolicy["shared-allow-ambient-from-api.shop"].spec.ingress[0],
      rule.ports[0].port == 15008 && size(rule.from) == 1 && json.marshal(rule.from[0].podSelector).contains('"api"')
      && json.marshal(rule.from[0].namespaceSelector).contains('"shop"'))
- name: a preview admits KEDA to the server with a policy of its own
  config: {preview: true, namespace: pr-1}
  environment:
    defaults: {namespace: shop}
    addons: [postgres-server]
    settings: {postgres-server: {namespace: data}}
    bindings: [{match: {type: postgres}, blueprint: postgres-database}]
  workloads:
    api:
      platform: {scaling: {maxReplicas: 3, triggers: [{type: postgresql, metadata: {host: "${resources.db.host}"}}]}}
      resources: {db: {type: postgres}}
  must: ['NetworkPolicy["shared-allow-keda-for-api.pr-1"].metadata.namespace == "data"']
