- name: a provisioner serves a type that has no blueprint
  provisioners: |
    - uri: template://team/queue
      type: queue
      init: |
        size: {{ .Params.size | default 3 }}
      state: |
        name: q-{{ .SourceWorkload }}-{{ substr 0 8 .Guid }}-{{ randAlpha 4 }}
      outputs: |
        name: {{ .State.name }}
        facts: {uid: "{{ .Uid }}", owner: {{ .WorkloadMetadata.name }}, tier: {{ .Metadata.annotations.tier }}}
        url: amqp://app:{{ encodeSecretRef "queue-login" "pass_word" }}@{{ .State.name }}.{{ .Namespace }}
      manifests: |
        - apiVersion: v1
          kind: ConfigMap
          metadata: {name: {{ .State.name }}}
          data: {size: {{ .Init.size | add 1 | quote }}}
  workloads:
    web:
      platform: {namespace: shop}
      main:
        variables:
          NAME: ${resources.jobs.name}
          UID: ${resources.jobs.facts.uid}
          FACTS: ${resources.jobs.facts.owner} ${resources.jobs.facts.tier}
          URL: ${resources.jobs.url}
      resources: {jobs: {type: queue, params: {size: 9}, metadata: {annotations: {tier: gold}}}}
  must:
  # Users' objects have this name, so it can never change.
  - ConfigMap["q-web-3734be7a-zxgh"].data.size == "10" && ConfigMap["q-web-3734be7a-zxgh"].metadata["namespace"] == "shop"
  - env.web.NAME == "q-web-3734be7a-zxgh" && env.web.UID == "queue.default#web.jobs" && env.web.FACTS == "web gold"
  - env.web.URL == "amqp://app:<queue-login/pass_word>@q-web-3734be7a-zxgh.shop"
- name: the first whose type, class and id fit serves
  provisioners: |
    - {uri: "template://one", type: thing, id: web.special, outputs: "by: id"}
    - {uri: "template://two", type: thing, class: large, outputs: "by: class"}
    - {uri: "template://three", type: thing, outputs: "by: type"}
  workloads:
    web:
      main: {variables: {BY: "${resources.special.by} ${resources.big.by} ${resources.any.by}"}}
      resources: {special: {type: thing, class: large}, big: {type: thing, class: large}, any: {type: thing, class: other}}
  must: ['env.web.BY == "id class type"']
- name: it never displaces a blueprint, and says so
  provisioners: |
    - {uri: "template://team/dns", type: dns, outputs: "host: theirs.example"} # here
  workloads: {web: {main: {variables: {HOST: "${resources.dns.host}"}}, resources: {dns: {type: dns}}}}
  warnings: ["note: this provisioner is not used, since dns serves the type dns"]
  must: ['env.web.HOST == "web.localhost"']
- name: a binding picks it by its uri
  provisioners: |
    - {uri: "template://team/dns", type: dns, outputs: "host: theirs.example"}
  environment: {bindings: [{match: {type: dns}, blueprint: "template://team/dns"}]}
  workloads: {web: {main: {variables: {HOST: "${resources.dns.host}"}}, resources: {dns: {type: dns}}}}
  must: ['env.web.HOST == "theirs.example"']
- name: it serves a class that the blueprint lacks, if it names that class
  provisioners: |
    - {uri: "template://team/dns", type: dns, class: internal, outputs: "host: inside.example"}
  workloads: {web: {main: {variables: {HOST: "${resources.dns.host}"}}, resources: {dns: {type: dns, class: internal}}}}
  must: ['env.web.HOST == "inside.example"']
- name: a binding that refuses the type still does
  provisioners: |
    - {uri: "template://one", type: thing}
  environment: {bindings: [{match: {type: thing, workload: web}, refuse: ask us}]}
  workloads:
    api: {resources: {it: {type: thing}}}
    web: {resources: {it: {type: thing}}} # here
  errors: [does not provide this thing]
- name: a broken one that nothing needs fails nothing
  config: {strict: true}
  provisioners: |
    - {uri: "template://one", type: thing, output: "a: b"} # here
  workloads: {web: {}}
  warnings: ["note: this provisioner is not used, and cannot be read"]
- name: a template that cannot be read is an error at its line
  provisioners: |
    - uri: template://one
      type: thing
      outputs: |
        a: b
        c: {{ nosuch 1 }} # here
  workloads: {web: {resources: {it: {type: thing}}}}
  errors: ['the template outputs cannot be read: function "nosuch" not defined']
