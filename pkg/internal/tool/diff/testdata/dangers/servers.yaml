- base: |
    apiVersion: score.dev/v1b1
    metadata: {name: web}
    containers: {main: {image: web}}
    resources: {db: {type: postgres}, queue: {type: amqp}, events: {type: kafka-topic}, sql: {type: mysql}}
    ---
    apiVersion: score-krm.dev/v1alpha1
    kind: Environment
    metadata: {name: e}
    spec:
      settings:
        postgres: {storageClass: a, instances: 3}
        amqp: {replicas: 3, storageClass: fast}
        kafka-topic: {cluster: kafka, replicas: 2}
        mysql: {image: "mysql:8.4.1"}
  changes:
  - {edit: ["storageClass: a", "storageClass: b"], danger: spec.storage.storageClass only counts when the database is made}
  - {edit: ["storageClass: fast", "storageClass: slow"], danger: spec.persistence.storageClassName only counts}
  - {edit: ["replicas: 3", "replicas: 1"], danger: it goes from 3 nodes to 1}
  - {edit: ["replicas: 2", "replicas: 1"], danger: spec.replicas only counts when the topic is made}
  - {edit: ["cluster: kafka", "cluster: other"], danger: the topic moves to another cluster}
  - {edit: ["mysql:8.4.1", "mariadb:8.4.1"], danger: mariadb takes over the disk of mysql}
  - {edit: ["mysql:8.4.1", "acme/sql:9.0"], danger: major version changes from 8 to 9}
  - {edit: ["type: postgres}", "type: postgres-instance}"], danger: may now log in as the superuser}
  - {edit: ["replicas: 3", "replicas: 5"]}
  - {edit: ["instances: 3", "instances: 2"]}
  - {edit: ["mysql:8.4.1", "mysql:8.4.1@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"]}
  - {edit: ["mysql:8.4.1", "mysql@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"]}
  - {edit: ["mysql:8.4.1", "mirror.example.com/library-mysql:8.4.2"]}

- base: |
    apiVersion: score.dev/v1b1
    metadata: {name: web, platform: {profile: statefulset}}
    containers: {main: {image: "postgres:16.4", variables: {POSTGRES_DB: one}}}
    resources: {disk: {type: volume, params: {mountPath: /d}}}
  changes:
  - {edit: ["16.4", "17.0"], danger: major version changes from 16 to 17}
  - {edit: [":16.4", ""], danger: major version changes from 16 to latest}
  - {edit: ["postgres:16.4", "timescale/timescaledb:2.17.2-pg17"], danger: major version changes from 16 to 17}
  - {edit: ["postgres:16.4", "mysql:8"], danger: mysql takes over the disk of postgres}
  - {edit: ["DB: one", "DB: two"], danger: only read when it is made}
  - {edit: ["16.4", "16.2"]}
  - {edit: ["postgres:16.4", "pgvector/pgvector:pg16"]}
  - {edit: ["main:", "server:"]}

- base: |
    apiVersion: score.dev/v1b1
    metadata: {name: web}
    containers: {main: {image: "mongo:7"}}
    resources: {disk: {type: volume, params: {mountPath: /d}}}
  changes:
  - {edit: ["mongo:7", "mongo:8"], danger: major version changes from 7 to 8}

# Neither is a database: one is an application, and the other has no disk.
- base: |
    apiVersion: score.dev/v1b1
    metadata: {name: web, platform: {profile: statefulset}}
    containers:
      server: {image: "acme/app:1.9", volumes: {/d: {source: "${resources.disk}"}}}
      cache: {image: "redis:7"}
    resources: {disk: {type: volume}}
  changes:
  - {edit: ["app:1.9", "app:2.0"]}
  - {edit: ["app:1.9", "other:7be01d4"]}
  - {edit: ["redis:7", "redis:8"]}

- base: |
    apiVersion: postgresql.cnpg.io/v1
    kind: Cluster
    metadata: {name: db}
    spec: {storage: {size: 1Gi}, walStorage: {size: 2Gi}, backup: {barmanObjectStore: {}}}
    ---
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: app}
    spec: {volumeClaimTemplates: [{}], persistentVolumeClaimRetentionPolicy: {whenScaled: Retain}}
  changes:
  - {edit: [2Gi, 1Gi], danger: the database shrinks}
  - {edit: ["walStorage: {size: 2Gi},", ""], danger: spec.walStorage cannot change}
  - {edit: [", backup: {barmanObjectStore: {}}", ""], danger: "a safeguard is lost: its backups"}
  - {edit: ["whenScaled: Retain", "whenScaled: Delete"], danger: its volumes when it is scaled down}
  - {edit: [2Gi, 3Gi]}
