apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: kafka-topic}
spec:
  description: A topic that is never pruned, in a Kafka cluster that Strimzi runs.
  provides: {resource: kafka-topic}
  params:
    name: string | pattern="^[A-Za-z0-9._-]{1,249}$" description="The topic's name. The default is the resource's."
    partitions: integer | default=3 minimum=1 description="It can grow, but never shrink."
  settings:
    cluster: string | default=kafka format=label description="The name of the Kafka object."
    namespace: string | format=label description="Its namespace, where topics must be too, if not the workload's."
    port: integer | default=9092 minimum=1 maximum=65535 description="The listener's port."
    replicas: integer | minimum=1 description="The default is the cluster's."
  let:
    # Topics of many namespaces meet in the cluster's, so each says where it is from.
    objectName: >-
      ${has(settings.namespace) && resource.namespace != "" ? resource.namespace + "." + resource.name : resource.name}
    # On the original's topic, a preview would take its messages.
    previewPrefix: '${environment.preview && has(settings.namespace) ? resource.namespace + "." : ""}'
    name: '${has(params.name) ? previewPrefix + params.name : objectName}'
    host: '${settings.cluster}-kafka-bootstrap${has(settings.namespace) ? "." + settings.namespace + ".svc" : ""}'
  checks:
  - when: ${environment.preview && !has(settings.namespace)}
    warning: a preview is in a namespace of its own, so it needs a Kafka named ${settings.cluster} there
    hint: to use the original's, set settings.kafka-topic.namespace
  contributes:
    calls:
    - pods: {strimzi.io/cluster: "${settings.cluster}"}
      namespace: ${settings.?namespace}
      ports: [{port: "${settings.port}"}]
  resources:
  - id: topic
    keep: true
    template:
      apiVersion: kafka.strimzi.io/v1
      kind: KafkaTopic
      metadata:
        name: ${objectName}
        namespace: ${settings.?namespace}
        labels: {strimzi.io/cluster: "${settings.cluster}"}
      spec:
        topicName: ${name}
        partitions: ${params.partitions}
        replicas: ${settings.?replicas}
  outputs:
    host: ${host}
    port: ${settings.port}
    name: ${name}
    num_partitions: ${params.partitions}
    connection_string: ${host}:${settings.port}
