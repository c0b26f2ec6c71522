- name: variables reach the container as Score resolves them
  environment: {values: {RAW: "${resources.x.y} $(A) $$", VERSION: 1.10}}
  workloads:
    web:
      metadata: {owner: {team: a}, annotations: {a.io/b: c}}
      main:
        variables:
          A: plain
          ESCAPED: $${HOME} $$ $(A)
          META: ${metadata.name} ${metadata.owner} ${metadata.annotations.a\.io/b}
          RAW: ${resources.env.RAW}
          TYPED: 0644
          VERSION: ${resources.env.VERSION}
          "on": on
          EMPTY:
      resources: {env: {type: environment}}
  must:
  - env.web.ESCAPED == "${HOME} $ $(A)"
  - env.web.META == 'web {"team":"a"} c'
  - env.web.RAW == "${resources.x.y} $(A) $$"
  - env.web.TYPED == "0644" && env.web.VERSION == "1.10" && env.web.on == "on" && env.web.EMPTY == ""
  - Deployment.web.spec.template.metadata.annotations["a.io/b"] == "c"
  - pod.web.enableServiceLinks == false && pod.web.serviceAccountName == "web"
- name: args resolve only resources and metadata
  workloads:
    web:
      main: {args: ["$${X} $(Y) ${Z}", "--name=${metadata.name}", "--key=${resources.keys.k}"]}
      resources: {keys: {type: secret}}
  must:
  - pod.web.containers[0].args[0] == "$${X} $(Y) ${Z}" && pod.web.containers[0].args[1] == "--name=web"
  - pod.web.containers[0].args[2] == "--key=$(" + pod.web.containers[0].env[0].name + ")"
- name: files of every kind
  config: {files: {note.txt: "from ${metadata.name}"}}
  workloads:
    web:
      main:
        files:
          /a/source: {source: note.txt, mode: 0600}
          /a/raw: {content: "${HOME}", noExpand: true}
          /a/binary: {binaryContent: AAH/}
          /a/secret: {content: "${resources.keys.cert}"}
          /a/mixed: {content: "{{ .x }} {${resources.keys.token}}"}
      resources: {keys: {type: secret}}
  must:
  - 'ConfigMap.all(n, ConfigMap[n].data == {"main_a_source": "from web", "main_a_raw": "${HOME}"} && ConfigMap[n].binaryData == {"main_a_binary": "AAH/"})'
  - size(ConfigMap) == 1 && pod.web.volumes[0].configMap.items.exists(i, i.?mode.orValue(0) == 384)
  - pod.web.containers[0].volumeMounts.all(m, m.subPath != "" && m.readOnly)
  - ExternalSecret["web-secrets"].spec.data.map(d, d.remoteRef.property) == ["cert"]
  - size(ExternalSecret) == 2 && size(pod.web.volumes[1].projected.sources) == 2
- name: volumes with a path, read-only, and an existing claim
  workloads:
    web:
      main:
        volumes:
          /data: {source: "${resources.data}", path: /sub/, readOnly: true}
          /old: {source: legacy}
          /scratch: {source: "${resources.tmp}"}
      resources: {data: {type: volume}, tmp: {type: volume, class: ephemeral}}
  must:
  - 'pod.web.containers[0].volumeMounts[0] == {"name": "data", "mountPath": "/data", "subPath": "sub", "readOnly": true}'
  - pod.web.volumes.exists(v, v.?persistentVolumeClaim.claimName.orValue("") == "legacy") && pod.web.volumes.exists(v, has(v.emptyDir))
  - PersistentVolumeClaim.map(n, n) == ["web-data"] && PersistentVolumeClaim["web-data"].spec.resources.requests.storage == "1Gi"
  - PersistentVolumeClaim["web-data"].metadata.annotations["argocd.argoproj.io/sync-options"] == "Prune=false,Delete=false"
  - 'Deployment.web.spec.strategy.rollingUpdate == {"maxSurge": 0, "maxUnavailable": 1}'
