- name: references decide the order, and what is left out takes its readers along
  blueprints:
    thing:
      provides: {resource: thing}
      types: {Zone: {name: string | required=true, size: integer | default=2}}
      params: {zones: "[]Zone", extra: boolean | default=false}
      resources:
      - {id: index, template: {apiVersion: v1, kind: ConfigMap, metadata: {name: index}, data: {all: '${each.map(c, c.metadata.name).join(",")}', gone: "${omit()}"}}}
      - id: each
        forEach: [{zone: "${params.zones}"}, {n: "${lists.range(zone.size)}"}]
        template: {apiVersion: v1, kind: ConfigMap, metadata: {name: "${zone.name}-${n}"}}
      - {id: extra, includeWhen: ["${params.extra}"], template: {apiVersion: v1, kind: ConfigMap, metadata: {name: extra}}}
      - {id: reader, template: {apiVersion: v1, kind: ConfigMap, metadata: {name: "${extra.metadata.name}-reader"}}}
      outputs: {nested: {a: {b: 1}}, "*": "any ${key}"}
      contributes: {variables: {ADDED: "yes", MINE: theirs}, podAnnotations: {a: b}}
  workloads:
    web:
      main: {variables: {A: "${resources.it.nested.a.b} ${resources.it.other}", MINE: mine}}
      resources: {it: {type: thing, params: {zones: [{name: a}, {name: b, size: 1}]}}}
  must:
  - 'ConfigMap.index.data == {"all": "a-0,a-1,b-0"} && size(ConfigMap) == 4'
  - 'env.web == {"A": "1 any other", "ADDED": "yes", "MINE": "mine"}'
- name: a team's blueprint replaces or extends a built-in
  blueprints:
    redis: {extends: redis, let: {port: 7000}, outputs: {username: null}}
    dns: {provides: {resource: dns}, outputs: {host: ours}}
  workloads: {web: {main: {variables: {A: "${resources.re.port} ${resources.dns.host}"}}, resources: {re: {type: redis}, dns: {type: dns}}}}
  must: ['env.web.A == "7000 ours" && Service["web-re"].spec.ports[0].port == 7000']
- name: faults in a blueprint show without its being used
  blueprints:
    aa:
      provides: {resource: aa}
      params: {size: integer}
      outputs:
        a: ${params.sise} # here
        b: ${wrokload.name} # here
        c: ${1 +} # here
        d: ${safename("a", 20)} # here
      resources:
      - {id: x, template: {metadata: {name: "${y.metadata.name}"}}}
      - {id: y, template: {metadata: {name: "${x.metadata.name}"}}} # here
    bb:
      params:
        a: strnig # here
        b: string | defualt=1 # here
        c: integer | default=many # here
      resouces: [] # here
  errors: ['"size"?', '"workload"?', not valid CEL, '"safeName"?', x -> y -> x, '"string"?', '"default"?', a whole number, '"resources"?']
- name: checks and markers point at the user's line
  blueprints:
    aa:
      provides: {resource: aa}
      params: {size: integer | minimum=1, word: 'string | validation="self != ''no''"'}
      checks: [{when: "${params.?size.orValue(0) > 5}", at: params.size, error: "${params.size} is too big", hint: try 5}]
  workloads:
    web:
      resources:
        r1: {type: aa, params: {size: 0}} # here
        r2: {type: aa, params: {word: "no"}} # here
        r3:
          type: aa
          params:
            size: 6 # here
  errors: [at least 1, must satisfy, "6 is too big\n  try 5"]
- name: a secret cannot be written into an object
  blueprints:
    aa: {provides: {resource: aa}, resources: [{id: a, template: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: 'x${storeRef("k")}'}}}]} # here
  workloads: {web: {resources: {it: {type: aa}}}}
  errors: [cannot be written into an object]
- name: a shared resource cannot see a workload
  blueprints: {aa: {provides: {resource: aa}, outputs: {a: "${workload.name}"}}} # here
  workloads: {web: {main: {variables: {A: "${resources.it.a}"}}, resources: {it: {type: aa, id: it}}}}
  errors: [a shared resource cannot see workload]
