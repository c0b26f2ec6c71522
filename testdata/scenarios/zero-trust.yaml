- name: a secured service is eight objects
  environment: &mesh {addons: [istio], defaults: {namespace: demo}}
  workloads: {demo-backend: {platform: {security: {eventingSink: true, allowFrom: [demo-frontend]}}, ports: {http: {port: 80}}}}
  must:
  - >-
    names == ["ServiceAccount/demo-backend", "Service/demo-backend", "Deployment/demo-backend",
      "AuthorizationPolicy/demo-backend-allow-eventing", "AuthorizationPolicy/demo-backend-allow-from-demo-frontend",
      "NetworkPolicy/demo-backend-allow-eventing", "NetworkPolicy/demo-backend-allow-from-demo-frontend", "NetworkPolicy/demo-backend-deny-ingress"]
  - AuthorizationPolicy["demo-backend-allow-from-demo-frontend"].spec.rules[0].from[0].source.principals == ["cluster.local/ns/demo/sa/demo-frontend"]
  - AuthorizationPolicy["demo-backend-allow-eventing"].spec.rules[0].from[0].source.namespaces == ["knative-eventing", "knative-serving", "kourier-system"]
- name: a second caller adds two
  environment: *mesh
  workloads: {demo-backend: {platform: {security: {eventingSink: true, allowFrom: [demo-frontend, ops/admin]}}, ports: {http: {port: 80}}}}
  must: ['size(names) == 10 && size(names.filter(n, n.endsWith("-allow-from-admin.ops"))) == 2']
- name: with no caller, Istio allows nothing
  environment: *mesh
  workloads: {web: {platform: {security: {allowFrom: []}}, ports: {http: {port: 80}}}}
  must: ['!has(AuthorizationPolicy["web-deny-ingress"].spec.rules) && size(NetworkPolicy) == 1']
- name: Istio needs the namespace
  environment: {addons: [istio]}
  workloads: {web: {}} # here
  errors: [set the option namespace]
- name: ambient mode
  environment: {addons: [istio], settings: {istio: {ambient: true, trustDomain: corp.example}}, defaults: {namespace: demo, security: {isolate: true}}}
  workloads: {web: {ports: {http: {port: 80}}, resources: {web: {type: service}, cache: {type: redis}}}}
  must:
  - NetworkPolicy["web-allow-ambient"].spec.ingress[0].ports[0].port == 15008 && "web-cache-allow-ambient-from-web" in NetworkPolicy
  - AuthorizationPolicy["web-allow-from-web"].spec.rules[0].from[0].source.principals[0].startsWith("corp.example/")
- name: what would be cut off is an error
  environment: {defaults: {security: {isolate: true}}}
  workloads:
    api: {platform: {security: {allowFrom: [other]}}, ports: {http: {port: 80}}}
    aa: {resources: {api: {type: service}}} # here
    bb: {resources: {gone: {type: service}, fine: {type: service, params: {external: true}}}} # here
    cc: {ports: {http: {port: 80}}, resources: {route: {type: route, params: {host: a.example.com}}}} # here
    dd: {platform: {observability: {metrics: {}}}} # here
    ee: {platform: {service: {type: LoadBalancer}}, ports: {http: {port: 80}}} # here
  errors: [whose allowFrom does not list it, "external: true", settings.ingress.namespace, settings.metrics.namespace, "security.ingress: true"]
- name: egress is DNS, declared resources and listed networks
  environment: {settings: {network-policy: {egress: true, egressCIDRs: [10.1.0.0/16]}}}
  workloads:
    web: {resources: {api: {type: service}, db: {type: postgres}}}
    api: {ports: {http: {port: 80, targetPort: 8080}}}
  must:
  - NetworkPolicy["web-egress"].spec.egress.map(r, r.?ports.orValue([]).map(p, p.port)) == [[53, 53], [8080], [5432], []]
  - NetworkPolicy["web-egress"].spec.egress[3].to[0].ipBlock.cidr == "10.1.0.0/16"
- name: egress does not cut off a database outside
  environment: {settings: {network-policy: {egress: true}}, bindings: [{match: {type: postgres}, outputs: {host: db, port: 5432}}]}
  workloads: {web: {resources: {db: {type: postgres}}}} # here
  errors: [would cut it off from its postgres]
