- name: extends merges maps and adds up rules
  config: {environment: prod}
  environments:
    company:
      domain: ${environment.name}.example.com
      values: {A: parent, B: parent}
      defaults: {scaling: {replicas: 2}, labels: {owner: "${workload.name}"}, resources: {requests: {cpu: 1}}}
      bindings: [{match: {type: dns}, params: {subdomain: parent}}]
      overrides: [{platform: {team: parent, security: {podSecurity: restricted}}}]
    prod:
      extends: company
      values: {B: {secret: {key: a/b, property: c}}}
      defaults: {scaling: {maxReplicas: 5}}
      bindings: [{match: {type: dns, workload: web}, params: {subdomain: child}}]
      overrides:
      - {match: {name: web}, platform: {labels: {team: "${workload.team}"}, team: child}, score: {containers: {main: {image: other, args: null}}}}
  workloads:
    web:
      platform: {security: {podSecurity: privileged}}
      main: {args: [a], variables: {A: "${resources.env.A}", B: "${resources.env.B}", H: "${resources.dns.host}"}}
      resources: {env: {type: environment}, dns: {type: dns}}
  must:
  - 'env.web == {"A": "parent", "B": "<store a/b#c>", "H": "child.prod.example.com"}'
  - Deployment.web.metadata.labels.owner == "web" && Deployment.web.metadata.labels.team == "child"
  - '!has(Deployment.web.spec.replicas) && HorizontalPodAutoscaler.web.spec.maxReplicas == 5'
  - pod.web.securityContext.runAsNonRoot && pod.web.containers[0].image == "other" && !has(pod.web.containers[0].args)
  - 'ExternalSecret["web-secrets"].spec.secretStoreRef == {"kind": "ClusterSecretStore", "name": "vault-backend"}'
- name: the three pod security levels
  workloads:
    aa: {platform: {security: {podSecurity: privileged}}}
    bb: {}
    cc: {platform: {security: {podSecurity: restricted, runAsUser: 1000, readOnlyRootFilesystem: true}}}
  must:
  - '!has(pod.aa.securityContext) && pod.bb.securityContext == {"seccompProfile": {"type": "RuntimeDefault"}}'
  - pod.cc.securityContext.fsGroup == 1000 && pod.cc.containers[0].securityContext.capabilities.drop == ["ALL"]
  - pod.cc.containers[0].volumeMounts[0].mountPath == "/tmp"
- name: the options of a Deployment
  config: {namespace: pr-12, domain: pr-12.example.com}
  environment: {defaults: {probes: {main: {liveness: {periodSeconds: 9, timeoutSeconds: 3}}}}}
  workloads:
    web:
      metadata: {annotations: {k8s.score.dev/service-name: front}}
      platform: {namespace: shop, selector: {app: old}, strategy: Recreate, annotations: {a: b}, serviceAccount: {annotations: {role: r}}, service: {type: LoadBalancer}}
      main: {variables: {URL: "${resources.dns.url}"}, livenessProbe: {exec: {command: [ok]}, periodSeconds: 5}}
      ports: {http: {port: 80}}
      resources: {dns: {type: dns}}
  must:
  - 'Deployment.web.spec.selector.matchLabels == {"app": "old"} && Service.front.spec.selector == {"app": "old"}'
  - 'Deployment.web.spec.strategy == {"type": "Recreate"} && Service.front.spec.type == "LoadBalancer"'
  - 'ServiceAccount.web.metadata.annotations == {"a": "b", "role": "r"} && ServiceAccount.web.metadata.namespace == "pr-12"'
  - env.web.URL == "https://web.pr-12.example.com"
  - pod.web.containers[0].livenessProbe.periodSeconds == 5 && pod.web.containers[0].livenessProbe.timeoutSeconds == 3
- name: a binding to something made elsewhere
  environment:
    secretStore: {vault: {server: "https://vault.local", role: "app-${workload.name}", audiences: [vault]}}
    bindings:
    - match: {type: postgres}
      outputs:
        host: db.example.com
        password: {secret: {key: db, property: pw}}
        url: pg://app:${urlEscape(storeRef("db", "pw"))}@db/${urlEscape("a b")}
        other: ${secretRef("made-by-hand", "k")}
    - {match: {type: volume}, outputs: {source: nfs-share}}
  workloads:
    web:
      main:
        variables: {H: "${resources.db.host}", URL: "${resources.db.url}", O: "${resources.db.other}"}
        volumes: {/a: {source: "${resources.disk}"}}
      resources: {db: {type: postgres, params: {anything: 1}}, disk: {type: volume}}
  must:
  - env.web.H == "db.example.com" && env.web.URL == "pg://app:<escaped db#pw>@db/a%20b" && env.web.O == "<made-by-hand/k>"
  - size(Cluster) == 0 && pod.web.volumes[0].persistentVolumeClaim.claimName == "nfs-share"
  - 'SecretStore.web.spec.provider.vault.auth.kubernetes == {"mountPath": "kubernetes", "role": "app-web", "serviceAccountRef": {"name": "web", "audiences": ["vault"]}}'
