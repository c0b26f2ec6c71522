apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: postgres-restore}
spec:
  description: Lets a CloudNativePG Cluster start from a backup, as a new server beside the old one.
  extends: postgres-backup
  types:
    PostgresRestore:
      name: string | required=true format=label maxLength=20 description="Is added to the name of the new server."
      time: >-
        string | pattern="^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9:]{8}(\\.[0-9]{1,6})?(Z|[+-][0-9]{2}:[0-9]{2})$"
        description="The moment to go back to, as in 2026-03-01T09:30:00Z. The default is the end of the archive."
      from: string | format=label description="The server whose backup is read. The default is the first one."
      folder: >-
        string | pattern="^(s3|gs|https)://[^\\s/@?]+(/[^\\s?]*)?$"
        description="Where that archive is, if not in this namespace's folder of backup.destination."
      snapshot: string | format=id description="A VolumeSnapshot to start from. It needs from."
  settings:
    restore: PostgresRestore | description="Moves to a new server, made from a backup. Leave it in place afterwards."
  let:
    # A preview starts empty.
    pgRestore: '${environment.preview ? {} : settings.?restore.orValue({})}'
    pgRestores: ${has(pgRestore.name)}
    pgFirstName: ${safeName(resource.name, 50)}
    # The operator adds 19 characters to name the Job that restores a snapshot.
    pgRestoredName: ${safeName(resource.name + "-" + pgRestore.name, 44)}
    podName: '${pgRestores ? pgRestoredName : pgFirstName}'
    pgSourceFolder: '${has(pgRestore.folder) ? pgRestore.folder : pgFolder}'
    pgSourceServer: ${pgRestore.?from.orValue(pgFirstName)}
    # A snapshot is whole by itself. The archive takes it on to a later time.
    pgReadsArchive: ${pgRestores && (!has(pgRestore.snapshot) || has(pgRestore.time))}
    # The store that a restore reads has no retention, so nothing is ever deleted there.
    pgStores: '${pgOwnStores + (pgReadsArchive ? [{"name": podName + "-source", "folder": pgSourceFolder}] : [])}'
    pgRecovery:
      database: ${params.database}
      owner: app
      source: '${pgReadsArchive ? "source" : omit()}'
      recoveryTarget: '${pgRestore.?time.optMap(time, {"targetTime": time})}'
      volumeSnapshots: >-
        ${pgRestore.?snapshot.optMap(name, {
          "storage": {"apiGroup": "snapshot.storage.k8s.io", "kind": "VolumeSnapshot", "name": name}
        })}
    pgSource:
      name: source
      plugin: {name: "${pgPlugin}", parameters: {barmanObjectName: "${podName}-source", serverName: "${pgSourceServer}"}}
  checks:
  - when: ${pgReadsArchive && !pgArchives}
    at: settings.restore
    error: this restore reads an archive, and there is no backup.destination
    hint: a snapshot can be restored without one, but not to a time
  - when: ${pgRestores && !pgReadsArchive && has(pgRestore.folder)}
    at: settings.restore
    error: restore.folder names an archive, which a snapshot only needs for a time
  # Without this, every database that the binding matches would start from the one snapshot.
  - when: ${has(pgRestore.snapshot) && !has(pgRestore.from)}
    at: settings.restore
    error: a restore from a snapshot must say whose snapshot it is
    hint: give that server's name, such as ${pgFirstName}, as restore.from
  - when: ${pgReadsArchive && !pgSourceFolder.startsWith(pgCloud + ":")}
    at: settings.restore.folder
    error: restore.folder is read with the login of backup.destination, so it must be in the same cloud
  - when: ${pgRestores && podName in [pgSourceServer, pgFirstName] && !(has(pgRestore.folder) && podName == pgRestoredName)}
    at: settings.restore
    error: a restore must make a new server, and ${podName} is the one that it reads
    hint: give restore another name
  # A binding may match more resources than was meant, and each would get the data of that one server.
  # Only the start of a long name is compared, since its end is cut off.
  - when: >-
      ${has(pgRestore.from) && !has(pgRestore.folder) && pgRestore.from != pgFirstName
        && !pgRestore.from.startsWith(size(pgFirstName) > 30 ? pgFirstName.substring(0, 30) : pgFirstName + "-")}
    at: settings.restore.from
    error: this would give ${pgFirstName} the data of another server, ${pgRestore.from}
    hint: set restore in a binding that matches one resource; to copy another server on purpose, give restore.folder too
  # The next two can only hold in a blueprint that extends this one.
  - when: ${pgRestores && !podName.contains(pgRestoredName)}
    at: settings.restore
    error: this blueprint replaces podName, so the restore would not make a new server
    hint: replace the lets pgFirstName and pgRestoredName instead
  - when: ${pgRestores && !has(cluster.spec.?bootstrap.orValue({}).recovery)}
    at: settings.restore
    error: this blueprint replaces the Cluster with one that leaves out the restore
    hint: change the Cluster with merge, in place of a whole template
  - when: ${pgRestores && !environment.keepData}
    at: settings.restore
    note: keepData is false, so the server from before the restore is pruned
  resources:
  # The old server is kept, and so is its policy. The new one needs a policy of its own.
  - id: policy
    merge: {metadata: {name: '${pgRestores ? podName : omit()}'}}
  - id: cluster
    merge:
      spec:
        bootstrap: '${pgRestores ? {"initdb": null, "recovery": pgRecovery} : omit()}'
        externalClusters: '${pgReadsArchive ? [pgSource] : omit()}'