- name: its own refusal points at the resource
  provisioners: |
    - {uri: "template://one", type: thing, init: '{{ fail "it needs a size" }}'}
  workloads: {web: {resources: {it: {type: thing}}}} # here
  errors: ['resource "it": the provisioner template://one fails: it needs a size']
- name: one that draws a password names the way to write a blueprint
  provisioners: |
    - {uri: "template://one", type: thing, init: "password: {{ randAlphaNum 12 }}"}
  workloads: {web: {resources: {it: {type: thing}}}} # here
  errors: ["it draws 12 random characters, and a password in the output would be in Git\n  write a Blueprint with"]
- name: one that writes a Secret names our own type
  provisioners: |
    - uri: template://one
      type: redis
      manifests: "[{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: hunter2}}]"
  environment: {bindings: [{match: {type: redis}, blueprint: "template://one"}]}
  workloads: {web: {resources: {it: {type: redis}}}} # here
  errors: ["the values of Secret login, and a password in the output would be in Git\n  the type redis is built in"]
- name: one that runs a program is an error when it is needed
  provisioners: |
    - {uri: "cmd://bash#one", type: thing, args: [-c, "exit 1"]}
  workloads: {web: {resources: {it: {type: thing}}}} # here
  errors: [it runs a program]
- name: a secret in a param stays a reference
  provisioners: |
    - {uri: "template://one", type: proxy, outputs: "dsn: {{ printf \"via:%s\" .Params.login | quote }}"}
  workloads:
    web:
      main: {variables: {DSN: "${resources.proxy.dsn}"}}
      resources:
        db: {type: postgres}
        proxy: {type: proxy, params: {login: "app:${resources.db.password}"}}
  must: ['env.web.DSN == "via:app:<web-db-app/password>"']
- name: a secret cannot go into an object
  provisioners: |
    - uri: template://one
      type: proxy
      manifests: "[{apiVersion: v1, kind: ConfigMap, metadata: {name: it}, data: {a: {{ .Params.login | quote }}}}]"
  workloads:
    web:
      resources:
        db: {type: postgres}
        proxy: {type: proxy, params: {login: "${resources.db.password}"}} # here
  errors: [it puts a secret into ConfigMap it]
- name: a param cannot imitate a secret
  provisioners: |
    - {uri: "template://one", type: thing, outputs: "a: {{ .Params.a }}"}
  workloads: {web: {resources: {it: {type: thing, params: {a: "🔐💬admin_token💬🔐"}}}}} # here
  errors: [which templates take for a secret]
- name: a param that YAML would misread is refused, and is kept whole where the template quotes it
  provisioners: |
    - {uri: "template://one", type: bare, outputs: "a: {{ .Params.a }}"}
    - {uri: "template://two", type: quoted, outputs: "a: {{ .Params.a | quote }}"}
  workloads:
    web:
      resources:
        comment: {type: bare, params: {a: "one #two"}} # here
        lines: {type: bare, params: {a: "one\nb: two"}} # here
        url: {type: bare, params: {a: "https://example.com/a,b"}}
        safe: {type: quoted, params: {a: "one #two\nb: \"three\""}}
  errors: [reads as something else, reads as something else]
- name: a param that is not set never becomes text
  provisioners: |
    - {uri: "template://one", type: thing, outputs: "a: x-{{ .Params.a }}"}
  workloads: {web: {resources: {it: {type: thing}}}} # here
  errors: ['it prints "x-<no value>"']
- name: it finds other workloads, and their ports by name and by number
  provisioners: |
    - uri: template://one
      type: link
      outputs: |
        {{ $w := index .WorkloadServices "api" }}
        to: {{ $w.ServiceName }}:{{ (index $w.Ports "http").Port }}:{{ (index $w.Ports "80").TargetPort }}
        all: {{ range $name, $_ := .WorkloadServices }}{{ $name }}.{{ end }}
  workloads:
    api: {platform: {namespace: back}, ports: {http: {port: 80, targetPort: 8080}}}
    web:
      platform: {namespace: front}
      main: {variables: {TO: "${resources.it.to} ${resources.it.all}"}}
      resources: {it: {type: link}}
  must: ['env.web.TO == "api.back.svc:80:8080 api.web."']
