apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: postgres-backup}
spec:
  description: Adds backups to a CloudNativePG Cluster, to an object store or to volume snapshots.
  extends: postgres-core
  types:
    PostgresBackup:
      destination: >-
        string | pattern="^(s3|gs|https)://[^\\s/@?]+(/[^\\s?]*)?$"
        description="A folder in S3, Google Cloud Storage or Azure Blob Storage, for continuous archiving."
      snapshotClass: string | format=id description="A VolumeSnapshotClass, for backups as volume snapshots."
      schedule: string | description="When a full backup is made, in cron's notation. The default is 0 2 * * *."
      retention: >-
        string | pattern="^[1-9][0-9]*[dwm]$"
        description="How far back a restore can go, in days, weeks or months, as in 30d. The default keeps everything."
      endpoint: string | format=url description="For an S3 that is not AWS's."
      region: string | minLength=1 description="The S3 bucket's region."
      credentials: string | minLength=1 description="The path of the destination's keys in the secret store."
      vaultRole: string | description="Under secretStore.vault, the role that reads that path. The default is postgres-backup."
      secret: string | format=id description="Or a Secret, made elsewhere, that has those keys."
      identity: >-
        map[string]string | keys=key description="Or annotations that give the server's ServiceAccount a cloud identity."
  settings:
    backup: PostgresBackup | description="Where backups go, and when."
  let:
    # A preview leaves no archive behind.
    pgBackup: '${environment.preview ? {} : settings.?backup.orValue({})}'
    pgArchives: ${has(pgBackup.destination)}
    pgSchedule: ${pgBackup.?schedule.orValue("0 2 * * *")}
    pgPlugin: barman-cloud.cloudnative-pg.io
    pgCloud: ${pgBackup.destination.split(":")[0]}
    # Each namespace has a folder, in which the plugin gives each server one of its own.
    pgSteps: ${pgBackup.destination.split("://")[1].split("/") + [resource.namespace]}
    pgFolder: ${pgCloud}://${pgSteps.filter(step, step != "").join("/")}
    pgSecret: ${pgBackup.?secret.orValue(podName + "-archive")}
    pgKeys: {s3: [access_key_id, secret_key], gs: [credentials], https: [connection_string]}
    pgLoginWithKeys:
      s3:
        s3Credentials:
          accessKeyId: {name: "${pgSecret}", key: access_key_id}
          secretAccessKey: {name: "${pgSecret}", key: secret_key}
      gs: {googleCredentials: {applicationCredentials: {name: "${pgSecret}", key: credentials}}}
      https: {azureCredentials: {connectionString: {name: "${pgSecret}", key: connection_string}}}
    pgLoginWithIdentity:
      s3: {s3Credentials: {inheritFromIAMRole: true}}
      gs: {googleCredentials: {gkeEnvironment: true}}
      https: {azureCredentials: {useDefaultAzureCredentials: true}}
    pgLogin: '${(has(pgBackup.credentials) || has(pgBackup.secret) ? pgLoginWithKeys : pgLoginWithIdentity)[pgCloud]}'
    pgOwnStores: '${pgArchives ? [{"name": podName, "folder": pgFolder, ?"retention": pgBackup.?retention}] : []}'
    pgStores: ${pgOwnStores}
    pgSchedules: >-
      ${(pgArchives ? [{"suffix": "-archive", "method": "plugin"}] : [])
        + (has(pgBackup.snapshotClass) ? [{"suffix": "-snapshot", "method": "volumeSnapshot"}] : [])}
    pgArchiveSettings: ${["retention", "endpoint", "region", "credentials", "secret", "identity"].filter(k, k in pgBackup)}
  checks:
  - when: ${size(pgBackup) > 0 && size(pgSchedules) == 0}
    at: settings.backup
    error: backup needs a destination or a snapshotClass
  - when: ${!pgArchives && size(pgArchiveSettings) > 0}
    at: settings.backup
    error: backup.${pgArchiveSettings[0]} has no effect without a destination
    hint: CloudNativePG never deletes a snapshot, and needs no login to make one
  - when: ${pgArchives && pgCloud != "s3" && (has(pgBackup.endpoint) || has(pgBackup.region))}
    at: settings.backup
    error: backup.endpoint and backup.region are only for a destination that starts with s3://
  - when: ${pgArchives && pgCloud == "https" && !pgBackup.destination.matches("^https://[^/]+\\.blob\\.[^/]+/[^/]")}
    at: settings.backup.destination
    error: ${pgBackup.destination} is no container of Azure Blob Storage
    hint: for an S3 that is not AWS's, write s3://BUCKET, and give its address as backup.endpoint
  - when: ${["credentials", "secret", "identity"].filter(way, way in pgBackup).size() > 1}
    at: settings.backup
    error: backup takes only one of credentials, secret and identity
  - when: ${has(pgBackup.credentials) && environment.externalSecrets == ""}
    at: settings.backup.credentials
    error: backup.credentials is a path in the secret store, and this environment has none
    hint: make a Secret with the keys, and name it in backup.secret
  - when: ${!pgSchedule.matches("^\\S+( +\\S+){4}$")}
    at: settings.backup.schedule
    error: '"${pgSchedule}" is not a schedule'
    hint: give the minute, hour, day, month and weekday, as in "0 2 * * *"
  - when: >-
      ${pgArchives && !cluster.spec.?plugins.orValue([]).exists(plugin, plugin.?name.orValue("") == pgPlugin)
        || has(pgBackup.snapshotClass) && !cluster.spec.?backup.?volumeSnapshot.hasValue()}
    at: settings.backup
    error: this blueprint replaces the Cluster with one that leaves out the backup
    hint: change the Cluster with merge, in place of a whole template
  resources:
  - id: cluster
    merge:
      spec:
        plugins: >-
          ${pgArchives
            ? [{"name": pgPlugin, "enabled": true, "isWALArchiver": true, "parameters": {"barmanObjectName": podName}}]
            : omit()}
        backup: '${pgBackup.?snapshotClass.optMap(name, {"volumeSnapshot": {"className": name}})}'
        serviceAccountTemplate: '${pgBackup.?identity.optMap(annotations, {"metadata": {"annotations": annotations}})}'
        # Azure gives an identity only to pods with this label.
        inheritedMetadata: >-
          ${"azure.workload.identity/client-id" in pgBackup.?identity.orValue({})
            ? {"labels": {"azure.workload.identity/use": "true"}}
            : omit()}
  # A server that is kept goes on archiving, or its disk would fill. So all that it needs for that is kept too.
  - id: pgObjectStores
    keep: true
    forEach: [{store: "${pgStores}"}]
    template:
      apiVersion: barmancloud.cnpg.io/v1
      kind: ObjectStore
      metadata: {name: "${store.name}"}
      spec:
        retentionPolicy: ${store.?retention}
        configuration:
          destinationPath: ${store.folder}
          endpointURL: ${pgBackup.?endpoint}
          s3Credentials: ${pgLogin.?s3Credentials}
          googleCredentials: ${pgLogin.?googleCredentials}
          azureCredentials: ${pgLogin.?azureCredentials}
          wal: {compression: gzip}
          data: {compression: gzip}
        instanceSidecarConfiguration: >-
          ${pgBackup.?region.optMap(region, {"env": [{"name": "AWS_DEFAULT_REGION", "value": region}]})}
  - id: pgScheduledBackups
    keep: true
    forEach: [{schedule: "${pgSchedules}"}]
    template:
      apiVersion: postgresql.cnpg.io/v1
      kind: ScheduledBackup
      # The operator adds 15 characters to name each Backup, and puts that name in a label.
      metadata: {name: "${safeName(podName + schedule.suffix, 48)}"}
      spec:
        cluster: {name: "${podName}"}
        # The operator's schedules start with the second.
        schedule: 0 ${pgSchedule}
        # An archive cannot be restored until it has a full backup.
        immediate: true
        backupOwnerReference: none
        method: ${schedule.method}
        pluginConfiguration: '${schedule.method == "plugin" ? {"name": pgPlugin} : omit()}'
  - id: pgVault
    keep: true
    includeWhen: ["${has(pgBackup.credentials) && has(secretStore.vault)}"]
    template:
      apiVersion: ${environment.externalSecrets}
      kind: SecretStore
      metadata: {name: "${pgSecret}"}
      spec:
        provider:
          vault:
            server: ${secretStore.vault.server}
            path: ${secretStore.vault.mount}
            version: v2
            auth:
              kubernetes:
                mountPath: ${secretStore.vault.authPath}
                role: ${pgBackup.?vaultRole.orValue("postgres-backup")}
                serviceAccountRef: {name: "${podName}", audiences: "${omitEmpty(secretStore.vault.?audiences.orValue([]))}"}
  - id: pgCredentials
    keep: true
    includeWhen: ["${has(pgBackup.credentials)}"]
    template:
      apiVersion: ${environment.externalSecrets}
      kind: ExternalSecret
      metadata:
        name: ${pgSecret}
        annotations: >-
          ${secretStore.kind == "SecretStore" ? {"score-krm.dev/external": "SecretStore/" + secretStore.name} : omit()}
      spec:
        refreshInterval: ${secretStore.refreshInterval}
        secretStoreRef: >-
          ${has(secretStore.vault)
            ? {"kind": "SecretStore", "name": pgSecret}
            : {"kind": secretStore.kind, "name": secretStore.name}}
        target: {name: "${pgSecret}", creationPolicy: Owner, deletionPolicy: Retain}
        # The server's defaults are spelt out, so that Argo CD sees no drift.
        data: >-
          ${pgKeys[pgCloud].map(key, {"secretKey": key, "remoteRef": {
            "key": pgBackup.credentials, "property": key,
            "conversionStrategy": "Default", "decodingStrategy": "None", "metadataPolicy": "None"
          }})}
