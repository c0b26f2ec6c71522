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
- name: a merge changes single fields of an inherited object, also inside what an expression gives
  blueprints:
    tuned:
      extends: redis
      provides: {}
      resources:
      - id: server
        merge:
          metadata: {annotations: {owner: "${resource.key}"}}
          spec:
            template:
              spec:
                enableServiceLinks: null
                containers: [{name: server, resources: {limits: {memory: 2Gi}}}]
    finer:
      extends: tuned
      provides: {resource: redis}
      resources: [{id: server, merge: {spec: {minReadySeconds: 7}}}]
  environment: {bindings: [{match: {type: redis}, blueprint: finer}]}
  workloads: {web: {resources: {cache: {type: redis}}}}
  must:
  - StatefulSet["web-cache"].spec.minReadySeconds == 7
  - StatefulSet["web-cache"].metadata.annotations.owner == "cache"
  - StatefulSet["web-cache"].metadata.annotations["argocd.argoproj.io/sync-options"].contains("Prune=false")
  - size(pod["web-cache"].containers) == 1 && pod["web-cache"].containers[0].image.contains("redis")
  - pod["web-cache"].containers[0].resources.limits.memory == "2Gi"
  - has(pod["web-cache"].containers[0].resources.requests.cpu) && !has(pod["web-cache"].enableServiceLinks)
- name: a merge needs an inherited object, and keeps its kind
  blueprints:
    redis:
      extends: redis
      resources:
      - {id: sever, merge: {spec: {}}} # here
      - {id: server, merge: {kind: Deployment}} # here
  workloads: {web: {}}
  errors: ['no inherited template with the id "sever"', cannot change apiVersion or kind]
- name: a misspelt field in a merge is refused
  blueprints:
    redis: {extends: redis, resources: [{id: server, merge: {spec: {minReadySecond: 7}}}]}
  workloads: {web: {resources: {cache: {type: redis}}}} # here
  errors: [minReadySecond]