- name: shared state is folded in order, and the last of two objects stays
  provisioners: &ports |
    - uri: template://one
      type: port
      shared: |
        next: {{ dig "next" 7000 .Shared | add 1 }}
      outputs: |
        number: {{ .Shared.next }}
      manifests: |
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: ports}, data: {last: "{{ .Shared.next }}"}}
  workloads:
    web: {main: {variables: {PORT: "${resources.it.number}"}}, resources: {it: {type: port}}}
    api: {main: {variables: {PORT: "${resources.it.number}"}}, resources: {it: {type: port}}}
  must: ['env.api.PORT == "7001" && env.web.PORT == "7002" && ConfigMap.ports.data.last == "7002"']
- name: two renders cannot each make an object of the shared state
  provisioners: *ports
  config: {only: [api]}
  workloads:
    web: {resources: {it: {type: port}}}
    api: {resources: {it: {type: port}}} # here
  errors: ['only leaves out "web"']
- name: two renders cannot each make an object that has a fixed name
  provisioners: |
    - uri: template://one
      type: thing
      manifests: |
        - apiVersion: v1
          kind: ConfigMap
          metadata:
            labels: {tier: shared}
            name: common
          data: {owner: {{ .SourceWorkload }}}
  config: {only: [api]}
  workloads:
    web: {resources: {it: {type: thing}}}
    api: {resources: {it: {type: thing}}} # here
  errors: ['only leaves out "web"']
- name: two renders may each make an object that is named after its resource
  provisioners: |
    - uri: template://one
      type: thing
      manifests: |
        - apiVersion: v1
          kind: ConfigMap
          metadata:
            labels:
              name: fixed
            name: for-{{ .SourceWorkload }}
          data:
            name: fixed
  config: {only: [api]}
  workloads: {web: {resources: {it: {type: thing}}}, api: {resources: {it: {type: thing}}}}
  must: ['ConfigMap.map(name, name) == ["for-api"]']
- name: only changes no value of the shared state
  provisioners: |
    - {uri: "template://one", type: port, shared: 'n: {{ dig "n" 0 .Shared | add 1 }}', outputs: "n: {{ .Shared.n }}"}
  config: {only: [web]}
  workloads:
    web: {main: {variables: {NUMBER: "${resources.it.n}"}}, resources: {it: {type: port}}}
    api: {resources: {it: {type: port}}}
  must: ['env.web.NUMBER == "2"']
- name: a shared name that one resource has drawn is a warning
  provisioners: |
    - uri: template://one
      type: thing
      init: "name: {{ randAlpha 6 }}"
      shared: 'name: {{ dig "name" .Init.name .Shared }}' # here
  workloads: {web: {resources: {aa: {type: thing}, bb: {type: thing}}}}
  warnings: [a new resource could change it]
- name: an object that replaces a different one is a warning
  provisioners: |
    - uri: template://one
      type: thing
      manifests: "[{apiVersion: v1, kind: ConfigMap, metadata: {name: it}, data: {id: {{ .Id }}}}]"
  workloads:
    web:
      resources:
        aa: {type: thing} # here
        bb: {type: thing}
  warnings: [is replaced by a different one]
  must: ['ConfigMap.it.data.id == "web.bb"']
- name: the names of a resource with an id do not depend on its users
  provisioners: &bus |
    - uri: template://one
      type: bus
      manifests: "[{apiVersion: v1, kind: ConfigMap, metadata: {name: bus-{{ .SourceWorkload }}}}]"
  workloads: {web: {resources: {it: {type: bus, id: main}}}, api: {resources: {it: {type: bus, id: main}}}}
  must: ['size(ConfigMap) == 1 && "bus-shared-main" in ConfigMap']
- name: a resource with an id has no workload to refer to
  provisioners: |
    - uri: template://one
      type: bus
      manifests: "[{apiVersion: v1, kind: ConfigMap, metadata: {name: bus}, data: {scope: {{ .SourceWorkload }}}}]"
  workloads: {web: {resources: {it: {type: bus, id: main}}}} # here
  errors: ["settings: {sourceWorkload: NAME}"]
