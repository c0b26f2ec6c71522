- base: |
    apiVersion: score.dev/v1b1
    metadata: {name: web}
    containers: {main: {image: web}}
    resources: {db: {type: postgres, params: {extensions: [vector]}}}
    ---
    apiVersion: score-krm.dev/v1alpha1
    kind: Environment
    metadata: {name: e}
    spec:
      settings:
        postgres: {instances: 2, backup: {destination: "s3://a", retention: 30d, snapshotClass: disks}}
  changes:
  - {edit: [', backup: {destination: "s3://a", retention: 30d, snapshotClass: disks}', ""], danger: "is lost: its backups"}
  - {edit: ['destination: "s3://a", retention: 30d, ', ""], danger: its backups by continuous archiving}
  - {edit: [", snapshotClass: disks", ""], danger: its backups by volume snapshots}
  - {edit: ["s3://a", "s3://b"], danger: the backups go to another place}
  - {edit: [30d, 2w], danger: retention goes from 30d to 2w}
  - {edit: ["instances: 2", "instances: 2, restore: {name: again}"], danger: which is restored from a backup}
  - {edit: [30d, 2m]}
  - {edit: [" retention: 30d,", ""]}
  - {edit: ["retention: 30d", 'retention: 30d, schedule: "0 4 * * *"']}
  - {edit: ["[vector]", "[]"]}

- base: |
    apiVersion: score.dev/v1b1
    metadata: {name: web}
    containers: {main: {image: web}}
    resources: {db: {type: postgres}}
    ---
    apiVersion: score-krm.dev/v1alpha1
    kind: Environment
    metadata: {name: e}
    spec:
      addons: [postgres-server]
      bindings: [{match: {type: postgres}, blueprint: postgres-database}]
  changes:
  - {edit: ["{db:", "{data:"], danger: the database is removed}
  - {edit: [", blueprint: postgres-database", ", blueprint: postgres"], danger: the database is removed}
  - {edit: ["{type: postgres}}\n", "{type: postgres, params: {extensions: [vector]}}}\n"]}
