- name: a preview reaches the shared workloads, and brings the policies that admit it
  config: {only: [web], preview: true, namespace: pr-12, domain: pr-12.example.com}
  environment: &isolated
    domain: example.com
    defaults: {namespace: "${workload.team}", team: shop, security: {isolate: true}}
    settings: {ingress: {namespace: traefik}, network-policy: {egress: true}}
    addons: [istio, namespace]
    overrides: [{match: {namespace: shop}, platform: {scaling: {replicas: 2}}}]
  workloads: &shop
    web:
      ports: {http: {port: 80}}
      main: {variables: {U: "${resources.cart.url} ${resources.ledger.url} ${resources.web.host} ${resources.dns.host}"}}
      resources:
        cart: {type: service}
        ledger: {type: service, params: {port: http}}
        web: {type: service}
        db: {type: postgres}
        dns: {type: dns}
        route: {type: route, params: {host: "${resources.dns.host}", path: /, port: 80}}
    cart: {ports: {http: {port: 80}}, platform: {security: {allowFrom: [web]}}}
    ledger:
      platform: {team: payments}
      ports: {http: {port: 80, targetPort: 8080}, admin: {port: 9000}}
      resources: {web: {type: service}}
  must:
  - env.web.U == "http://cart.shop.svc:80 http://ledger.payments.svc:80 web web.pr-12.example.com"
  - size(Deployment) == 1 && Deployment.web.metadata.namespace == "pr-12" && Deployment.web.spec.replicas == 2
  - NetworkPolicy["cart-allow-from-web.pr-12"].metadata.namespace == "shop"
  - NetworkPolicy["ledger-allow-from-web.pr-12"].metadata.namespace == "payments"
  - NetworkPolicy["ledger-allow-from-web.pr-12"].spec.ingress[0].ports.map(p, p.port) == [8080]
  - AuthorizationPolicy["ledger-allow-from-web.pr-12"].spec.rules[0].from[0].source.principals == ["cluster.local/ns/pr-12/sa/web"]
  - size(NetworkPolicy.filter(name, NetworkPolicy[name].metadata.namespace != "pr-12")) == 2
  - '!("web-allow-from-ledger.payments" in NetworkPolicy) && "web-allow-from-web" in NetworkPolicy'
  - NetworkPolicy["web-egress"].spec.egress.exists(rule, rule.to[0].?namespaceSelector.matchExpressions[0].values.orValue([]) == ["payments"])
  - '!Cluster["web-db"].metadata.?annotations["kustomize.toolkit.fluxcd.io/prune"].hasValue()'
- name: workloads in one preview call each other
  config: {only: [web, cart], preview: true, namespace: pr-12, domain: pr-12.example.com, scope: all}
  environment: *isolated
  workloads: *shop
  must:
  - env.web.U.startsWith("http://cart:80 http://ledger.payments.svc:80")
  - NetworkPolicy["cart-allow-from-web"].metadata.namespace == "pr-12" && !("cart-allow-from-web.pr-12" in NetworkPolicy)
  - Namespace.map(name, name) == ["pr-12"]
- name: a workload that is not isolated gets no policy, which would isolate it
  config: {only: [web], preview: true, namespace: pr-12}
  environment: &plain {defaults: {namespace: shop}}
  workloads:
    web:
      main: {variables: {U: "${resources.api.host} ${resources.mail.host}"}}
      resources: {api: {type: service}, mail: {type: service, params: {external: true}}}
    api: {ports: {http: {port: 80}}}
  must: ['env.web.U == "api.shop.svc mail.shop.svc"', size(NetworkPolicy) == 0]
- name: a preview gets its own copy of a shared resource, with the params that another gives
  config: {only: [web], preview: true, namespace: pr-12}
  environment:
    defaults: {namespace: shop}
    bindings: [{match: {type: postgres, id: orders}, owner: api}]
  workloads:
    web:
      resources:
        db: {type: postgres, id: orders} # here
    api: {resources: {db: {type: postgres, id: orders, params: {storage: 7Gi}}}}
  warnings: [a new postgres of its own]
  must: ['Cluster.map(name, Cluster[name].metadata.namespace + " " + Cluster[name].spec.storage.size) == ["pr-12 7Gi"]']
- name: a preview is not admitted where its original is not
  config: {only: [web], preview: true, namespace: pr-12}
  environment: *plain
  workloads:
    web:
      resources:
        api: {type: service} # here
    api: {ports: {http: {port: 80}}, platform: {security: {allowFrom: [other]}}}
  errors: [allowFrom does not list it]
- name: a preview must not take the original's route
  config: {preview: true, namespace: pr-12}
  environment: *plain
  workloads:
    web:
      ports: {http: {port: 80}}
      resources:
        route: {type: route, params: {host: shop.example.com, path: /, port: 80}} # here
  errors: [a domain of its own]
- name: a preview must not replace what runs
  config: {only: [web], preview: true, namespace: shop}
  environment:
    defaults: {namespace: shop} # here
  workloads: {web: {}}
  errors: [a namespace of its own]
- name: a preview must know where the others are
  config: {only: [web], preview: true, namespace: pr-12}
  workloads:
    web:
      resources:
        api: {type: service} # here
    api: {ports: {http: {port: 80}}}
  errors: [its namespace is not known]
- name: a policy that lists all callers cannot admit a preview
  config: {only: [web], preview: true, namespace: pr-12}
  environment: {defaults: {namespace: shop, security: {isolate: true}}, addons: [guest-list]}
  blueprints:
    guest-list:
      provides: {addon: workload}
      resources:
      - id: list
        template:
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: "${workload.name}-guests"}
          data: {count: "${string(size(workload.callers))}"}
  workloads:
    web:
      resources:
        api: {type: service} # here
    api: {ports: {http: {port: 80}}}
  errors: [api-guests would have to change]
- name: on a shared Kafka, a preview gets a topic of its own, even where the Score file names one
  config: {preview: true, namespace: pr-12}
  environment: {defaults: {namespace: shop}, settings: {kafka-topic: {namespace: kafka}}}
  workloads:
    worker:
      main: {variables: {TOPIC: "${resources.events.name}"}}
      resources: {events: {type: kafka-topic, params: {name: orders}}}
  must:
  - env.worker.TOPIC == "pr-12.orders" && KafkaTopic["pr-12.worker-events"].spec.topicName == "pr-12.orders"
- name: a Kafka beside the original is not in the preview's namespace
  config: {preview: true, namespace: pr-12}
  environment: {defaults: {namespace: shop}}
  workloads:
    worker:
      resources: {events: {type: kafka-topic}} # here
  warnings: [it needs a Kafka named kafka there]
