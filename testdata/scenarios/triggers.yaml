- name: a worker scales on its topic, down to zero, in place of the autoscaler
  environment: {defaults: {namespace: shop, scaling: {replicas: 2}}}
  workloads:
    worker:
      platform: {scaling: {minReplicas: 0, maxReplicas: 20, triggers: [{type: kafka, metadata: {consumerGroup: g, lagThreshold: 5}}]}}
      resources: {orders: {type: kafka-topic, params: {name: orders}}}
  must:
  - '!names.exists(name, name.startsWith("HorizontalPodAutoscaler")) && !has(Deployment.worker.spec.replicas)'
  - ScaledObject.worker.spec.minReplicaCount == 0 && ScaledObject.worker.spec.maxReplicaCount == 20
  - 'ScaledObject.worker.spec.scaleTargetRef == {"apiVersion": "apps/v1", "kind": "Deployment", "name": "worker"}'
  - >-
    ScaledObject.worker.spec.triggers == [{"type": "kafka", "metadata": {"consumerGroup": "g", "lagThreshold": "5",
      "topic": "orders", "bootstrapServers": "kafka-kafka-bootstrap.shop.svc:9092"}}]
- name: an isolated broker admits KEDA, which gets its credentials by reference
  environment: {defaults: {namespace: shop, security: {isolate: true}}}
  workloads:
    worker:
      platform: {profile: statefulset, scaling: {maxReplicas: 5, triggers: [{resource: broker, metadata: {queueName: jobs}}]}}
      resources: {broker: {type: amqp}}
  must:
  - ScaledObject.worker.spec.scaleTargetRef.kind == "StatefulSet" && ScaledObject.worker.spec.minReplicaCount == 1
  - >-
    ScaledObject.worker.spec.triggers == [{"type": "rabbitmq", "authenticationRef": {"name": "worker-trigger-0"},
      "metadata": {"host": "amqp://worker-broker.shop.svc:5672", "vhostName": "app", "queueName": "jobs"}}]
  - >-
    TriggerAuthentication["worker-trigger-0"].spec.secretTargetRef == ["password", "username"].map(key,
      {"parameter": key, "name": "worker-broker-default-user", "key": key})
  - >-
    cel.bind(rule, NetworkPolicy["worker-broker-allow-keda-for-worker"].spec.ingress[0],
      rule.ports[0].port == 5672 && json.marshal(rule.from).contains('"keda"'))
- name: a broker that is made elsewhere keeps its address, and its password comes from the store
  environment:
    bindings:
    - match: {type: amqp}
      outputs: {host: mq.example.com, port: 5672, vhost: v, username: app, password: {secret: {key: mq, property: password}}}
  workloads:
    worker:
      platform: {scaling: {maxReplicas: 5, triggers: [{type: rabbitmq, metadata: {queueName: "${environment.name}"}}]}}
      resources: {broker: {type: amqp}}
  must:
  - ScaledObject.worker.spec.triggers[0].metadata.host == "amqp://mq.example.com:5672"
  - '!ScaledObject.worker.spec.triggers[0].metadata.queueName.contains("$")'
  - ConfigMap["worker-trigger-0"].data.username == "app"
  - >-
    cel.bind(secret, TriggerAuthentication["worker-trigger-0"].spec.secretTargetRef[0],
      ExternalSecret[secret.name].spec.data.exists(d, d.secretKey == secret.key && d.remoteRef.key == "mq"))
- name: any scaler can read resources, and cpu is one more trigger
  environment: {defaults: {namespace: shop, resources: {requests: {cpu: 100m}}}}
  workloads:
    worker:
      platform:
        scaling:
          maxReplicas: 5
          cpu: 80
          triggers:
          - type: redis
            metadata: {address: "${resources.cache.host}:${resources.cache.port}", listName: jobs}
            secrets: {password: "${resources.cache.password}"}
          - {type: aws-sqs-queue, metadata: {queueURL: "https://sqs.example.com/q"}, authenticationRef: {name: aws}}
          - {type: prometheus, metadata: {query: up}, secrets: {bearerToken: "${resources.token.value}"}}
      resources: {cache: {type: redis}, token: {type: kubernetes-secret, params: {name: made-elsewhere}}}
  must:
  - ScaledObject.worker.spec.triggers.map(t, t.type) == ["redis", "aws-sqs-queue", "prometheus", "cpu"]
  - ScaledObject.worker.spec.triggers[0].metadata.address == "worker-cache.shop.svc:6379"
  - ScaledObject.worker.spec.triggers[1].authenticationRef.name == "aws"
  - TriggerAuthentication["worker-trigger-2"].spec.secretTargetRef[0].name == "made-elsewhere"
