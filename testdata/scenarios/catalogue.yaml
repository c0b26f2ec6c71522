- name: every type has the outputs of score-k8s and score-compose
  environment: {settings: {mssql: {acceptEULA: true}}, defaults: {security: {isolate: true}}}
  workloads:
    web:
      main:
        variables:
          PG: ${resources.pg.host} ${resources.pg.port} ${resources.pg.name} ${resources.pg.database} ${resources.pg.username} ${resources.pg.password} ${resources.pg.connection_string}
          PI: ${resources.pi.username} ${resources.pi.connection_string}
          RE: ${resources.re.host} ${resources.re.port} ${resources.re.username} ${resources.re.password} ${resources.re.connection_string}
          MY: ${resources.my.name} ${resources.my.database} ${resources.my.username} ${resources.my.connection_string}
          MO: ${resources.mo.username} ${resources.mo.connection}
          MS: ${resources.ms.server} ${resources.ms.port} ${resources.ms.database} ${resources.ms.username} ${resources.ms.connection}
          MQ: ${resources.mq.host} ${resources.mq.port} ${resources.mq.vhost} ${resources.mq.connection_string}
          KA: ${resources.ka.host} ${resources.ka.port} ${resources.ka.name} ${resources.ka.num_partitions}
          S3: ${resources.s3.bucket} ${resources.s3.region} ${resources.s3.endpoint} ${resources.s3.access_key_id} ${resources.s3.aws_secret_key}
      resources:
        {pg: {type: postgres, params: {database: orders}}, pi: {type: postgres-instance}, re: {type: redis}, my: {type: mysql},
         mo: {type: mongodb}, ms: {type: mssql}, mq: {type: amqp}, ka: {type: kafka-topic}, s3: {type: s3}}
  must:
  - env.web.PG == "web-pg-rw 5432 orders orders app <web-pg-app/password> <web-pg-app/uri>"
  - env.web.PI == "postgres postgresql://postgres:<web-pi-superuser/password>@web-pi-rw:5432/app"
  - env.web.RE == "web-re 6379 default <web-re-password/password> redis://default:<web-re-password/password>@web-re:6379"
  - env.web.MY == "app app app mysql://app:<web-my-password/password>@web-my:3306/app"
  - env.web.MO == "app mongodb://app:<web-mo-password/password>@web-mo:27017/"
  - env.web.MS.startsWith("web-ms 1433 master sa Server=tcp:web-ms,1433;")
  - env.web.MQ == "web-mq 5672 app amqp://<web-mq-default-user/username>:<web-mq-default-user/password>@web-mq:5672/app"
  - env.web.KA == "kafka-kafka-bootstrap 9092 web-ka 3"
  - env.web.S3 == "web-s3 us-east-1 https://s3.us-east-1.amazonaws.com <store web/s3#access_key_id> <store web/s3#secret_key>"
  - StatefulSet.all(n, !("score.dev/workload" in StatefulSet[n].spec.template.metadata.labels)) && size(StatefulSet) == 4
- name: a licence is never accepted for the user
  workloads: {web: {resources: {db: {type: mssql}}}} # here
  errors: ["settings.mssql.acceptEULA: true"]
- name: a generated password needs a recent External Secrets
  environment: {secretStore: {version: v1beta1}}
  workloads: {web: {resources: {db: {type: redis}}}} # here
  errors: [0.19.1 or newer]
- name: a version must agree with the image
  environment: {settings: {postgres: {image: "example.com:5000/pg:16.2"}}}
  workloads: {web: {resources: {aa: {type: postgres, params: {version: 16}}, bb: {type: postgres, params: {version: 17}}}}} # here
  errors: [asks for PostgreSQL 17]
- name: secret paths and keys
  environment: {settings: {secret: {pathPrefix: teams/shop}}}
  workloads:
    web:
      main: {variables: {A: "${resources.aa.k}", B: "${resources.bb.x}"}}
      resources: {aa: {type: secret}, bb: {type: secret, params: {path: teams/shop/other, keys: [x, y]}}}
  must: ['env.web == {"A": "<store teams/shop/web/aa#k>", "B": "<store teams/shop/other#x>"}', 'size(ExternalSecret["web-secrets"].spec.data) == 2']
