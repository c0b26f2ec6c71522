- name: a rule that would pick too much, or do nothing, is refused
  environment:
    bindings:
    - {match: {type: postgres, id: null}, outputs: {host: a}} # here
    overrides:
    - match: {name: other} # here
    - match: # here
      platform: {scaling: {replicas: 0}}
    - match:
        labels: {tier: } # here
      platform: {scaling: {replicas: 0}}
  workloads: {app: {}}
  errors: [id has no value, neither platform nor score, this match is empty, tier has no value]
- name: a match that can never hold is refused
  environment:
    bindings: [{match: {type: volume, class: ephemerall}, params: {size: 1Gi}}] # here
    overrides: [{match: {profile: cronjbo}, platform: {team: aa}}] # here
  workloads: {app: {}}
  errors: [did you mean "ephemeral", did you mean "cronjob"]
- name: a match that nearly fits is a warning
  environment:
    bindings:
    - {match: {type: postgres, id: order}, outputs: {host: a}} # here
    - {match: {type: redis}, settings: {defaultStorage: 2Gi}}
    - {match: {type: redis, id: cache}, outputs: {host: a}} # here
    overrides:
    - {match: {name: chekout}, platform: {team: aa}} # here
    - {match: {labels: {tier: fronted}}, platform: {team: aa}} # here
    - {platform: {probes: {mian: {liveness: {periodSeconds: 1}}}}} # here
  workloads: {checkout: {platform: {labels: {tier: frontend}}, resources: {db: {type: postgres, id: orders}}}}
  warnings: ['"orders" falls back to a new one', never applies, did you mean "checkout", did you mean "frontend", did you mean "main"]
- name: a match for another app is no fault
  environment:
    bindings:
    - {match: {type: postgres, id: orders2}, outputs: {host: a}}
    - {match: {type: postgres, id: order}, outputs: {host: a}}
    overrides:
    - {match: {name: app}, platform: {team: aa}}
    - {match: {namespace: zone-b}, platform: {team: bb}}
  workloads:
    api: {platform: {namespace: zone-a}, resources: {db: {type: postgres, id: orders1}, old: {type: postgres, id: order}}}
  must: [size(Cluster) == 1]
- name: an empty rule is named, though the output is right
  environment:
    bindings:
    - {match: {type: redis}} # here
    overrides:
    - {match: {name: api}, platform: {}} # here
    - {match: {labels: {}}, platform: {team: aa}} # here
  workloads: {api: {resources: {cache: {type: redis}}}}
  warnings: [only a match, this override is empty, labels is empty]
- name: a binding with only a match exempts its resources from a later one
  environment:
    bindings:
    - {match: {type: redis, workload: api}}
    - {match: {type: redis}, refuse: ask the platform team}
  workloads: {api: {resources: {cache: {type: redis}}}}
  must: ['"api-cache" in Service']
- name: a binding can refuse what no other has matched
  environment:
    bindings:
    - {match: {type: redis, id: shared}, outputs: {host: a}}
    - {match: {type: redis}, refuse: ask the platform team}
  workloads:
    aa: {resources: {cache: {type: redis, id: shared}}}
    bb: {resources: {cache: {type: redis}}} # here
  errors: [ask the platform team]
- name: a blank in an Environment is not passed over in silence
  environment:
    defaults:
      security:
        podSecurity: # here
      scaling: # here
      team: null
    settings:
      postgres:
        instances: # here
  workloads: {app: {}}
  warnings: ["warning: spec.defaults.security.podSecurity has no value", "note: spec.defaults.scaling is empty", "warning: settings.postgres.instances has no value"]
- name: an override for a container that is nearly named is refused
  environment: {overrides: [{score: {containers: {mian: {image: "nginx:2"}}}}]} # here
  workloads: {app: {}}
  errors: [did you mean "main"]
- name: what has slipped under metadata is refused
  workloads:
    aa: {metadata: {security: {allowFrom: [web]}}} # here
    bb: {platform: {team: aa}, metadata: {profile: job}} # here
    cc: {platform: {team: aa}, metadata: {replicas: 3}} # here
    dd: {metadata: {resources: {db: {type: postgres}}}} # here
    ee: {resources: {db: {type: postgres, metadata: {params: {storage: 9Gi}}}}} # here
    ff: {metadata: {strategy: Recreate}} # here
  errors: [under metadata.platform, under metadata.platform, under metadata.platform.scaling, at the left margin, put it beside type,
    under metadata.platform]
