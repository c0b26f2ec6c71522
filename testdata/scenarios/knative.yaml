- name: Knative scales to zero, and callers get its address
  environment: {defaults: {namespace: demo, security: {isolate: true, podSecurity: restricted}}}
  workloads:
    fn:
      platform: {profile: knative, scaling: {minReplicas: 0, maxReplicas: 4, concurrency: 9}}
      main: {variables: {PORT: 3000}, files: {/a: {content: a}}}
      ports: {http: {port: 8080, targetPort: 3000}}
    web: {main: {variables: {URL: "${resources.fn.url}"}}, resources: {fn: {type: service}}}
  must:
  - 'Service.fn.spec.template.metadata.annotations == {"autoscaling.knative.dev/min-scale": "0", "autoscaling.knative.dev/max-scale": "4", "autoscaling.knative.dev/target": "9"}'
  - size(Service) == 1 && size(HorizontalPodAutoscaler) == 0 && Service.fn.metadata.labels["networking.knative.dev/visibility"] == "cluster-local"
  - env.web.URL == "http://fn.demo.svc:80" && env.fn == {} && !has(pod.fn.securityContext) && pod.fn.containers[0].securityContext.runAsNonRoot
  - NetworkPolicy.filter(n, n.startsWith("fn-")) == ["fn-allow-knative", "fn-deny-ingress"]
- name: a route makes it public, and a feature can be switched on
  environment: {settings: {knative: {features: [kubernetes.podspec-init-containers], domainClaims: false}}}
  workloads:
    fn:
      platform: {profile: knative}
      containers: {main: {image: nginx}, seed: {image: nginx, before: {main: {ready: complete}}}}
      ports: {grpc: {port: 80, targetPort: 8080}}
      resources: {route: {type: route, params: {host: fn.example.com}}}
  must:
  - DomainMapping["fn.example.com"].spec.ref.name == "fn" && size(Ingress) == 0 && !("networking.knative.dev/visibility" in Service.fn.metadata.labels)
  - pod.fn.containers[0].ports[0].name == "h2c" && size(pod.fn.initContainers) == 1
- name: what Knative would refuse
  environment: {defaults: {profile: knative}}
  workloads:
    aa: {platform: {security: {allowFrom: [web]}}} # here
    bb: {ports: {aa: {port: 1}, bb: {port: 2}}} # here
    cc: {ports: {http: {port: 9090}}} # here
    dd: {main: {variables: {PORT: 1, K_SERVICE: a}}} # here
    ee: {resources: {data: {type: volume, params: {mountPath: /d}}}} # here
  errors: [identity is lost, exactly one port, uses port 9090, sets K_SERVICE and PORT itself, kubernetes.podspec-persistent-volume-claim]
- name: Knative needs a period beside a readiness timeout
  workloads:
    aa: {platform: {profile: knative}, main: {readinessProbe: {httpGet: {port: 8080, path: /}, timeoutSeconds: 3}}}
    bb: {platform: {profile: knative}, main: {readinessProbe: {httpGet: {port: 8080, path: /}}}}
  must:
  - Service.aa.spec.template.spec.containers[0].readinessProbe.periodSeconds == 10
  - '!has(Service.bb.spec.template.spec.containers[0].readinessProbe.periodSeconds)'
- name: Knative's scale is not set by annotation
  workloads:
    aa: {platform: {profile: knative, annotations: {autoscaling.knative.dev/min-scale: "5"}}} # here
    bb: {platform: {profile: knative}, metadata: {annotations: {autoscaling.knative.dev/minScale: "5"}}} # here
  errors: [refuses autoscaling annotations on the Service itself, which the option scaling decides]
- name: a sidecar that Knative cannot run is blamed on its blueprint
  environment:
    addons: [proxy]
    settings: {knative: {features: [kubernetes.podspec-init-containers]}}
  documents:
  - apiVersion: score-krm.dev/v1alpha1
    kind: Blueprint
    metadata: {name: proxy}
    spec:
      provides: {addon: workload}
      contributes: {kubernetes: {containers: {proxy: {image: "proxy:1"}}}}
  workloads: {app: {platform: {profile: knative}}} # here
  errors: [a blueprint adds the sidecar proxy]