- name: before makes init containers and sidecars, in order
  workloads:
    web:
      containers:
        app: {image: nginx}
        aa-migrate: {image: nginx, before: {app: {ready: complete}}}
        proxy: {image: nginx, readinessProbe: {exec: {command: [ok]}}, before: {aa-migrate: {ready: healthy}}}
        tail: {image: nginx, before: {app: {ready: started}}}
  must:
  - pod.web.initContainers.map(c, c.name + " " + c.?restartPolicy.orValue("")) == ["proxy Always", "aa-migrate ", "tail Always"]
  - pod.web.initContainers[0].startupProbe.exec.command == ["ok"] && pod.web.containers.map(c, c.name) == ["app"]
- name: ordinary variations
  workloads:
    web:
      main:
        resources: {requests: {cpu: 0.5, memory: 512K}, limits: {memory: 1.5Gi}}
        files: [{target: /a, content: [one, two], mode: 644}]
        volumes: [{target: /b, source: claim, read_only: "true"}]
        variables:
        livenessProbe: {httpGet: {path: /, port: "8080", scheme: https}, periodSeconds: 7}
      ports: {a-very-long-port-name-indeed: {port: "80", protocol: tcp, targetPort: 8080}}
      resources:
  must:
  - 'pod.web.containers[0].resources == {"requests": {"cpu": "500m", "memory": "512k"}, "limits": {"memory": "1536Mi"}}'
  - ConfigMap.exists(n, ConfigMap[n].data.main_a == "one\ntwo") && pod.web.containers[0].volumeMounts[1].readOnly
  - pod.web.containers[0].livenessProbe.periodSeconds == 7 && pod.web.containers[0].livenessProbe.httpGet.scheme == "HTTPS"
  - Service.web.spec.ports[0].port == 80 && !has(pod.web.containers[0].ports[0].name)
- name: a Workload resource in score-orchestrator's shape
  documents:
  - apiVersion: score.dev/v1b1
    kind: Workload
    metadata: {name: web, namespace: shop}
    spec:
      platform: {scaling: {replicas: 0}}
      containers: {main: {image: nginx, variables: {HOST: "${resources.db.outputs.host}"}}}
      service: {ports: [{port: 8080}]}
      resources: {db: {type: postgres}}
  must:
  - env.web.HOST == "web-db-rw" && Service.web.spec.ports[0].name == "port-8080"
  - Deployment.web.metadata.namespace == "shop" && Deployment.web.spec.replicas == 0
- name: names at Score's limits
  environment: {settings: {mssql: {acceptEULA: true}, ingress: {namespace: edge}}, defaults: {security: {isolate: true}, scaling: {maxReplicas: 2}, resources: {requests: {cpu: 1}}}}
  workloads:
    1-23456789-123456789-123456789-123456789-123456789-123456789-12:
      platform: {profile: statefulset}
      main: {files: {/a: {content: a}}, volumes: {/b: {source: "${resources.2-23456789-123456789-123456789-123456789-123456789-123456789-12}"}}}
      ports: {"80": {port: 80}}
      resources:
        2-23456789-123456789-123456789-123456789-123456789-123456789-12: {type: volume}
        3-23456789-123456789-123456789-123456789-123456789-123456789-12: {type: redis}
        db: {type: postgres, id: 4.23456789-123456789-123456789-123456789-123456789-123456789-12}
        mq: {type: amqp}
        route: {type: route, params: {host: a.example.com}}
    9-23456789-123456789-123456789-123456789-123456789-123456789-12: {platform: {profile: cronjob, schedule: "@daily"}}
  must:
  - Service.all(n, size(n) <= 63 && n.matches("^[a-z]")) && StatefulSet.all(n, size(n) <= 52) && CronJob.all(n, size(n) <= 52)
  - size(Cluster) == 1 && Cluster.all(n, size(n) <= 50)
  - HorizontalPodAutoscaler.exists(n, HorizontalPodAutoscaler[n].spec.scaleTargetRef.name in StatefulSet)
- name: names that collide once joined
  workloads:
    aa: {main: {volumes: {/a: {source: "${resources.bb-cc}"}}}, resources: {bb-cc: {type: volume}}}
    aa-bb: {main: {volumes: {/a: {source: "${resources.cc}"}}}, resources: {cc: {type: volume}}} # here
  errors: ['PersistentVolumeClaim aa-bb-cc would be made twice: for resource "bb-cc" of workload "aa", and for resource "cc" of workload "aa-bb"']