- name: a team's own keys under metadata keep working
  workloads:
    aa:
      platform: {team: aa}
      metadata: {team: bb, service: billing, security: {contact: someone}, profile: gold, schedule: weekdays, resources: {wiki: here}}
    bb: {metadata: {scaling: {replicas: 3}}, main: {variables: {PEERS: "${metadata.scaling.replicas}"}}}
    cc: {metadata: {serviceAccount: {name: legacy}}}
  must: [size(Deployment) == 3]
- name: an annotation that nearly sets an option is a warning
  workloads: {app: {metadata: {annotations: {score.dev/profle: job}}}} # here
  warnings: [did you mean "score.dev/profile"]
- name: a class under a resource's metadata is a warning
  workloads: {app: {resources: {db: {type: postgres, metadata: {class: large}}}}} # here
  warnings: [class has no effect]
- name: options in a score patch are refused, also if misspelt
  environment: {overrides: [{score: {metadata: {platfrom: {scaling: {replicas: 3}}}}}]} # here
  workloads: {app: {}}
  errors: [cannot change metadata.platfrom]
- name: the option kubernetes cannot undo a read-only root that the Environment demands
  environment: {overrides: [{platform: {security: {readOnlyRootFilesystem: true}}}]}
  workloads:
    app: {platform: {kubernetes: {containers: {main: {securityContext: {readOnlyRootFilesystem: false}}}}}} # here
  errors: [the option security.readOnlyRootFilesystem]
- name: the spec of an Environment under its metadata is refused
  documents:
  - {apiVersion: score-krm.dev/v1alpha1, kind: Environment, metadata: {name: prod, spec: {domain: example.com}}} # here
  workloads: {app: {}}
  errors: [metadata.spec would be ignored]
- name: a placeholder that is never closed is refused
  workloads:
    aa: {main: {variables: {A: "${metadata.name"}}} # here
    bb: {main: {args: ["--db=${resources.db.host"]}} # here
    cc: {platform: {annotations: {a: "${workload.name"}}} # here
    dd: {main: {variables: {A: "$${metadata.name ${"}}}
  errors: [has no closing, has no closing, has no closing]
- name: a size needs its unit
  workloads:
    aa: {main: {resources: {limits: {memory: 512}}}} # here
    bb: {resources: {db: {type: postgres, params: {storage: 10}}}} # here
    cc: {resources: {data: {type: volume, params: {size: "5", mountPath: /d}}}} # here
    dd: {main: {resources: {limits: {memory: 536870912}, requests: {memory: 0}}}}
  errors: [a size with its unit, a size with its unit, a size with its unit]
- name: a quota that the API server would refuse
  environment: {addons: [namespace], defaults: {namespace: demo}, settings: {namespace: {quota: {request.cpu: 4}}}} # here
  workloads: {app: {}}
  errors: [what a quota can limit]
- name: settings that the API server would refuse are reported once, where they are
  environment:
    settings:
      ingress: {className: nginx, annotations: {kubernetes.io/ingress.class: traefik}} # here
  workloads:
    aa: {ports: {http: {port: 80}}, resources: {route: {type: route, params: {host: a.example.com}}}}
    bb: {ports: {http: {port: 80}}, resources: {web: {type: route, params: {host: b.example.com}}}}
  errors: ["differs from the annotation kubernetes.io/ingress.class\n  the same holds for 1 more"]
- name: one mistake in an Environment is reported once
  environment: {defaults: {namespace: "${workload.team}"}} # here
  workloads: {aa: {}, bb: {}, cc: {}}
  errors: [the same holds for 2 more]
- name: ordinary files of other Score tools
  config: {images: {app: "app:1"}}
  workloads:
    app:
      containers: {main: {image: "", variables: {A: "${resources.db.host}", B: "${resources.files.aws_secret_access_key}"}}}
      resources: {db: {type: postgres, properties: {host: null, port: {required: true}}}, files: {type: s3}}
  must:
  - Deployment.app.spec.template.spec.containers[0].image == "app:1"
  - ExternalSecret["app-secrets"].spec.data[0].remoteRef.property == "secret_key"
- name: a default among properties would be lost
  workloads: {app: {resources: {db: {type: postgres, properties: {host: {default: localhost}}}}}} # here
  errors: [has no field "host"]
