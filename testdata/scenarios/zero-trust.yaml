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
- name: in ambient mode, a namespace outside the mesh opens nothing to the pods inside it
  environment:
    addons: [istio]
    defaults: {namespace: demo, security: {isolate: true}}
    settings: {istio: {ambient: true, outsideMesh: [ingress-nginx]}, ingress: {namespace: ingress-nginx}}
  workloads:
    web: {ports: {http: {port: 8080}}, resources: {route: {type: route, params: {host: web.example.com, path: /}}}}
  must:
  - size(AuthorizationPolicy) == 1
  - >-
    AuthorizationPolicy.all(name, AuthorizationPolicy[name].spec.rules.all(rule,
      rule.from == [{"source": {"namespaces": ["ingress-nginx"]}}, {"source": {"notPrincipals": ["*"]}}]))
  - NetworkPolicy["web-allow-ambient"].spec.ingress[1].from.exists(peer, peer.ipBlock.cidr.startsWith("fd16:"))
- name: Istio's sidecar cannot start in a namespace that enforces a standard
  config: {scope: all}
  environment:
    addons: [istio, namespace]
    defaults: {namespace: demo}
    settings: {namespace: {labels: {istio-injection: enabled}}} # here
  workloads: {web: {}}
  warnings: [Istio's CNI]
- name: with Istio's CNI it can
  config: {scope: all}
  environment:
    addons: [istio, namespace]
    defaults: {namespace: demo}
    settings: {namespace: {labels: {istio.io/rev: stable}, istioCNI: true}}
  workloads: {web: {}}
  must: ['Namespace.demo.metadata.labels["pod-security.kubernetes.io/enforce"] == "baseline"']
