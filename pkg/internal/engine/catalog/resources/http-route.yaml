apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: http-route}
spec:
  description: A route as a Gateway API HTTPRoute or GRPCRoute. The Gateway's listener holds the certificate of its hosts.
  extends: route-rules
  provides: {resource: route}
  settings:
    gateway: string | default=gateway format=id description="The Gateway's name."
    gatewayNamespace: >-
      string | format=label description="Its namespace, if not the workload's. It is also the default of namespace."
    listener: string | format=id description="One listener of the Gateway. The default is all that allow the route."
    tlsListener: 'string | format=id description="The listener for routes with tls: true."'
  let:
    namespaceSetting: settings.http-route.namespace
    controllerNamespace: ${settings.?namespace.or(settings.?gatewayNamespace)}
    secure: ${workload.profile.routing && params.?tls.orValue(false) && has(settings.tlsListener)}
    isOrdinary: >-
      ${size(params) == 2 + (has(params.port) ? 1 : 0) && size(resource.annotations) == 0
        && workload.profile.routing && workload.address.canary == ""}
    # A redirect leads to no pods, so it has no weights.
    hasWeights: ${workload.address.canary != "" && !has(asks.redirect)}
    routeKind: '${has(asks.grpc) ? "GRPCRoute" : "HTTPRoute"}'
    pathParts: ${params.path.split("/").filter(part, part != "")}
    faultsOfRule:
    - when: ${has(asks.grpc) && (has(asks.timeout) || has(asks.regex) || has(asks.rewrite))}
      error: a GRPCRoute has no timeout, regex or rewrite
      hint: remove it; a gRPC client sets its own deadline
    - when: ${has(asks.grpc) && !params.path.matches(r"^/([A-Za-z_]\w*(\.[A-Za-z_]\w*)*(/([A-Za-z_]\w*)?)?)?$")}
      error: the path of a gRPC route is /, /SERVICE or /SERVICE/METHOD
      hint: as in /shop.v1.Cart/Add
    - when: ${has(asks.grpc) && has(asks.exact) && size(pathParts) < 2}
      error: an exact gRPC route needs a method
      hint: write its path as /SERVICE/METHOD
    - when: ${has(asks.timeout) && !asks.timeout.matches("^([0-9]{1,5}(h|m|s|ms)){1,4}$")}
      error: a timeout in Gateway API needs a unit, with a whole number of at most five digits
      hint: as in 90s or 1m30s; 0s is no timeout
    - when: ${has(asks.redirect) && !asks.redirect.matches("^https?://[a-z0-9.-]+(:[0-9]{1,5})?(/[^?#]*)?$")}
      error: Gateway API redirects to a host in lower case, a port and a path, with no query
      hint: remove the rest
    controllersRule:
      weighted: '${hasWeights ? {"kind": routeKind, "name": resource.name} : omit()}'
      apart: '${has(asks.grpc) ? "a Gateway accepts only one of a GRPCRoute and an HTTPRoute for a host" : ""}'
    pathMatch:
      path:
        type: '${has(asks.regex) ? "RegularExpression" : has(asks.exact) ? "Exact" : "PathPrefix"}'
        value: ${asks.?regex.orValue(params.path)}
    methodMatch:
      method: {type: Exact, service: "${pathParts[0]}", method: "${pathParts[?1]}"}
    # The redirect's URL, as "https:", "", the host with its port, and the path if it has one.
    redirectParts: ${asks.redirect.split("/", 4)}
    filterToRedirect:
      type: RequestRedirect
      requestRedirect:
        scheme: ${redirectParts[0].replace(":", "")}
        hostname: ${redirectParts[2].split(":")[0]}
        port: ${redirectParts[2].split(":")[?1].optMap(digits, int(digits))}
        path: '${redirectParts[?3].optMap(rest, {"type": "ReplaceFullPath", "replaceFullPath": "/" + rest})}'
        statusCode: ${asks.?redirectCode.orValue(302)}
    filterToRewrite:
      type: URLRewrite
      urlRewrite: {path: {type: ReplacePrefixMatch, replacePrefixMatch: "${asks.rewrite}"}}
    stableBackend: {group: "", kind: Service, name: "${workload.address.host}", port: "${port.port}", weight: 1}
    weightedBackends:
    - '${stableBackend.merge({"weight": 100})}'
    - '${stableBackend.merge({"name": workload.address.canary, "weight": 0})}'
    ordinaryRule:
      matches: [{path: {type: PathPrefix, value: "${params.path}"}}]
      backendRefs: ["${stableBackend}"]
    askedRule:
      matches: '${!has(asks.grpc) ? [pathMatch] : size(pathParts) > 0 ? [methodMatch] : omit()}'
      filters: '${has(asks.redirect) ? [filterToRedirect] : has(asks.rewrite) ? [filterToRewrite] : omit()}'
      timeouts: '${has(asks.timeout) ? {"request": asks.timeout} : omit()}'
      backendRefs: '${has(asks.redirect) ? omit() : hasWeights ? weightedBackends : [stableBackend]}'
  checks:
  - when: ${workload.profile.routing && params.?tls.orValue(false) && !secure}
    at: params.tls
    note: it asks for TLS, which it only gets if the Gateway has an HTTPS listener for its host
    hint: name that listener in settings.http-route.tlsListener
  resources:
  - id: route
    includeWhen: ["${workload.profile.routing}"]
    readyWhen:
    - ${route.status.parents.exists(p, p.conditions.exists(c, c.type == "Accepted" && c.status == "True"))}
    template:
      apiVersion: gateway.networking.k8s.io/v1
      kind: '${!isOrdinary && has(asks.grpc) ? "GRPCRoute" : "HTTPRoute"}'
      metadata:
        name: ${resource.name}
        labels: '${!isOrdinary && hasWeights ? {"score-krm.dev/canary": "true"} : omit()}'
        annotations: '${omitEmpty(isOrdinary ? settings.annotations : settings.annotations.merge(annotationsOfRoute))}'
      # The defaults are spelt out, so that Argo CD sees no drift.
      spec:
        parentRefs:
        - group: gateway.networking.k8s.io
          kind: Gateway
          name: ${settings.gateway}
          namespace: ${settings.?gatewayNamespace}
          sectionName: '${secure ? settings.?tlsListener : settings.?listener}'
        hostnames: ["${params.host}"]
        rules: ['${isOrdinary ? ordinaryRule : askedRule}']
