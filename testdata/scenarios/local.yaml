- name: the databases need no operator, and each pod may fill one empty Secret
  environment: {extends: local, defaults: {security: {podSecurity: restricted, isolate: true}}}
  workloads:
    web:
      main: {variables: {DB: "${resources.db.connection_string}", ADMIN: "${resources.all.username}"}}
      resources:
        db: {type: postgres}
        all: {type: postgres-instance}
        cache: {type: redis}
        sql: {type: mysql}
        docs: {type: mongodb}
  must:
  - size(Cluster) + size(ExternalSecret) + size(Password) == 0
  - size(StatefulSet) == 5 && size(Secret) == 5
  - Secret.all(name, !has(Secret[name].data) && !has(Secret[name].stringData))
  - 'Role.all(name, Role[name].rules == [{"apiGroups": [""], "resources": ["secrets"], "resourceNames": [name], "verbs": ["patch"]}])'
  - StatefulSet.all(name, StatefulSet[name].spec.template.spec.serviceAccountName == name + "-password")
  - StatefulSet.all(name, StatefulSet[name].spec.template.spec.containers[0].volumeMounts.map(m, m.name) == ["data"])
  - StatefulSet.all(name, name in NetworkPolicy)
  - env.web.DB == "postgresql://app:<web-db-password/password>@web-db:5432/app?sslmode=disable"
  - env.web.ADMIN == "postgres"
- name: the image of PostgreSQL follows its version and its extensions
  environment: {extends: local}
  workloads:
    web:
      resources:
        old: {type: postgres, params: {version: 15}}
        search: {type: postgres, params: {extensions: [vector]}}
  must:
  - StatefulSet["web-old"].spec.template.spec.containers[0].image.matches("/library/postgres:15\\.")
  - StatefulSet["web-search"].spec.template.spec.containers[0].image.matches("/pgvector:.*-pg17-")
- name: what PostgreSQL cannot be given
  environment: {extends: local}
  workloads:
    web:
      resources:
        aa: {type: postgres, params: {version: 99}} # here
        bb: {type: postgres, params: {database: template1}} # here
        cc: {type: postgres, params: {extensions: ['x"; DROP']}} # here
        dd: {type: postgres, params: {extensions: [vector, postgis]}} # here
  errors: [there is no image for PostgreSQL 99, keeps the database template1, extensions, postgis needs an image of your own]
- name: an image of your own may have any extension
  environment: {extends: local, settings: {local-postgres: {image: "registry.example.com/postgis:17-3.5"}}}
  workloads: {web: {resources: {db: {type: postgres, params: {version: 17, extensions: [postgis]}}}}}
  must:
  - StatefulSet["web-db"].spec.template.spec.containers[0].image == "registry.example.com/postgis:17-3.5"
  - StatefulSet["web-db"].spec.template.spec.containers[0].env.exists(e, e.name == "EXTENSIONS" && e.value == "postgis")
- name: a trigger reads the Secret that the user makes
  environment: {extends: local}
  workloads:
    worker:
      platform:
        scaling:
          maxReplicas: 5
          triggers: [{type: prometheus, metadata: {query: up}, secrets: {bearerToken: "${resources.keys.token}"}}]
      resources: {keys: {type: secret}}
  must:
  - size(ExternalSecret) == 0
  - 'TriggerAuthentication["worker-trigger-0"].spec.secretTargetRef == [{"parameter": "bearerToken", "name": "store.worker.keys", "key": "token"}]'
- name: each path of the store is a Secret of its own
  environment: {extends: local, values: {TOKEN: {secret: {key: shared/token}}}}
  workloads:
    web:
      main:
        variables:
          A: ${resources.keys.api-key}
          B: Bearer ${resources.keys.api-key} ${resources.dotted.api-key}
          C: ${resources.env.TOKEN}
          D: ${resources.coded.cert}
        files: {/key: {content: "${resources.keys.pem}"}}
      resources:
        env: {type: environment}
        keys: {type: secret}
        dotted: {type: secret, params: {path: web.keys}}
        coded: {type: secret, params: {decodingStrategy: Base64}}
  must:
  - size(ExternalSecret) + size(Secret) == 0
  - env.web.A == "<store.web.keys/api-key>"
  - env.web.B.matches("^Bearer <store.web.keys/api-key> <store-web-keys-[0-9a-f]{8}/api-key>$")
  - env.web.C == "<store.shared.token/whole-secret>"
  - env.web.D == "<store.web.coded/cert.decoded>"
  - Deployment.web.spec.template.spec.volumes[0].projected.sources[0].secret.name == "store.web.keys"
- name: nothing can put a secret into a file's text
  environment: {extends: local}
  workloads:
    web:
      main: {files: {/conf: {content: "key=${resources.keys.k}"}}} # here
      resources: {keys: {type: secret}}
  errors: [takes External Secrets]
- name: a child that names a store has External Secrets again
  environment: {extends: local, secretStore: {name: company}}
  workloads:
    web:
      main: {variables: {A: "${resources.keys.k}"}}
      resources: {keys: {type: secret}, cache: {type: redis}}
  must:
  - 'ExternalSecret["web-secrets"].spec.secretStoreRef == {"kind": "ClusterSecretStore", "name": "company"}'
  - '"web-cache-password" in ExternalSecret && size(Role) == 0'
- name: plain Secrets have no store to name
  environment: {secretStore: {kind: Secret, name: company}} # here
  workloads: {web: {}}
  errors: [has no name]
- name: a team's own local hides the built-in one
  environments: {local: {domain: mine.example}, dev: {extends: local}}
  config: {environment: dev}
  workloads: {web: {resources: {db: {type: postgres}}}}
  must: ['"web-db" in Cluster']
- name: a team's own local can extend the built-in one
  environments: {local: {extends: local}}
  workloads: {web: {resources: {db: {type: postgres}}}}
  must: ['"web-db" in StatefulSet']
- name: a generator can name it with no file
  config: {environment: local}
  workloads: {web: {resources: {db: {type: postgres}}}}
  must: ['"web-db" in StatefulSet']
- name: a team's blueprint makes its password as the built-in that it extends does
  environment: {extends: local}
  blueprints:
    redis:
      extends: redis
      resources: [{id: server, merge: {spec: {minReadySeconds: 7}}}]
    sessions: {extends: redis, provides: {resource: sessions}}
  workloads: {web: {resources: {cache: {type: redis}, logins: {type: sessions}}}}
  must:
  - size(ExternalSecret) == 0 && size(Secret) == 2 && size(StatefulSet) == 2
  - StatefulSet.all(name, StatefulSet[name].spec.minReadySeconds == 7)
  - StatefulSet.all(name, StatefulSet[name].spec.template.spec.initContainers.map(c, c.name) == ["password"])
- name: a backup cannot read its keys from a store that is not there
  environment:
    secretStore: {kind: Secret}
    settings: {postgres: {backup: {destination: "s3://backups", credentials: backups/s3}}} # here
  workloads: {web: {resources: {db: {type: postgres}}}}
  errors: [this environment has none]