- name: a password in a binding is refused, and not repeated
  environment: {bindings: [{match: {type: postgres}, outputs: {password: hunter2}}]} # here
  errors: [would write it into Git]
- name: a class has params and settings of its own
  environment:
    keepData: false
    bindings: [{match: {type: postgres, class: large}, params: {storage: 100Gi, version: 16}, settings: {instances: 3}}]
  workloads: {web: {resources: {big: {type: postgres, class: large, params: {storage: 200Gi}}, small: {type: postgres}}}}
  must:
  - Cluster["web-big"].spec.instances == 3 && Cluster["web-big"].spec.storage.size == "200Gi" && Cluster["web-big"].spec.imageName.contains(":16.")
  - Cluster["web-small"].spec.instances == 1 && !has(Cluster["web-small"].metadata.annotations)
- name: slips in an Environment
  environment:
    domian: a # here
    defaults: {scaling: {replica: 1}} # here
    overrides: [{platform: {security: {podSecurity: strict}}}] # here
  errors: ['"domain"?', '"replicas"?', "one of baseline, restricted, privileged"]
- name: slips in what it says of blueprints
  environment:
    settings:
      ingres: {} # here
      postgres: {instance: 2} # here
    bindings: [{match: {type: route}, blueprint: httproute}] # here
    addons: [redis] # here
  errors: ['"ingress"?', '"instances"?', '"http-route"?', not an add-on]
- name: several Environments need a choice
  config: {} # here
  environments: {dev: {}, prod: {}}
  errors: ["one of: dev, prod"]
- name: a name that matches none
  config: {environment: prod} # here
  workloads: {web: {}}
  errors: [there is no Environment "prod"]
- name: Environments in a cycle
  config: {environment: aa}
  environments: {aa: {extends: bb}, bb: {extends: aa}} # here
  errors: [aa -> bb -> aa]
- name: no workload is an error, since nothing would be pruned silently
  config: {} # here
  errors: [the inputs hold no workload]
- name: an option that a profile cannot use
  environment: {defaults: {scaling: {replicas: 3}}}
  workloads:
    aa: {platform: {profile: job}}
    bb: {platform: {profile: job, scaling: {replicas: 2}}} # here
  errors: ['the profile "job" cannot use the option scaling']
- name: a shared resource is made once
  workloads:
    aa: {main: {variables: {H: "${resources.db.host} ${resources.dns.host}"}}, resources: {db: {type: postgres, id: orders, params: {version: 16}}, dns: {type: dns, id: shop}}}
    bb: {main: {variables: {H: "${resources.pg.host} ${resources.dns.host}"}}, resources: {pg: {type: postgres, id: orders}, dns: {type: dns, id: shop}}}
  must: [size(Cluster) == 1 && env.aa.H == env.bb.H, 'env.aa.H.matches("^postgres-orders-[0-9a-f]{8}-rw shop.localhost$")']
- name: users of a shared resource must agree
  workloads:
    aa: {resources: {db: {type: postgres, id: orders, params: {version: 16}}, mq: {type: redis, id: jobs}}}
    bb: {resources: {db: {type: postgres, id: orders, params: {version: 17}}}} # here
    cc: {platform: {namespace: other}, resources: {mq: {type: redis, id: jobs}}} # here
  errors: [differ between its users, is used from the namespaces]
- name: only needs an owner for what is shared
  config: {only: [aa]}
  workloads: &sharers
    aa: {main: {variables: {P: "${resources.db.password}"}}, resources: {db: {type: redis, id: jobs}}} # here
    bb: {resources: {db: {type: redis, id: jobs}}}
  errors: ["owner: aa"]
- name: the owner's render emits it
  config: {only: [bb]}
  environment: &owned {bindings: [{match: {type: redis, id: jobs}, owner: bb}]}
  workloads: *sharers
  must: ['size(StatefulSet) == 1 && Deployment.map(n, n) == ["bb"]']
- name: another's render refers to it
  config: {only: [aa]}
  environment: *owned
  workloads: *sharers
  must: ['names == ["ServiceAccount/aa", "Deployment/aa"] && env.aa.P.startsWith("<redis-jobs-")']
- name: a typo in a context workload fails only its own render
  config: {only: [api]}
  workloads:
    api: {platform: {security: {isolate: true}}, ports: {http: {port: 80}}}
    web: {main: {imge: x, variables: {A: "${nope}"}}, resources: {api: {type: service}, db: {type: postgress}}}
  must: ['"api-allow-from-web" in NetworkPolicy && !("web" in Deployment)']