- name: settings keep what score-k8s has recorded
  provisioners: |
    - uri: template://one
      type: bus
      state: 'topic: {{ dig "topic" (randAlpha 6) .State }}'
      outputs: "all: {{ .SourceWorkload }} {{ .Guid }} {{ .State.topic }} {{ .Shared.broker }}"
  environment:
    bindings:
    - match: {type: bus, id: main}
      settings: {sourceWorkload: web, guid: 0123abcd, state: {topic: Old}, shared: {broker: kafka-old}}
  workloads: {web: {main: {variables: {ALL: "${resources.it.all}"}}, resources: {it: {type: bus, id: main}}}}
  must: ['env.web.ALL == "web 0123abcd Old kafka-old"']
- name: its volume is mounted, and its claim is kept
  provisioners: |
    - uri: template://one
      type: disk
      outputs: "source: {persistentVolumeClaim: {claimName: data}}"
      manifests: |
        - apiVersion: v1
          kind: PersistentVolumeClaim
          metadata: {name: data}
          spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  workloads: {web: {main: {volumes: {/data: {source: "${resources.it}"}}}, resources: {it: {type: disk}}}}
  must:
  - Deployment.web.spec.template.spec.volumes[0].persistentVolumeClaim.claimName == "data"
  - PersistentVolumeClaim.data.metadata.annotations["argocd.argoproj.io/sync-options"].contains("Prune=false")
- name: a claimSpec needs a StatefulSet
  provisioners: |
    - {uri: "template://one", type: disk, outputs: "claimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}"}
  workloads:
    db: {platform: {profile: statefulset}, main: {volumes: {/data: {source: "${resources.it}"}}}, resources: {it: {type: disk}}}
    web:
      main: {volumes: {/data: {source: "${resources.it}"}}}
      resources: {it: {type: disk}} # here
  errors: [which is for one StatefulSet]
- name: its autoscaler takes over the replicas
  provisioners: |
    - uri: template://one
      type: scaler
      manifests: |
        - apiVersion: autoscaling/v2
          kind: HorizontalPodAutoscaler
          metadata: {name: {{ .SourceWorkload }}}
          spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ .SourceWorkload }}}}
  workloads: {web: {resources: {it: {type: scaler}}}}
  must: ['!has(Deployment.web.spec.replicas) && size(HorizontalPodAutoscaler) == 1']
- name: isolation is a warning, since it cannot say who may connect
  provisioners: *bus
  workloads: {web: {platform: {security: {isolate: true}}, resources: {it: {type: bus}}}} # here
  warnings: [cannot say what traffic to allow]
- name: a short draw cannot be a password, since anyone can compute it
  provisioners: |
    - uri: template://one
      type: thing
      state: 'word: {{ randAlphaNum 10 | upper }}'
      outputs: "login: {password: {{ .State.word }}}"
  workloads: {web: {resources: {it: {type: thing}}}} # here
  errors: [it makes password of a random value]
- name: nor can the guid be a token in a pod
  provisioners: |
    - uri: template://one
      type: thing
      manifests: |
        - apiVersion: v1
          kind: Pod
          metadata: {name: it}
          spec: {containers: [{name: main, image: "it:1", env: [{name: ADMIN_TOKEN, value: "{{ .Guid }}"}]}]}
  workloads: {web: {resources: {it: {type: thing}}}} # here
  errors: [it makes ADMIN_TOKEN of a random value]
- name: a password may be in a Secret whose name is drawn
  provisioners: |
    - {uri: "template://one", type: thing, outputs: 'password: {{ encodeSecretRef (randAlpha 6) "key" }}'}
  workloads: {web: {main: {variables: {WORD: "${resources.it.password}"}}, resources: {it: {type: thing}}}}
  must: ['env.web.WORD.matches("^<[a-z]{6}/key>$")']
- name: an address needs the namespace to be known
  provisioners: |
    - {uri: "template://one", type: thing, outputs: "host: bus.{{ .Namespace }}.svc"}
  workloads: {web: {resources: {it: {type: thing}}}} # here
  errors: ['it prints "bus..svc", since the namespace is not known']
- name: a workload's ports have score-k8s's names in JSON
  provisioners: |
    - uri: template://one
      type: thing
      outputs: "port: {{ (index .WorkloadServices .SourceWorkload).Ports.http | toJson | quote }}"
  workloads:
    web: {ports: {http: {port: 80}}, main: {variables: {PORT: "${resources.it.port}"}}, resources: {it: {type: thing}}}
  must: ['env.web.PORT == """{"name":"http","port":80,"target_port":80,"protocol":"TCP"}"""']
