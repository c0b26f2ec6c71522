# A resource type of the platform team's own.
apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: queue}
spec:
  description: A queue, as a topic in the company's Kafka, with a second topic for what fails.
  provides: {resource: queue}
  params:
    retentionDays: integer | default=7 minimum=1 description="How long messages are kept."
    deadLetters: boolean | default=true description="Whether failed messages get a topic."
  settings:
    cluster: string | default=events description="The Kafka cluster."
    longestRetention: integer | default=30 description="The most that retentionDays may be."
  checks:
  - when: ${params.retentionDays > settings.longestRetention}
    at: params.retentionDays
    error: ${environment.name} keeps messages for at most ${settings.longestRetention} days
  resources:
  - id: topic
    keep: true
    template:
      apiVersion: kafka.strimzi.io/v1
      kind: KafkaTopic
      metadata:
        name: ${resource.name}
        labels: {strimzi.io/cluster: "${settings.cluster}"}
      spec:
        config: {retention.ms: "${params.retentionDays * 86400000}"}
  - id: failed
    includeWhen: ["${params.deadLetters}"]
    keep: true
    template:
      apiVersion: kafka.strimzi.io/v1
      kind: KafkaTopic
      metadata:
        name: ${topic.metadata.name}-failed
        labels: ${topic.metadata.labels}
      spec: {partitions: 1}
  outputs:
    name: ${topic.metadata.name}
    brokers: ${settings.cluster}-kafka-bootstrap:9092
    token: ${storeRef("queues/" + resource.name, "token")}
