- name: a server archives to its namespace's folder, on a schedule, with keys from the store
  environment:
    defaults: {namespace: shop}
    settings:
      postgres: {backup: {destination: "s3://backups/prod/", schedule: "30 3 * * *", retention: 30d, credentials: backups/s3}}
  workloads: {api: {resources: {db: {type: postgres}}}}
  must:
  - >-
    Cluster["api-db"].spec.plugins == [{"name": "barman-cloud.cloudnative-pg.io", "enabled": true, "isWALArchiver": true,
      "parameters": {"barmanObjectName": "api-db"}}]
  - ObjectStore["api-db"].spec.configuration.destinationPath == "s3://backups/prod/shop"
  - ObjectStore["api-db"].spec.retentionPolicy == "30d"
  - ScheduledBackup["api-db-archive"].spec.schedule == "0 30 3 * * *" && ScheduledBackup["api-db-archive"].spec.immediate
  - >-
    cel.bind(key, ObjectStore["api-db"].spec.configuration.s3Credentials.secretAccessKey,
      ExternalSecret[key.name].spec.data.exists(d, d.secretKey == key.key && d.remoteRef.key == "backups/s3"))
  # A server that outlives its workload goes on archiving.
  - >-
    [ObjectStore["api-db"], ScheduledBackup["api-db-archive"], ExternalSecret["api-db-archive"]].all(object,
      object.metadata.annotations["argocd.argoproj.io/sync-options"].contains("Prune=false"))
- name: under Vault, the server reads the keys with a role of its own
  environment:
    secretStore: {vault: {server: "https://vault.example.com"}}
    settings: {postgres: {backup: {destination: "gs://backups", credentials: backups/gcs}}}
  workloads: {api: {resources: {db: {type: postgres}}}}
  must:
  - ExternalSecret["api-db-archive"].spec.secretStoreRef.name == "api-db-archive"
  - SecretStore["api-db-archive"].spec.provider.vault.auth.kubernetes.role == "postgres-backup"
  - SecretStore["api-db-archive"].spec.provider.vault.auth.kubernetes.serviceAccountRef.name == "api-db"
- name: a cloud identity needs no secret
  environment:
    settings:
      postgres:
        backup: {destination: "s3://backups", identity: {eks.amazonaws.com/role-arn: "arn:aws:iam::1:role/${workload.name}"}}
  workloads: {api: {resources: {db: {type: postgres}}}}
  must:
  - 'ObjectStore["api-db"].spec.configuration.s3Credentials == {"inheritFromIAMRole": true}'
  - Cluster["api-db"].spec.serviceAccountTemplate.metadata.annotations["eks.amazonaws.com/role-arn"].endsWith("role/api")
  - '!names.exists(name, name.startsWith("ExternalSecret"))'
- name: Azure's identity also labels the pods
  environment:
    settings:
      postgres: {backup: {destination: "https://a.blob.core.windows.net/b", identity: {azure.workload.identity/client-id: c}}}
  workloads: {api: {resources: {db: {type: postgres-instance}, own: {type: postgres}}}}
  must:
  - Cluster["api-own"].spec.inheritedMetadata.labels["azure.workload.identity/use"] == "true"
- name: snapshots need no plugin
  environment: {settings: {postgres: {backup: {snapshotClass: disks, schedule: "30 4 * * 0"}}}}
  workloads: {api: {resources: {db: {type: postgres}}}}
  must:
  - Cluster["api-db"].spec.backup.volumeSnapshot.className == "disks" && !has(Cluster["api-db"].spec.plugins)
  - ScheduledBackup["api-db-snapshot"].spec.method == "volumeSnapshot"
  - ScheduledBackup["api-db-snapshot"].spec.schedule == "0 30 4 * * 0"
- name: a restore makes a new server with an archive of its own, and only reads the old archive
  environment:
    defaults: {namespace: shop, security: {isolate: true}}
    settings: {postgres: {backup: {destination: "s3://backups", retention: 7d}}}
    bindings:
    - {match: {type: postgres, workload: api}, settings: {restore: {name: march, time: "2026-03-01T09:30:00Z"}}}
  workloads:
    api:
      main: {variables: {HOST: "${resources.db.host}", PASSWORD: "${resources.db.password}"}}
      resources: {db: {type: postgres, params: {database: orders}}}
    web: {resources: {db: {type: postgres}}}
  must:
  - '!("api-db" in Cluster) && !("api-db" in ObjectStore) && !("api-db" in NetworkPolicy)'
  - >-
    Cluster["api-db-march"].spec.bootstrap == {"recovery": {"database": "orders", "owner": "app", "source": "source",
      "recoveryTarget": {"targetTime": "2026-03-01T09:30:00Z"}}}
  - >-
    Cluster["api-db-march"].spec.externalClusters[0].plugin.parameters
      == {"barmanObjectName": "api-db-march-source", "serverName": "api-db"}
  - 'Cluster["api-db-march"].spec.plugins[0].parameters == {"barmanObjectName": "api-db-march"}'
  - ObjectStore["api-db-march-source"].spec.configuration.destinationPath == "s3://backups/shop"
  - '!has(ObjectStore["api-db-march-source"].spec.retentionPolicy)'
  - NetworkPolicy["api-db-march"].spec.podSelector.matchExpressions[0].values == ["api-db-march"]
  - Deployment.api.spec.template.spec.containers[0].env.exists(e, e.?value.orValue("") == "api-db-march-rw")
  - has(Cluster["web-db"].spec.bootstrap.initdb)
- name: a snapshot is restored without an archive
  environment: {settings: {postgres: {backup: {snapshotClass: disks}, restore: {name: again, snapshot: nightly, from: api-db}}}}
  workloads: {api: {resources: {db: {type: postgres}}}}
  must:
  - Cluster["api-db-again"].spec.bootstrap.recovery.volumeSnapshots.storage.name == "nightly"
  - '!has(Cluster["api-db-again"].spec.externalClusters)'
