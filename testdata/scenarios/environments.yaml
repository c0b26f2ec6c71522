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
- name: the first rule under profiles chooses for a workload that names no profile
  environments:
    company: {profiles: [{profile: rollout}]}
    prod:
      extends: company
      profiles:
      - {match: {hasPorts: false, matchExpressions: [{key: sort, operator: In, values: [batch]}]}, profile: job}
  config: {environment: prod}
  workloads:
    report: {platform: {labels: {sort: batch}}}
    served: {platform: {labels: {sort: batch}}, ports: {web: {port: 80}}}
    own: {platform: {labels: {sort: batch}, profile: deployment}}
  must:
  - '"report" in Job && "served" in Rollout && "own" in Deployment'
- name: matchExpressions picks workloads and their private resources, but no shared one
  environment:
    overrides:
    - {match: {matchExpressions: [{key: tier, operator: Exists}]}, platform: {scaling: {replicas: 4}}}
    bindings:
    - {match: {type: postgres, matchExpressions: [{key: tier, operator: In, values: [gold]}]}, params: {storage: 9Gi}}
    - {match: {type: postgres, matchExpressions: [{key: tier, operator: NotIn, values: [gold]}]}, params: {storage: 2Gi}}
  workloads:
    gold: {platform: {labels: {tier: gold}}, resources: {db: {type: postgres}}}
    plain: {resources: {db: {type: postgres}, common: {type: postgres, id: common}}}
  must:
  - Deployment.gold.spec.replicas == 4 && Deployment.plain.spec.replicas == 1
  - Cluster["gold-db"].spec.storage.size == "9Gi" && Cluster["plain-db"].spec.storage.size == "2Gi"
  - Cluster.exists(n, Cluster[n].spec.storage.size == "1Gi")
- name: an expression's values must go with its operator
  environment:
    profiles:
    - {match: {matchExpressions: [{key: tier, operator: In}]}, profile: job} # here
    - {match: {matchExpressions: [{key: tier, operator: Exists, values: [gold]}]}, profile: job} # here
  errors: [the operator In needs values, the operator Exists takes no values]
- name: spec.profile may not contradict the annotation
  documents:
  - apiVersion: score.dev/v1b1
    kind: Workload
    metadata: {name: torn, annotations: {score.dev/profile: job}}
    spec: {profile: rollout, containers: {main: {image: nginx}}} # here
  errors: [spec.profile differs from the profile "job"]