- name: a secret outside the prefix, or its keys
  environment: {settings: {secret: {pathPrefix: teams/shop}}}
  workloads:
    web:
      main: {variables: {A: "${resources.cc.tokn}"}} # here
      resources:
        aa: {type: secret, params: {path: teams/shop-admin/x}} # here
        bb: {type: secret, params: {path: teams/shop/../pay}} # here
        cc: {type: secret, params: {keys: [token]}}
  errors: ['did you mean "token"?', is outside teams/shop/, is outside teams/shop/]
- name: dns by pattern, subdomain or host
  environment: {domain: example.com, settings: {dns: {pattern: "{name}-${environment.name}.{domain}"}}}
  workloads:
    web:
      main: {variables: {H: "${resources.aa.host} ${resources.bb.host} ${resources.cc.url}"}}
      resources: {aa: {type: dns}, bb: {type: dns, params: {subdomain: www}}, cc: {type: dns, params: {host: Shop.Example.org}}}
  must: ['env.web.H == "web-test.example.com www-test.example.com https://shop.example.org"']
- name: services in and outside the inputs
  workloads:
    web:
      main: {variables: {U: "${resources.api.url} ${resources.one.url} ${resources.far.url} ${resources.grpc.port} ${resources.gone.name}"}}
      resources:
        api: {type: service}
        one: {type: service, params: {namespace: pay}}
        far: {type: service, params: {namespace: x, port: 81}}
        grpc: {type: service-port, params: {workload: api, port: grpc}}
        gone: {type: service}
    api: {ports: {grpc: {port: 9000}, http: {port: 80, targetPort: 8080}}, resources: {web: {type: service}}}
    one: {platform: {namespace: pay}, ports: {any: {port: 7}}}
  must: ['env.web.U == "http://api:80 http://one.pay.svc:7 http://far.x.svc:81 9000 gone"']
- name: services that cannot be addressed
  workloads:
    web:
      main:
        variables:
          A: ${resources.api.url} # here
          B: ${resources.gone.port} # here
          C: ${resources.mute.host} # here
      resources:
        {api: {type: service}, gone: {type: service}, mute: {type: service},
         one: {type: service}} # here
    api: {ports: {aa: {port: 1}, bb: {port: 2}}}
    mute: {}
    one: {platform: {namespace: pay}}
  errors: [no port named http, its port is not known, has no address, "namespace: pay"]
- name: routes that share a host get one certificate
  environment: {settings: {ingress: {issuer: le, className: traefik}}}
  workloads: &routes
    api: {ports: {http: {port: 80}}, resources: {r1: {type: route, params: {host: a.example.com, path: /api}}, r2: {type: route, params: {host: a.example.com, path: /v2, port: 80}}}}
    web: {ports: {www: {port: 81}}, resources: {r1: {type: route, params: {host: a.example.com, port: www}}}}
  must:
  - Ingress.filter(n, has(Ingress[n].metadata.annotations)) == ["api-r1"] && size(Ingress) == 3
  - Ingress.all(n, Ingress[n].spec.tls[0].secretName == "a.example.com-tls" && Ingress[n].spec.ingressClassName == "traefik")
- name: the same routes through Gateway API
  environment: {bindings: [{match: {type: route}, blueprint: http-route}], settings: {http-route: {gateway: edge, gatewayNamespace: infra}}}
  workloads: *routes
  must: ['size(Ingress) == 0 && HTTPRoute["web-r1"].spec.rules[0].backendRefs[0].port == 81 && HTTPRoute["web-r1"].spec.parentRefs[0].namespace == "infra"']