- name: a fixed number of pods in an override drops the triggers
  environment: {overrides: [{platform: {scaling: {replicas: 1}}}]}
  workloads: {worker: {platform: {scaling: {minReplicas: 0, maxReplicas: 5, triggers: [{type: kafka}]}}}}
  must: [Deployment.worker.spec.replicas == 1, '!names.exists(name, name.startsWith("ScaledObject"))']
- name: no secret is written into a trigger
  environment: {defaults: {namespace: shop}}
  workloads:
    worker:
      platform:
        scaling:
          maxReplicas: 5
          triggers:
          - {type: redis, metadata: {password: "${resources.cache.password}"}} # here
          - {type: rabbitmq, metadata: {host: "amqp://app:hunter2@mq.example.com", queueName: a}} # here
          - {type: redis, secrets: {password: hunter2}} # here
          - {type: redis, secrets: {address: "a:${resources.cache.password}@b"}} # here
      resources: {cache: {type: redis}}
  errors: [metadata.password holds a secret, metadata.host holds a secret, must be one, must be one]
- name: a trigger must know what to connect to
  workloads:
    worker:
      platform:
        scaling:
          maxReplicas: 5
          triggers:
          - {type: kafka} # here
          - {type: rabbitmq} # here
          - {resource: on} # here
          - {resource: cache} # here
          - {metadata: {}} # here
          - {resource: one, metadata: {consumerGroup: g}} # here
      resources: {one: {type: kafka-topic}, two: {type: kafka-topic}, cache: {type: redis}}
  errors:
  - any of the resources one, two
  - nothing to connect to
  - there is no resource "on"
  - cannot take its connection from a redis
  - needs a type
  - this workload's is not known
- name: what KEDA would refuse, or could not do
  workloads:
    aa: {platform: {scaling: {triggers: [{type: cron}]}}} # here
    bb: {platform: {scaling: {maxReplicas: 2, triggers: [{type: cpu}]}}} # here
    cc: {platform: {resources: {requests: {cpu: 1}}, scaling: {minReplicas: 0, maxReplicas: 2, triggers: [{type: cpu}]}}} # here
    dd: {platform: {profile: knative, scaling: {maxReplicas: 2, triggers: [{type: cron}]}}, ports: {http: {port: 80}}} # here
  errors: [triggers need maxReplicas, requests no cpu, could start a pod again, cannot use the option scaling.triggers]
- name: two things that scale one workload
  blueprints:
    scaler: &scaler
      provides: {resource: scaler}
      resources:
      - id: scaler
        template:
          apiVersion: keda.sh/v1alpha1
          kind: ScaledObject
          metadata: {name: "${workload.name}"}
          spec:
            scaleTargetRef: {name: "${workload.name}"}
            triggers: [{type: aws-sqs-queue, metadata: {}, authenticationRef: {name: made-elsewhere}}]
  environment: {defaults: {resources: {requests: {cpu: 100m}}}}
  workloads:
    aa: {platform: {scaling: {maxReplicas: 3}}, resources: {scale: {type: scaler}}} # here
    bb: {resources: {scale: {type: scaler}}} # here
  errors: [is scaled by both HorizontalPodAutoscaler aa and ScaledObject aa, "has replicas, although ScaledObject bb"]
- name: a team's own ScaledObject works beside external scaling
  blueprints: {scaler: *scaler}
  workloads: {aa: {platform: {scaling: {external: true}}, resources: {scale: {type: scaler}}}}
  must: ['"aa" in ScaledObject && !has(Deployment.aa.spec.replicas)']