- name: an id cannot reach a private resource
  workloads:
    api: {main: {variables: {H: "${resources.db.host}", K: "${resources.keys.k}"}}, resources: {db: {type: redis}, keys: {type: secret}}}
    spy: {main: {variables: {H: "${resources.db.host}", K: "${resources.keys.k}"}}, resources: {db: {type: redis, id: api-db}, keys: {type: secret, id: api.keys}}}
  must: [env.api.H != env.spy.H && env.api.K != env.spy.K]
- name: all problems come at once, in file order
  workloads:
    web:
      main:
        varaibles: {} # here
        variables:
          A: ${resources.db.pasword} # here
          B: ${resources.bd.host} # here
          C: ${HOME:-x} # here
          D: ${metadata.nmae} # here
          E: ${resources.db} # here
        readinessProbe: {httpGet: {pth: /, port: 80}} # here
      resources:
        db: {type: postgres}
        cache: {type: reddis} # here
        big: {type: postgres, class: larg} # here
        disk: {type: volume, params: {sise: 1Gi}} # here
  errors:
  - did you mean "variables"?
  - "resource \"db\" has no output \"pasword\"\n  did you mean \"password\"?"
  - did you mean "db"?
  - write $${HOME:-x}
  - did you mean "name"?
  - needs the name of an output
  - did you mean "path"?
  - "did you mean \"redis\"?"
  - no binding or blueprint offers the class "larg"
  - did you mean "size"?
- name: cycles
  workloads:
    web:
      resources:
        aa: {type: dns, params: {host: "${resources.bb.host}"}}
        bb: {type: dns, params: {host: "${resources.aa.host}"}} # here
    api:
      containers:
        aa: {image: nginx, before: {bb: {ready: started}}} # here
        bb: {image: nginx, before: {aa: {ready: started}}}
  errors: [aa -> bb -> aa, "containers wait for each other in a cycle"]
- name: what Kubernetes would refuse
  workloads:
    web:
      main:
        resources: {requests: {cpu: 2}, limits: {cpu: 1}} # here
        volumes: {/a: {source: claim}}
        files:
          /a/: {content: a} # here
          relative: {content: a} # here
          /b: {content: a, binaryContent: YQ==} # here
        variables: {"ÅR": "1"} # here
      ports:
        aa: {port: 80}
        bb: {port: 80} # here
  errors: [request 2 is above its limit 1, mounted twice, not an absolute path, exactly one of, printable ASCII, are both 80/TCP]
- name: templates that were not filled in
  workloads:
    web: {main: {image: "example.com/{{ .Values.name }}"}} # here
    api: {metadata: {name: "${{ values.name }}"}} # here
  errors: [a template was not filled in, a template was not filled in]
- name: a slip in metadata is not ignored
  workloads: {web: {metadata: {platfrom: {profile: job}}}} # here
  errors: ['did you mean "platform"?']
- name: two workloads of one name
  workloads: {web: {}} # here
  documents: [{apiVersion: score.dev/v1b1, metadata: {name: web}, containers: {main: {image: nginx}}}] # here
  errors: [two workloads named "web"]
- name: images are set by workload or container
  config: {images: {web: "example.com/web:2", api/side: "example.com/side:3"}}
  workloads:
    web: {containers: {main: {image: .}, proxy: {image: envoy}}}
    api: {containers: {main: {image: nginx}, side: {image: old}}}
  must: ['pod.web.containers.map(c, c.image) == ["example.com/web:2", "envoy"] && pod.api.containers[1].image == "example.com/side:3"']
- name: without images, an unset image is left for the overlay
  workloads: {web: {main: {image: .}}}
  must: ['pod.web.containers[0].image == "score.invalid/web/main"']
- name: with images, an unset image is an error
  config: {images: {wbe: "example.com/web:2"}} # here
  workloads: {web: {main: {image: .}}} # here
  errors: ['did you mean "web"?', the image of web/main is not set]