- name: routes that cannot work
  workloads:
    api: {ports: {http: {port: 80}}, resources: {r1: {type: route, params: {host: a.example.com, path: /x}}}}
    web:
      ports: {http: {port: 80, targetPort: 8080}}
      resources:
        r1: {type: route, params: {host: a.example.com, path: /x/}} # here
        r2: {type: route, params: {host: a.example.com, port: 8080}} # here
        r3: {type: route, params: {host: a.example.com, path: "/a/.*"}} # here
  errors: [two routes lead from a.example.com/x/, has no TCP port 8080, not a pattern]
- name: a host that Knative and an Ingress would both serve
  workloads:
    fn: {platform: {profile: knative}, ports: {http: {port: 80}}, resources: {r1: {type: route, params: {host: a.example.com}}}}
    web: {ports: {http: {port: 80}}, resources: {r1: {type: route, params: {host: a.example.com, path: /x}}}} # here
  errors: [the profiles deployment and knative serve a.example.com through different gateways]
- name: a server's own databases are not for apps
  workloads:
    aa: {resources: {db: {type: postgres, params: {database: template1}}}} # here
    bb: {resources: {db: {type: mysql, params: {database: mysql}}}} # here
  errors: [keeps the database template1 for itself, keeps the database mysql for itself]
- name: a range gives an autoscaler, a budget and a spread
  workloads:
    web:
      main: {resources: {limits: {cpu: 1, memory: 1Gi}}}
      resources: {hpa: {type: horizontal-pod-autoscaler, params: {minReplicas: 2, maxReplicas: 4, targetMemoryUtilizationPercentage: 60}}}
    one: {}
  environment: {defaults: {scaling: {replicas: 1}}}
  must:
  - '!has(Deployment.web.spec.replicas) && HorizontalPodAutoscaler.web.spec.metrics.map(m, m.resource.name) == ["memory"]'
  - PodDisruptionBudget.map(n, n) == ["web"] && size(pod.web.topologySpreadConstraints) == 2 && !has(pod.one.topologySpreadConstraints)
- name: scaling that cannot work
  workloads:
    aa: {platform: {scaling: {maxReplicas: 3}}} # here
    bb: {platform: {scaling: {minReplicas: 3}}} # here
    cc: {platform: {scaling: {minReplicas: 3, maxReplicas: 2}}} # here
    dd: {platform: {scaling: {cpu: 50}}} # here
  errors: ['container "main" requests no cpu', needs maxReplicas, is above maxReplicas, there is none]
- name: replicas that share a volume stay on one node
  workloads:
    web: {platform: {scaling: {replicas: 2}}, resources: {data: {type: volume, params: {mountPath: /data}}}} # here
  warnings: [kept on one node]
  must:
  - pod.web.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].labelSelector.matchExpressions[0].key in Deployment.web.spec.template.metadata.labels
  - '!has(pod.web.topologySpreadConstraints)'
- name: the other profiles
  environment: {defaults: {resources: {requests: {cpu: 1}}}, settings: {rollout: {steps: [{setWeight: 10}]}}}
  workloads:
    kv: {metadata: {annotations: {k8s.score.dev/kind: StatefulSet}}, ports: {tcp: {port: 1}}, resources: {data: {type: volume, params: {mountPath: /d}}}}
    once: {metadata: {annotations: {score.dev/profile: job}}}
    nightly: {platform: {profile: cronjob, schedule: 0 3 * * *}}
    canary: {platform: {profile: rollout, scaling: {maxReplicas: 4}}, main: {files: {/a: {content: a}}}}
  must:
  - size(PersistentVolumeClaim) == 0 && StatefulSet.kv.spec.volumeClaimTemplates[0].metadata.name == "data" && Service[StatefulSet.kv.spec.serviceName].spec.clusterIP == "None"
  - Job.once.metadata.annotations["argocd.argoproj.io/sync-options"] == "Force=true,Replace=true" && pod.once.restartPolicy == "Never"
  - CronJob.nightly.spec.schedule == "0 3 * * *"
  - 'Rollout.canary.spec.strategy.canary.steps == [{"setWeight": 10}] && HorizontalPodAutoscaler.canary.spec.scaleTargetRef.kind == "Rollout"'