- name: verify refuses dangling references
  blueprints:
    aa:
      provides: {resource: aa}
      resources:
      - {id: a, template: {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a}, spec: {rules: [{http: {paths: [{backend: {service: {name: web, port: {number: 81}}}}]}}]}}}
      outputs: {token: '${secretRef("nowhere", "k")}'}
  workloads:
    web: {main: {variables: {A: "${resources.it.token}"}}, ports: {http: {port: 80}}, resources: {it: {type: aa}}} # here
  errors: ["Secret nowhere, which nothing makes", "port 81 of Service web"]
- name: verify refuses what operators and API servers would
  blueprints:
    aa:
      provides: {resource: aa}
      resources:
      - {id: a, template: {apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: {name: a}, spec: {imageName: "pg:latest", storage: {size: 1Gi}}}}
      - {id: b, template: {apiVersion: v1, kind: ConfigMap, metadata: {name: b}, data: {port: 80}}}
      - {id: c, template: {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: c}, spec: {dataFrom: [{sourceRef: {generatorRef: {kind: Password}}}]}}}
      - {id: d, template: {apiVersion: kafka.strimzi.io/v1, kind: KafkaTopic, metadata: {name: d}}}
      - {id: e, template: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: e}, spec: {maxUnavailable: 0}}}
      - {id: f, template: {apiVersion: v1, kind: Secret, metadata: {name: f}, stringData: {a: b}}}
      - {id: g, template: {apiVersion: v1, kind: Service, metadata: {name: 1g}, spec: {prots: []}}}
  workloads: {web: {resources: {it: {type: aa}}}} # here
  errors: [tag starts with, cannot be this number, would be replaced, strimzi.io/cluster, block every drain, holds values, start with a letter, unknown field "spec.prots"]
- name: an add-on cannot break the pods' standard
  blueprints: {agent: {provides: {addon: workload}, contributes: {pod: {hostNetwork: true}}}}
  environment: {addons: [agent]}
  workloads: {web: {}} # here
  errors: [refused under baseline]
- name: a team's profile keeps isolation, and may hand everything over
  blueprints:
    managed:
      provides: {profile: managed}
      provisioning: false
      resources: [{id: app, template: {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {type: "${workload.resources[1].type}", host: "${workload.podTemplate.spec.containers[0].env[0].value}"}}}]
  environment: {defaults: {security: {isolate: true}}, overrides: [{match: {labels: {tier: managed}}, platform: {profile: managed}}]}
  workloads:
    web: {metadata: {labels: {tier: managed}}, main: {variables: {H: "${resources.db.host}"}}, resources: {db: {type: unheard-of}, api: {type: service}}}
    api: {ports: {http: {port: 80}}}
  must:
  - 'ConfigMap.app.data == {"type": "unheard-of", "host": "${resources.db.host}"}'
  - '"web-deny-ingress" in NetworkPolicy && "api-allow-from-web" in NetworkPolicy && !("web" in Deployment)'
- name: a kro definition reads supplied objects, and keeps tenants apart
  environment: {consumerCluster: c1}
  documents:
  - &definition
    apiVersion: krop.opendefense.cloud/v1alpha1
    kind: ResourceGraphDefinition
    metadata: {name: cache}
    spec:
      schema:
        apiVersion: v1alpha1
        kind: Cache
        spec: {size: integer | default=1 maximum=9}
        status: {host: "${server.metadata.name}", ready: "${server.status.ready}"} # here
      resources:
      - {id: zones, externalRef: {apiVersion: v1, kind: ConfigMap, metadata: {selector: {matchLabels: {zone: "yes"}}}}}
      - {id: server, target: host, template: {apiVersion: v1, kind: ConfigMap, metadata: {name: server, namespace: shared}, data: {zones: '${zones.map(z, z.metadata.name).join("+")}'}}}
      - {id: link, template: {apiVersion: v1, kind: ConfigMap, metadata: {name: "${schema.metadata.name}"}, data: {server: "${server.metadata.name}", size: "${string(schema.spec.size)}"}}}
  - {apiVersion: kro.run/v1alpha1, kind: Cache, metadata: {name: aa, namespace: one}}
  - {apiVersion: kro.run/v1alpha1, kind: Cache, metadata: {name: aa, namespace: two, annotations: {krop.opendefense.cloud/consumer-cluster: c2}}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: z2, labels: {zone: "yes"}}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: z1, labels: {zone: "yes"}}}
  must:
  - size(names) == 4 && ConfigMap.aa.data.size == "1" && ConfigMap[ConfigMap.aa.data.server].data.zones == "z1+z2"
  - names.exists(n, n.startsWith("ConfigMap/c1-aa-server-")) && names.exists(n, n.startsWith("ConfigMap/c2-aa-server-"))
