apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: ingress}
spec:
  description: A route as an Ingress. A host's routes in one namespace share one certificate from cert-manager.
  extends: route-rules
  provides: {resource: route}
  settings:
    className: string | format=id description="The IngressClass. The default is the cluster's."
    issuer: >-
      string | format=id description="The cert-manager issuer. With one, routes have TLS unless they say otherwise."
    issuerKind: string | default=ClusterIssuer enum="ClusterIssuer,Issuer" description="The issuer's kind."
    workloadNames: >-
      boolean | default=false
      description="Name the Ingress of the resource called route, and its certificate, after the workload, to adopt
      running ones."
    controller: >-
      string | enum="ingress-nginx"
      description="Lets routes use regex, timeout, rewrite, redirect and grpc, through this controller's annotations."
    onePerHost: boolean | default=false description="Put a workload's routes on one host into one Ingress."
  let:
    namespaceSetting: settings.ingress.namespace
    secure: ${workload.profile.routing && params.?tls.orValue(has(settings.issuer))}
    routed: ${workload.routes[resource.key]}
    # An Ingress cannot name a Secret in another namespace, so in each one a route asks for the host's certificate.
    owner: ${routed.namespaceOwner}
    owns: ${owner.workload == workload.name && owner.namespace == workload.namespace && owner.key == resource.key}
    certificate: >-
      ${settings.workloadNames && owner.key == "route" ? owner.workload : params.host.replace("*", "wildcard")}-tls
    issuerAnnotation: '${settings.issuerKind == "Issuer" ? "cert-manager.io/issuer" : "cert-manager.io/cluster-issuer"}'
    annotations: >-
      ${secure && owns && has(settings.issuer)
        ? settings.annotations.merge({issuerAnnotation: settings.issuer})
        : settings.annotations}
    # The params host and path are always there.
    isOrdinary: >-
      ${size(params) == 2 + (has(params.port) ? 1 : 0) + (has(params.tls) ? 1 : 0) && size(resource.annotations) == 0
        && workload.profile.routing && !settings.onePerHost && settings.?className.orValue("") != "alb"}
    forNginx: ${settings.?controller.orValue("") == "ingress-nginx"}
    beyondIngress: ${ruleParams.filter(name, name != "exact")}
    wholeSeconds: ${string(duration(asks.timeout).getSeconds())}
    faultsOfRule:
    - when: ${!forNginx && size(beyondIngress) > 0}
      error: an Ingress has no field for ${beyondIngress.join(" or ")}
      hint: set settings.ingress.controller if yours is ingress-nginx, or bind the type route to http-route
    - when: ${has(asks.grpc) && !secure}
      error: ingress-nginx only serves gRPC over TLS
      hint: set settings.ingress.issuer
    - when: ${has(asks.timeout) && (wholeSeconds == "0" || duration(asks.timeout) != duration(wholeSeconds + "s"))}
      error: ingress-nginx needs a timeout in whole seconds, above zero
      hint: round it up
    - when: ${has(asks.rewrite) && !(params.path + asks.rewrite).matches(r"^[\w.~/-]*$")}
      error: ingress-nginx only rewrites paths of letters, digits and . _ ~ -
      hint: use http-route
    - when: ${has(asks.redirect) && !asks.redirect.matches(r"^https?://[\w.:-]+/[\w.~/:,-]*$")}
      error: ingress-nginx only redirects to one fixed, plain URL
      hint: end it with a path, such as /
    # AWS's controller makes a load balancer for each Ingress that is in no group. A group's Ingresses are tried in order.
    givenAnnotations: ${settings.annotations.merge(annotationsOfRoute)}
    awsBalancer:
      name: ${givenAnnotations[?"alb.ingress.kubernetes.io/group.name"].orValue(awsObject)}
      object: ${awsObject}
      order: ${int(givenAnnotations[?"alb.ingress.kubernetes.io/group.order"].orValue("0"))}
      howToShare: >-
        for the routes of one workload set settings.ingress.onePerHost,
        or else alb.ingress.kubernetes.io/group.name in settings.ingress.annotations
      howToOrder: >-
        for the routes of one workload set settings.ingress.onePerHost,
        or else give the wider route a higher alb.ingress.kubernetes.io/group.order
    awsObject: ${workload.namespace}/${nameOfIngress}
    controllersRule:
      patterns: ${has(asks.regex) || has(asks.rewrite)}
      balancer: '${settings.?className.orValue("") == "alb" ? awsBalancer : omit()}'
      port: ${port.port}
      sharesObject: '${settings.onePerHost ? [settings.?className.orValue(""), secure, settings.annotations] : omit()}'
    nameOfIngress: >-
      ${settings.onePerHost ? workload.name + "-" + params.host.replace("*", "wildcard")
        : settings.workloadNames && resource.key == "route" ? workload.name : resource.name}
    # Once a host has one pattern, ingress-nginx reads all its paths as patterns, and tries the longest first.
    asPatterns: ${routed.patternsOnHost && forNginx}
    # The routes that this Ingress serves. A prefix's pattern has two groups: the slash after it, and the rest.
    servedRoutes: >-
      ${routed.sharesWith.map(key, workload.routes[key]).map(r, {
        "route": r,
        "pattern": r.?rule.regex.orValue("") != "" ? r.rule.regex + "$"
          : asPatterns && r.path != "/"
            ? "/" + r.path.split("/").filter(part, part != "").join("/").replace(".", "[.]") + "(/|$)(.*)"
          : has(asks.rewrite) ? "/()(.*)" : ""})}
    servedPaths: >-
      ${servedRoutes.map(s, {
        "path": s.pattern != "" ? s.pattern : s.route.path,
        "pathType": s.pattern != "" ? "ImplementationSpecific" : s.route.?rule.exact.orValue(false) ? "Exact" : "Prefix",
        "backend": {"service": {"name": workload.address.host, "port": {"number": s.route.?rule.port.orValue(port.port)}}}
      })}
    tellNginx:
      use-regex: '${asPatterns ? "true" : omit()}'
      rewrite-target: >-
        ${asks.?rewrite.optMap(to, to.endsWith("/") ? to + "$2" : params.path == "/" ? to + "/$2" : to + "$1$2")}
      proxy-read-timeout: ${asks.?timeout.optMap(t, wholeSeconds)}
      proxy-send-timeout: ${asks.?timeout.optMap(t, wholeSeconds)}
      # Despite its name, this takes any code.
      permanent-redirect: ${asks.?redirect}
      permanent-redirect-code: ${asks.?redirect.optMap(to, string(asks.?redirectCode.orValue(302)))}
      backend-protocol: ${asks.?grpc.optMap(on, "GRPC")}
    annotationsWithRule: >-
      ${annotations.merge(annotationsOfRoute)
        .merge(tellNginx.transformMapEntry(key, text, {"nginx.ingress.kubernetes.io/" + key: text}))}
  checks:
  - when: ${secure && !has(settings.issuer)}
    at: params.tls
    warning: it asks for TLS and the Environment has no issuer, so the certificate's Secret must be made elsewhere
    hint: set settings.ingress.issuer
  resources:
  - id: ingress
    includeWhen: ["${workload.profile.routing && routed.makesObject}"]
    template:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata:
        name: ${nameOfIngress}
        annotations: '${omitEmpty(routed.plain ? annotations : annotationsWithRule)}'
      spec:
        ingressClassName: ${settings.?className}
        tls: '${secure ? [{"hosts": [params.host], "secretName": certificate}] : omit()}'
        rules:
        - host: ${params.host}
          http:
            paths: >-
              ${!routed.plain ? servedPaths : [{"path": params.path, "pathType": "Prefix",
                "backend": {"service": {"name": workload.address.host, "port": {"number": port.port}}}}]}