- name: a preview starts empty, and archives nothing
  environment:
    defaults: {namespace: shop}
    settings: {postgres: {backup: {destination: "s3://backups"}, restore: {name: again}}}
  config: {preview: true, namespace: pr-1}
  workloads: {api: {resources: {db: {type: postgres}}}}
  must:
  - has(Cluster["api-db"].spec.bootstrap.initdb) && !has(Cluster["api-db"].spec.plugins)
  - '!names.exists(name, name.startsWith("ObjectStore") || name.startsWith("ScheduledBackup"))'
- name: a backup that goes nowhere
  environment:
    settings:
      postgres:
        backup: {schedule: "0 2 * * *"} # here
  workloads: {api: {resources: {db: {type: postgres}}}}
  errors: [backup needs a destination or a snapshotClass]
- name: a retention that snapshots would not keep to
  environment:
    settings:
      postgres:
        backup: {snapshotClass: disks, retention: 7d} # here
  workloads: {api: {resources: {db: {type: postgres}}}}
  errors: [backup.retention has no effect without a destination]
- name: a schedule with seconds would run at another hour than it seems to say
  environment:
    settings:
      postgres:
        backup: {snapshotClass: disks, schedule: "0 0 2 * * *"} # here
  workloads: {api: {resources: {db: {type: postgres}}}}
  errors: [is not a schedule]
- name: a password in the destination
  environment:
    settings:
      postgres:
        backup: {destination: "s3://key:hunter2@backups"} # here
  workloads: {api: {resources: {db: {type: postgres}}}}
  errors: [destination]
- name: a restore with no archive to read
  environment:
    settings:
      postgres:
        restore: {name: again} # here
  workloads: {api: {resources: {db: {type: postgres}}}}
  errors: [there is no backup.destination]
- name: a restore onto the server that it reads
  environment:
    settings:
      postgres:
        backup: {destination: "s3://backups"}
        restore: {name: again, from: api-db-again} # here
  workloads: {api: {resources: {db: {type: postgres}}}}
  errors: [a restore must make a new server]
- name: a blueprint that replaces the Cluster cannot drop the backup in silence
  blueprints:
    postgres:
      extends: postgres
      resources:
      - id: cluster
        template: {apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: {name: "${podName}"}, spec: {storage: {size: 1Gi}}}
  environment:
    settings:
      postgres:
        backup: {destination: "s3://backups"} # here
  workloads: {api: {resources: {db: {type: postgres}}}}
  errors: [leaves out the backup]
- name: a Cluster that has only other plugins has no backup either
  blueprints:
    postgres:
      extends: postgres
      resources:
      - id: cluster
        template:
          apiVersion: postgresql.cnpg.io/v1
          kind: Cluster
          metadata: {name: "${podName}"}
          spec: {storage: {size: 1Gi}, plugins: [{name: audit.example.com}]}
  environment:
    settings:
      postgres:
        backup: {destination: "s3://backups"} # here
  workloads: {api: {resources: {db: {type: postgres}}}}
  errors: [leaves out the backup]
- name: a blueprint's own setting backup keeps its sense
  blueprints:
    postgres:
      extends: postgres
      settings: {backup: boolean | default=false}
      resources:
      - id: nightly
        includeWhen: ["${settings.backup}"]
        template:
          apiVersion: postgresql.cnpg.io/v1
          kind: ScheduledBackup
          metadata: {name: nightly}
          spec: {schedule: 0 0 2 * * *, cluster: {name: "${podName}"}}
  environment: {settings: {postgres: {backup: true}}}
  workloads: {api: {resources: {db: {type: postgres}}}}
  must: ['ScheduledBackup.map(name, name) == ["nightly"]']
- name: the whole blueprint makes the same Cluster as its core, which serves a plain use
  environment: {defaults: {security: {isolate: true}}}
  workloads: {api: {resources: {core: {type: postgres}, whole: {type: postgres, params: {extensions: []}}}}}
  must:
  - Cluster["api-core"].spec == Cluster["api-whole"].spec
  - json.marshal(NetworkPolicy["api-core"].spec) == json.marshal(NetworkPolicy["api-whole"].spec).replace("whole", "core")
  - names.filter(name, name.contains("core")).size() == names.filter(name, name.contains("whole")).size()
- name: a restore that matches a second database does not give it the first one's data
  environment:
    settings: {postgres: {backup: {destination: "s3://backups"}}}
    bindings:
    - match: {type: postgres, workload: api}
      settings:
        restore: {name: april, from: api-db-march} # here
  workloads: {api: {resources: {db: {type: postgres}, audit: {type: postgres}}}}
  errors: [this would give api-audit the data of another server]
- name: a snapshot is restored into its own server alone
  environment:
    settings: {postgres: {restore: {name: again, snapshot: nightly, from: api-db}}} # here
  workloads: {api: {resources: {db: {type: postgres}}}, web: {resources: {db: {type: postgres}}}}
  errors: [this would give web-db the data of another server]
- name: a snapshot must say whose it is
  environment:
    settings: {postgres: {restore: {name: again, snapshot: nightly}}} # here
  workloads: {api: {resources: {db: {type: postgres}}}}
  errors: [must say whose snapshot it is]
- name: a backup that reaches no database says so
  environment:
    settings: {postgres: {backup: {destination: "s3://backups"}}} # here
  workloads: {api: {resources: {db: {type: postgres-instance}}}}
  warnings: ["note: settings.postgres.backup does not reach the resource \"db\" of workload \"api\", which postgres-instance serves"]