- name: but a call that cannot be read is not cut off silently
  config: {only: [api]}
  workloads:
    api: {platform: {security: {isolate: true}}, ports: {http: {port: 80}}}
    aa: {resources: {api: {type: service, params: {prot: 80}}}} # here
    bb: {resources: {api: {type: servce}}} # here
    cc: {resorces: {api: {type: service}}} # here
    dd: {resources: {be: {type: service, parms: {workload: api}}}} # here
    ee: {main: {imge: a}, resources: {api: {type: postgres}}}
  errors: ['no field "prot"', unknown type "servce", 'no field "resorces"', 'no field "parms"']
- name: selectors cannot overlap
  workloads:
    aa: {resources: {db: {type: redis}}} # here
    aa-db: {platform: {profile: job}}
  errors: [Service aa-db of resource "db" also selects the pods of Job aa-db, StatefulSet aa-db of resource "db" also selects]
- name: settings that Kubernetes would refuse
  environment:
    secretStore: {vault: {server: "https://me:hunter2@vault"}} # here
  errors: ['with no password, not "https://…@vault"']
- name: and more of them
  environment:
    settings:
      pod: {tolerations: [{value: a}]} # here
  workloads: {web: {}}
  errors: [a toleration needs a key]
- name: a database's request above its limit
  environment: {settings: {redis: {resources: {requests: {memory: 1Gi}, limits: {memory: 1Mi}}}}}
  workloads: {web: {resources: {kv: {type: redis}}}} # here
  errors: [request 1Gi is above its limit 1Mi]
- name: strict makes a warning an error
  config: {strict: true}
  workloads: {web: {resources: {data: {type: volume}}}} # here
  errors: ["error: no container mounts"]
- name: add-ons that run once
  config: {scope: environment}
  environment:
    addons: [namespace, namespace-rbac, platform-metadata]
    settings: {namespace: {quota: {pods: 9}}, namespace-rbac: {adminGroups: [devs]}}
    defaults: {namespace: "${workload.team}", team: shop, security: {podSecurity: restricted}}
  workloads: {aa: {}, bb: {platform: {team: pay}}}
  must:
  - Namespace.map(n, n) == ["pay", "shop"] && size(Deployment) == 0 && size(names) == 8
  - Namespace.shop.metadata.labels["pod-security.kubernetes.io/enforce"] == "restricted" && "kustomize.toolkit.fluxcd.io/prune" in Namespace.shop.metadata.annotations
  - RoleBinding["platform-admin"].subjects[0].name == "devs" && ConfigMap["platform-metadata"].data.environment == "test"
- name: by default they do not run
  environment: {addons: [namespace], defaults: {namespace: shop}}
  workloads: {web: {}}
  must: [size(Namespace) == 0]
- name: text that cannot be expanded gets one message, wherever it stands
  environment:
    secretStore: {vault: {role: shop,
      server: "https://${environment.nam}"}} # here
    bindings:
    - match: {type: queue}
      blueprint: queue
      params: {name: "${workload.nam}"} # here
    - match: {type: topic}
      blueprint: topic
      settings: {region: "${environment.region}"} # here
  blueprints:
    queue: {provides: {resource: queue}, params: {name: string | required=true}}
    topic: {provides: {resource: topic}, settings: {region: string | required=true}}
  workloads:
    aa: {resources: {queue: {type: queue}, topic: {type: topic}}}
    bb: {main: {variables: {KEY: "${resources.key.value}"}}, resources: {key: {type: secret}}}
    cc: {platform: {security: {allowNamespaces: ["${{ values.owner }}"]}}} # here
  errors: ["${environment.nam}", "${workload.nam}", "${environment.region}", a template was not filled in]
- name: under only, an object that a context workload makes too
  config: {only: [api]}
  workloads:
    api: {resources: {cache: {type: redis}}} # here
    api-cache: {ports: {http: {port: 80}}}
    api-broken: {resources: {db: {type: nothing}}}
  errors: [Service api-cache would be made twice]
- name: under only, names that are alike but make different objects
  config: {only: [api]}
  workloads:
    api: {resources: {cache: {type: dns}}}
    api-cache: {ports: {http: {port: 80}}}
  must: [size(Deployment) == 1]
- name: a binding with a misspelt type cannot leave production an empty database
  environment:
    bindings: [{match: {type: postgress}, outputs: {host: orders.example.com}}] # here
  workloads: {web: {resources: {db: {type: postgres}}}}
  errors: ['did you mean "postgres"?']
- name: a type that is only like another is bound by itself
  environment:
    bindings: [{match: {type: postgres-ro}, outputs: {host: a}}, {match: {type: redis7}, outputs: {host: a}}, {match: {type: mssql}, outputs: {host: a}}]
  workloads: {web: {resources: {db: {type: postgres}, kv: {type: redis}, my: {type: mysql}}}}
  must: [size(Cluster) == 1 && size(StatefulSet) == 2]
- name: a team that makes a built-in option invalid is pointed at
  environment: {extends: fawkes}
  workloads:
    web: {platform: {team: Payments}} # here
  errors: [platform.namespace must be]
