- name: weights move the requests of routes
  environment:
    defaults: {profile: rollout}
    bindings: &gateway [{match: {type: route}, blueprint: http-route}]
    settings:
      rollout:
        trafficRouting: gateway-api
        steps: &steps
        - setCanaryScale: {replicas: 1}
        - setHeaderRoute: {name: testers, match: [{headerName: x-canary, headerValue: {exact: "yes"}}]}
        - setWeight: 10
        - pause: {}
        - setHeaderRoute: {name: testers}
  workloads:
    web:
      ports: {http: {port: 80}, grpc: {port: 9000}}
      resources:
        site: {type: route, params: {host: a.example.com}}
        old: {type: route, params: {host: b.example.com, redirect: "https://a.example.com"}}
        rpc: {type: route, params: {host: c.example.com, grpc: true, port: grpc}}
  must:
  - Rollout.web.spec.strategy.canary.stableService == "web" && Rollout.web.spec.strategy.canary.canaryService == "web-canary"
  - >-
    Rollout.web.spec.strategy.canary.trafficRouting == {"managedRoutes": [{"name": "testers"}], "plugins": {"argoproj-labs/gatewayAPI": {
    "httpRoutes": [{"name": "web-site", "useHeaderRoutes": true}], "grpcRoutes": [{"name": "web-rpc", "useHeaderRoutes": true}]}}}
  - >-
    [HTTPRoute["web-site"], GRPCRoute["web-rpc"]].all(route, route.metadata.labels["score-krm.dev/canary"] == "true" &&
    route.spec.rules[0].backendRefs.map(b, [b.name, b.weight]) == [["web", 100], ["web-canary", 0]])
  - Service["web-canary"].spec == Service.web.spec && size(VirtualService) == 0
- name: weights move the requests within a mesh
  environment: {defaults: {profile: rollout}, settings: {rollout: {trafficRouting: istio}}}
  workloads:
    web: {ports: {http: {port: 80}, admin: {port: 81}, dns: {port: 53, protocol: UDP}}}
  must:
  - 'Rollout.web.spec.strategy.canary.trafficRouting.istio.virtualService == {"name": "web", "routes": ["port-admin", "port-http"]}'
  - VirtualService.web.spec.hosts == ["web"] && VirtualService.web.spec.http.map(r, r.name) == ["port-admin", "port-http"]
  - VirtualService.web.spec.http[1].route.map(r, [r.destination.host, r.destination.port.number, r.weight]) == [["web", 80, 100], ["web-canary", 80, 0]]
- name: Istio's header routes know only one port
  environment: {defaults: {profile: rollout}, settings: {rollout: {trafficRouting: istio, steps: *steps}}}
  workloads:
    api: {ports: {http: {port: 80}}}
    web: {ports: {http: {port: 80}, admin: {port: 81}}} # here
  errors: [for all its ports to one of them]
- name: two versions cannot share a volume that is for one node
  environment: {defaults: {profile: rollout}, settings: {rollout: {trafficRouting: istio}}}
  workloads:
    web:
      main: {volumes: {/data: {source: "${resources.data}"}}}
      ports: {http: {port: 80}}
      resources: {data: {type: volume}} # here
  errors: [the old and the new pods run at once]
- name: the canary Service is never exposed
  environment: {defaults: {profile: rollout}, settings: {rollout: {trafficRouting: istio}}}
  workloads:
    web:
      platform:
        service: {type: LoadBalancer, annotations: {example.com/host: a.example.com}}
        kubernetes: {service: {externalTrafficPolicy: Local}}
      ports: {http: {port: 80}}
  must:
  - Service.web.spec.externalTrafficPolicy == "Local" && has(Service.web.metadata.annotations)
  - Service["web-canary"].spec.type == "ClusterIP" && !has(Service["web-canary"].spec.externalTrafficPolicy)
  - '!has(Service["web-canary"].metadata.annotations)'
- name: or both, and a worker still counts pods
  environment: {defaults: {profile: rollout}, bindings: *gateway, settings: {rollout: {trafficRouting: both}}}
  workloads:
    web: {ports: &http {http: {port: 80}}, resources: {route: {type: route, params: {host: a.example.com}}}}
    worker: {}
  must:
  - Rollout.web.spec.strategy.canary.trafficRouting.map(router, router) == ["istio", "plugins"]
  - '!has(Rollout.worker.spec.strategy.canary.trafficRouting) && size(Service) == 2'
- name: a canary's route does not wait for a later wave than the canary
  environment: {bindings: *gateway, settings: {rollout: {trafficRouting: gateway-api}}}
  workloads:
    web: {platform: {profile: rollout}, ports: *http, resources: {route: {type: route, params: {host: a.example.com}}}}
    api: {}
    migrate: {platform: {profile: job, runBefore: [api]}, resources: {web: {type: service}}}
  must:
  - >-
    HTTPRoute["web-route"].metadata.?annotations[?"argocd.argoproj.io/sync-wave"] ==
    Rollout.web.metadata.?annotations[?"argocd.argoproj.io/sync-wave"]
- name: weights cannot move an Ingress
  environment: {defaults: {profile: rollout}, settings: {rollout: {trafficRouting: gateway-api}}}
  workloads:
    web: {ports: *http, resources: {route: {type: route, params: {host: a.example.com}}}} # here
  errors: [cannot move the requests of the route route]
- name: a mesh does not move a route
  environment: {defaults: {profile: rollout}, settings: {rollout: {trafficRouting: istio}}}
  workloads:
    web: {ports: *http, resources: {route: {type: route, params: {host: a.example.com}}}} # here
  warnings: [leads to the stable pods alone]
- name: steps that Argo Rollouts would refuse
  environment: {settings: {rollout: {steps: [{setWeight: 150}, {setCanaryScale: {replicas: 1}}, {setWeight: 20, pause: {duration: 1d}}, {}]}}}
  workloads:
    web: {platform: {profile: rollout}} # here
  errors: [step 1 sets the weight 150, step 2 has setCanaryScale, step 3 has setWeight and pause, step 3 pauses for "1d", step 4 has no action]
- name: steps that the Gateway API plugin could not take
  environment:
    bindings: *gateway
    settings:
      rollout:
        trafficRouting: gateway-api
        steps: [{setMirrorRoute: {name: copy}}, {setHeaderRoute: {match: [{headerName: a}]}}]
  workloads:
    web: {platform: {profile: rollout}, ports: *http, resources: {route: {type: route, params: {host: a.example.com}}}} # here
  errors: [the Gateway API plugin ignores, exactly one of exact, needs a name]
- name: a worker can be given steps that need no routing
  environment:
    defaults: {profile: rollout}
    settings: {rollout: {trafficRouting: istio, steps: *steps}}
    overrides:
    - match: {hasPorts: false}
      platform: {kubernetes: {controller: {strategy: {canary: {steps: [{setWeight: 50}]}}}}}
  workloads:
    worker: {}
  must: ['Rollout.worker.spec.strategy.canary.steps == [{"setWeight": 50}]']
- name: each pod is scraped once, though two Services select it
  environment:
    defaults: {profile: rollout, observability: {metrics: {enabled: true, port: 9100}}}
    settings: {rollout: {trafficRouting: istio}, metrics: {monitor: ServiceMonitor}}
  workloads: {web: {ports: {http: {port: 80}}}, worker: {}}
  must:
  - ServiceMonitor.map(name, name) == ["worker"] && PodMonitor.map(name, name) == ["web"]
  - PodMonitor.web.spec.podMetricsEndpoints[0].portNumber == 9100