- name: a target picks one part
  config: {target: host}
  documents: [*definition, {apiVersion: kro.run/v1alpha1, kind: Cache, metadata: {name: aa, namespace: one}}]
  must: ['size(names) == 1 && ConfigMap.all(n, ConfigMap[n].metadata.annotations["score-krm.dev/target"] == "host")']
- name: a definition serves a Score type
  environment: &bound {defaults: {namespace: shop}, bindings: [{match: {type: memcached}, blueprint: cache}]}
  documents: [*definition]
  workloads: {web: {main: {variables: {H: "${resources.mc.host}"}}, resources: {mc: {type: memcached, params: {size: 3}}}}}
  must: ['ConfigMap["web-mc"].data.size == "3" && env.web.H in ConfigMap']
- name: but not with what only a cluster knows
  environment: *bound
  documents: [*definition]
  workloads: {web: {main: {variables: {H: "${resources.mc.ready}"}}, resources: {mc: {type: memcached}}}}
  errors: ["only a cluster knows server.status\n  rendering never asks a cluster; save the object among the inputs"]
- name: instances are checked
  documents:
  - *definition
  - {apiVersion: kro.run/v1alpha1, kind: Cache, metadata: {name: aa}, spec: {size: 10}} # here
  - {apiVersion: kro.run/v1alpha1, kind: Cahce, metadata: {name: bb}} # here
  errors: [at most 9, '"Cache"?']
- name: a status that is missing has no fallback
  documents:
  - apiVersion: kro.run/v1alpha1
    kind: ResourceGraphDefinition
    metadata: {name: net}
    spec:
      schema: {apiVersion: v1alpha1, group: acme.io, kind: Net, spec: {size: integer}}
      resources:
      - {id: vpc, template: {apiVersion: example.com/v1, kind: VPC, metadata: {name: vpc}}}
      - {id: aa, template: {apiVersion: v1, kind: ConfigMap, metadata: {name: aa}, data: {id: "${vpc.?status.?id}"}}} # here
      - {id: bb, template: {apiVersion: v1, kind: ConfigMap, metadata: {name: bb}, data: {id: '${has(vpc.status) ? vpc.status.id : ""}'}}} # here
  - {apiVersion: acme.io/v1alpha1, kind: Net, metadata: {name: one}}
  errors: [only a cluster knows vpc.status, only a cluster knows vpc.status]
- name: an instance needs its definition's group
  documents:
  - apiVersion: kro.run/v1alpha1
    kind: ResourceGraphDefinition
    metadata: {name: net}
    spec:
      schema: {apiVersion: v1alpha1, group: acme.io, kind: Net, spec: {size: integer}}
      resources: [{id: vpc, template: {apiVersion: example.com/v1, kind: VPC, metadata: {name: vpc}}}]
  - {apiVersion: acme.com/v1alpha1, kind: Net, metadata: {name: two}} # here
  - {apiVersion: kro.run/v1alpha1, kind: Net, metadata: {name: three}} # here
  - {apiVersion: cloud.example.com/v1, kind: Net, metadata: {name: supplied}}
  errors: ["declares acme.io/v1alpha1, not acme.com", "declares acme.io/v1alpha1, not kro.run"]
- name: calls whose cost is counted first give their usual results
  blueprints:
    sums:
      provides: {resource: sums}
      outputs:
        all: >-
          ${[string(size([1, 1, 2].distinct())), string(sets.contains([1, 2], [2])), string("abcb".lastIndexOf("b")), string([5, 6].indexOf(6)),
            string(matches("ab", "^a")), "a1b22".findAll("[0-9]+", 5).join("+"), string("xy".find("y").matches("y".find(".")))].join(" ")}
  workloads: {web: {main: {variables: {A: "${resources.it.all}"}}, resources: {it: {type: sums}}}}
  must: [env.web.A == "2 true 3 1 true 1+22 true"]