- name: a migration runs after its resources and before its workloads
  environment: {defaults: {resources: {requests: {cpu: 1}}}}
  workloads:
    migrate: {platform: {profile: job, runBefore: [api]}, resources: {db: {type: postgres, id: db}}}
    api:
      platform: {scaling: {maxReplicas: 1}}
      ports: {http: {port: 80}}
      resources: {db: {type: postgres, id: db}, data: {type: volume, params: {mountPath: /d}}, route: {type: route, params: {host: a.example.com}}}
  must:
  - Job.migrate.metadata.annotations["argocd.argoproj.io/hook"] == "Sync" && Job.migrate.metadata.annotations["argocd.argoproj.io/sync-wave"] == "1"
  - '[Deployment.api, HorizontalPodAutoscaler.api, PersistentVolumeClaim["api-data"], Ingress["api-route"]].all(o, o.metadata.annotations["argocd.argoproj.io/sync-wave"] == "2")'
  - Cluster.all(n, !("argocd.argoproj.io/sync-wave" in Cluster[n].metadata.annotations)) && !has(ServiceAccount.migrate.metadata.annotations)
- name: jobs that cannot work
  workloads:
    aa: {platform: {profile: job, runBefore: [nobody]}} # here
    bb: {platform: {profile: cronjob, schedule: nightly}} # here
    cc: {platform: {profile: job}, ports: {http: {port: 80}}} # here
  errors: [runBefore names "nobody", '"nightly" is not a schedule', gets no Service]
- name: observability, and where pods run
  environment:
    settings:
      tracing: {endpoint: "http://otel:4318"}
      pod: {imagePullSecrets: [pull], nodeSelector: {pool: apps}, tolerations: [{key: a, operator: Exists}]}
    defaults: {observability: {metrics: {}, tracing: {}, logging: {}}}
  workloads:
    web: {main: {variables: {LOG_LEVEL: debug}}, ports: {http: {port: 80}}}
    quiet: {platform: {observability: {metrics: {enabled: false}}}}
  must:
  - Deployment.web.spec.template.metadata.annotations["prometheus.io/port"] == "9090" && Service.web.spec.ports.map(p, p.name) == ["http", "metrics"]
  - env.web.OTEL_TRACES_SAMPLER_ARG == "0.1" && env.web.OTEL_EXPORTER_OTLP_ENDPOINT == "http://otel:4318"
  - env.web.LOG_LEVEL == "debug" && env.quiet.LOG_LEVEL == "info" && !("quiet" in Service)
  - pod.web.imagePullSecrets[0].name == "pull" && pod.web.nodeSelector.pool == "apps" && pod.web.tolerations[0].key == "a"
- name: monitors
  environment: {settings: {metrics: {monitor: ServiceMonitor}}, defaults: {observability: {metrics: {}}}}
  workloads:
    web: {ports: {admin: {port: 81, targetPort: 9090}}}
    edge: {platform: {service: {type: LoadBalancer}}, ports: {http: {port: 80}}}
  must:
  - ServiceMonitor.web.spec.endpoints[0].port == "admin" && size(Service.web.spec.ports) == 1
  - PodMonitor.edge.spec.podMetricsEndpoints[0].portNumber == 9090 && size(Service.edge.spec.ports) == 1
- name: tolerations and headers that Kubernetes would refuse
  environment:
    bindings:
    - {match: {type: redis, class: aa}, settings: {tolerations: [{effect: NoSchedule}]}} # here
    - {match: {type: redis, class: bb}, settings: {tolerations: [{key: a, operator: Exists, value: b}]}} # here
    - {match: {type: redis, class: cc}, settings: {tolerations: [{key: a, effect: NoSchedule, tolerationSeconds: 5}]}} # here
  workloads:
    aa: {resources: {aa: {type: redis, class: aa}, bb: {type: redis, class: bb}, cc: {type: redis, class: cc}}}
    bb: {main: {readinessProbe: {httpGet: {port: 80, path: /, httpHeaders: [{name: X_Probe, value: a}]}}}} # here
  errors: [needs a key, cannot have a value, needs the effect NoExecute, "letters, digits and dashes"]
