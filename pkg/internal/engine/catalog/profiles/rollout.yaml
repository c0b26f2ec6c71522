apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: rollout}
spec:
  description: An Argo Rollouts canary, and a Service if the workload has ports.
  extends: deployment
  provides: {profile: rollout}
  cannotUse: [schedule, runBefore, scaling.concurrency, strategy]
  controller: {apiVersion: argoproj.io/v1alpha1, kind: Rollout}
  types:
    Step:
      setWeight: integer | minimum=0
      pause: object
      analysis: object
      experiment: object
      setCanaryScale: object
      setHeaderRoute: object
      setMirrorRoute: object
      plugin: object
  settings:
    steps: >-
      []Step | description="The canary's steps, as Argo Rollouts writes them."
      default=[{"setWeight": 25}, {"pause": {"duration": "2m"}}, {"setWeight": 50}, {"pause": {"duration": "2m"}}]
    trafficRouting: >-
      string | enum="gateway-api,istio,both"
      description="What the weights move: the requests of routes, those within the mesh, or both. Without it they only
      count pods."
  let:
    router: ${settings.?trafficRouting.orValue("")}
    tcpPorts: ${workload.ports.filter(p, p.protocol == "TCP")}
    canaryName: ${safeName(serviceName + "-canary", 63)}
    wantsGateway: ${router in ["gateway-api", "both"] && size(tcpPorts) > 0}
    weighted: ${workload.routes.map(key, workload.routes[key].?rule.?weighted).unwrapOpt()}
    unweighted: >-
      ${workload.routes.filter(key,
        !workload.routes[key].?rule.?weighted.hasValue() && workload.routes[key].?rule.redirect.orValue("") == "")}
    viaGateway: ${wantsGateway && size(weighted) > 0}
    viaMesh: ${router in ["istio", "both"] && size(tcpPorts) > 0}
    # The rules that steps add to the routes. Argo Rollouts only touches those that are listed.
    managedRoutes: >-
      ${settings.steps.map(step, [?step.?setHeaderRoute.?name, ?step.?setMirrorRoute.?name]).flatten()
        .distinct().map(name, {"name": name})}
    gatewayRoutes: >-
      ${{"httpRoutes": "HTTPRoute", "grpcRoutes": "GRPCRoute"}.transformMap(field, kind, omitEmpty(
        weighted.filter(r, r.kind == kind).map(r, {"name": r.name, "useHeaderRoutes": true})))}
    canaryRouting:
      stableService: ${serviceName}
      canaryService: ${canaryName}
      trafficRouting:
        managedRoutes: ${omitEmpty(managedRoutes)}
        plugins: '${viaGateway ? {"argoproj-labs/gatewayAPI": gatewayRoutes} : omit()}'
        istio: >-
          ${viaMesh ? {"virtualService": {"name": serviceName, "routes": tcpPorts.map(p, "port-" + p.name)}} : omit()}
  address:
    canary: '${wantsGateway ? canaryName : ""}'
    split: ${router != "" && size(tcpPorts) > 0}
  checks:
  - when: ${wantsGateway && size(unweighted) > 0}
    at: score.resources
    error: the weights cannot move the requests of the route ${unweighted[0]}, which is not Gateway API's
    hint: bind the type route to http-route, or remove settings.rollout.trafficRouting
  - when: ${router == "istio" && size(unweighted) > 0}
    at: score.resources
    warning: the route ${unweighted[0]} leads to the stable pods alone, as Istio only moves requests within the mesh
    hint: "bind the type route to http-route, and set settings.rollout.trafficRouting: both"
  - when: ${viaMesh && size(tcpPorts) > 1 && size(managedRoutes) > 0}
    at: score.service.ports
    error: under Istio, setHeaderRoute and setMirrorRoute would send the requests for all its ports to one of them
    hint: give it one TCP port, or steps without those
  - when: ${(viaGateway || viaMesh) && workload.volumes.exists(v, v.singleNode)}
    at: score.resources
    error: with trafficRouting the old and the new pods run at once, and its volume is for one node
    hint: use a ReadWriteMany volume, or the profile deployment
  - when: ${wantsGateway && !viaGateway && !viaMesh}
    note: it has no route for the weights to move, so they only count pods
  resources:
  - id: controller
    readyWhen: ['${controller.status.phase == "Healthy"}']
    template:
      apiVersion: argoproj.io/v1alpha1
      kind: Rollout
      metadata:
        name: ${workload.name}
        labels: '${viaGateway || viaMesh ? {"score-krm.dev/canary": "true"} : omit()}'
      spec:
        replicas: ${replicas}
        selector: {matchLabels: "${workload.selector}"}
        strategy:
          canary: '${rollingUpdate.merge({"steps": settings.steps}).merge(viaGateway || viaMesh ? canaryRouting : {})}'
        template: ${workload.podTemplate}
  # Argo Rollouts points this Service at the new pods and the usual one at the old, by adding to their selectors.
  - id: canaryService
    includeWhen: ["${viaGateway || viaMesh}"]
    template:
      apiVersion: v1
      kind: Service
      metadata: {name: "${canaryName}"}
      spec:
        type: ClusterIP
        selector: ${workload.selector}
        ports: ${workload.servicePorts}
  - id: virtualService
    includeWhen: ["${viaMesh}"]
    template:
      apiVersion: networking.istio.io/v1
      kind: VirtualService
      metadata:
        name: ${serviceName}
        labels: {score-krm.dev/canary: "true"}
      spec:
        hosts: ["${serviceName}"]
        http: >-
          ${tcpPorts.map(p, {
            "name": "port-" + p.name,
            "match": [{"port": p.port}],
            "route": [
              {"destination": {"host": serviceName, "port": {"number": p.port}}, "weight": 100},
              {"destination": {"host": canaryName, "port": {"number": p.port}}, "weight": 0}
            ]
          })}
