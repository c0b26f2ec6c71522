- name: draining adds a hook, and time for it
  environment: {defaults: {shutdown: {drainSeconds: 5}, restartOnSecretChange: true}}
  workloads:
    aa: {}
    bb: {platform: {shutdown: {drainSeconds: 0, graceSeconds: 0}, restartOnSecretChange: false}}
    cc: {platform: {profile: job, shutdown: {graceSeconds: 60}}}
  must:
  - Deployment.aa.spec.template.spec.containers[0].lifecycle.preStop.sleep.seconds == 5
  - '[Deployment.aa, Deployment.bb, Job.cc].map(o, o.spec.template.spec.terminationGracePeriodSeconds) == [35, 0, 60]'
  - '[Deployment.bb, Job.cc].all(o, !has(o.spec.template.spec.containers[0].lifecycle))'
  - '[Deployment.aa, Deployment.bb, Job.cc].map(o, o.metadata.?annotations[?"secret.reloader.stakater.com/auto"].orValue("")) == ["true", "", ""]'
- name: an account can be named, shared and given rules
  environment: {defaults: {namespace: demo, security: {isolate: true}}, addons: [istio], secretStore: {vault: {server: "https://v.example.com"}}}
  workloads:
    aa: {platform: {serviceAccount: {name: shared, rules: [{apiGroups: [""], resources: [pods], verbs: [list]}]}}, ports: {http: {port: 80}}}
    bb:
      platform: {serviceAccount: {name: shared, external: true}}
      main: {variables: {A: "${resources.keys.a}"}}
      resources: {aa: {type: service}, keys: {type: secret}}
    cc: {platform: {serviceAccount: {name: elsewhere, external: true}}, main: {variables: {A: "${resources.keys.a}"}}, resources: {keys: {type: secret}}}
  must:
  - ServiceAccount.map(n, n) == ["shared"] && Deployment.bb.spec.template.spec.serviceAccountName == "shared"
  - Role.aa.rules[0].verbs == ["list"] && RoleBinding.aa.subjects[0].name == "shared" && size(Role) == 1
  - AuthorizationPolicy["aa-allow-from-bb"].spec.rules[0].from[0].source.principals == ["cluster.local/ns/demo/sa/shared"]
  - SecretStore.cc.spec.provider.vault.auth.kubernetes.serviceAccountRef.name == "elsewhere"
- name: an account that is made elsewhere cannot get the Environment's role, and says so
  environment: {defaults: {serviceAccount: {annotations: {role: a}}}} # here
  workloads: {app: {platform: {serviceAccount: {external: true}}}}
  warnings: [is made elsewhere]
- name: Service annotations and a group
  workloads:
    app: {platform: {profile: statefulset, service: {annotations: {lb: internal}}, security: {runAsGroup: 7}}, ports: {http: {port: 80}}}
  must:
  - Service.app.metadata.annotations.lb == "internal" && !has(Service["app-headless"].metadata.annotations)
  - StatefulSet.app.spec.template.spec.securityContext.runAsGroup == 7
- name: a workload's own egress limits it, and no other
  workloads:
    aa: {platform: {security: {egress: [{cidr: 203.0.113.0/24, ports: [443]}]}}, resources: {db: {type: postgres}}}
    bb: {}
  must:
  - size(NetworkPolicy) == 1 && size(NetworkPolicy["aa-egress"].spec.egress) == 3
  - 'NetworkPolicy["aa-egress"].spec.egress.exists(r, r == {"to": [{"ipBlock": {"cidr": "203.0.113.0/24"}}], "ports": [{"port": 443, "protocol": "TCP"}]})'
- name: external scaling leaves the replicas alone, unless an override sets them
  environment:
    defaults: {scaling: {replicas: 3}}
    overrides: [{match: {name: cc}, platform: {scaling: {replicas: 0}}}]
  workloads:
    aa: {platform: {scaling: {external: true}}}
    bb: {platform: {scaling: {external: true, disruptionBudget: false}}}
    cc: {platform: {scaling: {external: true}}}
  must:
  - '[Deployment.aa, Deployment.bb, Deployment.cc].map(o, o.spec.?replicas.orValue(-1)) == [-1, -1, 0]'
  - PodDisruptionBudget.map(n, n) == ["aa"]
- name: intents that cannot be honoured
  workloads:
    aa: {platform: {shutdown: {drainSeconds: 30, graceSeconds: 30}}} # here
    bb: {platform: {profile: job, shutdown: {drainSeconds: 5}}} # here
    cc: {platform: {service: {annotations: {a: b}}}} # here
    dd: {platform: {serviceAccount: {external: true, annotations: {a: b}}}} # here
    ee: {platform: {scaling: {external: true, replicas: 2}}} # here
    ff: {platform: {security: {egress: [{cidr: 10.0.0.0/8, ports: [0]}]}}} # here
  errors: [leaves no time, cannot use the option shutdown.drainSeconds, no Service to annotate, is made elsewhere, scaling is external, from 1 to 65535]
- name: Humanitec's schedule makes a cronjob, and a team's own key does not
  workloads:
    aa: {metadata: {schedules: {nightly: {schedule: "0 3 * * *"}}}}
    bb: {metadata: {schedules: {onCall: weekdays}}}
  must: ['CronJob.aa.spec.schedule == "0 3 * * *" && Deployment.map(n, n) == ["bb"]']
- name: what one CronJob cannot do of Humanitec's schedules is refused
  workloads:
    aa:
      metadata:
        schedules:
          nightly: {schedule: "0 3 * * *", containers: {main: {args: [a]}}} # here
          hourly: {schedule: "0 * * * *"} # here
  errors: [nightly.containers would be ignored, only one of metadata.schedules]
- name: an external scaler that a value turns off leaves the replicas
  environment:
    values: {SCALED: "false"}
    overrides: [{platform: {scaling: {external: "${environment.values.SCALED}"}}}]
  workloads: {web: {platform: {scaling: {replicas: 3}}}}
  must: ['Deployment.web.spec.replicas == 3']
- name: an external scaler that a value turns on cannot be combined with them
  environment:
    values: {SCALED: "true"}
    overrides: [{platform: {scaling: {external: "${environment.values.SCALED}"}}}] # here
  workloads: {web: {platform: {scaling: {replicas: 3}}}} # here
  errors: [external]