- name: an event source is bound to the broker
  environment: {settings: {eventing: {broker: main}}}
  workloads:
    web: {platform: {security: {eventingSource: true}}}
    cron: {platform: {profile: cronjob, schedule: "@hourly", security: {eventingSource: true}}}
  must:
  - SinkBinding.web.spec.subject.name == "web" && SinkBinding.web.spec.sink.ref.name == "main"
  - SinkBinding.cron.spec.subject.selector.matchLabels["score.dev/workload"] == CronJob.cron.spec.jobTemplate.metadata.labels["score.dev/workload"]
- name: Knative scales to zero, and callers get its address
  environment: {defaults: {namespace: demo, security: {isolate: true, podSecurity: restricted}}}
  workloads:
    fn:
      platform: {profile: knative, scaling: {minReplicas: 0, maxReplicas: 4, concurrency: 9}}
      main: {variables: {PORT: 3000}, files: {/a: {content: a}}}
      ports: {http: {port: 8080, targetPort: 3000}}
    web: {main: {variables: {URL: "${resources.fn.url}"}}, resources: {fn: {type: service}}}
  must:
  - 'Service.fn.spec.template.metadata.annotations == {"autoscaling.knative.dev/min-scale": "0", "autoscaling.knative.dev/max-scale": "4", "autoscaling.knative.dev/target": "9"}'
  - size(Service) == 1 && size(HorizontalPodAutoscaler) == 0 && Service.fn.metadata.labels["networking.knative.dev/visibility"] == "cluster-local"
  - env.web.URL == "http://fn.demo.svc:80" && env.fn == {} && !has(pod.fn.securityContext) && pod.fn.containers[0].securityContext.runAsNonRoot
  - NetworkPolicy.filter(n, n.startsWith("fn-")) == ["fn-allow-knative", "fn-deny-ingress"]
- name: a route makes it public, and a feature can be switched on
  environment: {settings: {knative: {features: [kubernetes.podspec-init-containers]}}}
  workloads:
    fn:
      platform: {profile: knative}
      containers: {main: {image: nginx}, seed: {image: nginx, before: {main: {ready: complete}}}}
      ports: {grpc: {port: 80, targetPort: 8080}}
      resources: {route: {type: route, params: {host: fn.example.com}}}
  must:
  - DomainMapping["fn.example.com"].spec.ref.name == "fn" && size(Ingress) == 0 && !("networking.knative.dev/visibility" in Service.fn.metadata.labels)
  - pod.fn.containers[0].ports[0].name == "h2c" && size(pod.fn.initContainers) == 1
- name: what Knative would refuse
  environment: {defaults: {profile: knative}}
  workloads:
    aa: {platform: {security: {allowFrom: [web]}}} # here
    bb: {ports: {aa: {port: 1}, bb: {port: 2}}} # here
    cc: {ports: {http: {port: 9090}}} # here
    dd: {main: {variables: {PORT: 1, K_SERVICE: a}}} # here
    ee: {resources: {data: {type: volume, params: {mountPath: /d}}}} # here
  errors: [identity is lost, exactly one port, uses port 9090, sets K_SERVICE and PORT itself, kubernetes.podspec-persistent-volume-claim]
- name: Knative needs a period beside a readiness timeout
  workloads:
    aa: {platform: {profile: knative}, main: {readinessProbe: {httpGet: {port: 8080, path: /}, timeoutSeconds: 3}}}
    bb: {platform: {profile: knative}, main: {readinessProbe: {httpGet: {port: 8080, path: /}}}}
  must:
  - Service.aa.spec.template.spec.containers[0].readinessProbe.periodSeconds == 10
  - '!has(Service.bb.spec.template.spec.containers[0].readinessProbe.periodSeconds)'
- name: Knative's scale is not set by annotation
  workloads:
    aa: {platform: {profile: knative, annotations: {autoscaling.knative.dev/min-scale: "5"}}} # here
    bb: {platform: {profile: knative}, metadata: {annotations: {autoscaling.knative.dev/minScale: "5"}}} # here
  errors: [refuses autoscaling annotations on the Service itself, which the option scaling decides]
