- name: a host in two namespaces has a certificate in each
  environment: {settings: {ingress: {className: nginx, issuer: letsencrypt}}}
  workloads:
    api: {platform: {namespace: team-a}, ports: &http {http: {port: 80}}, resources: {route: {type: route, params: {host: shop.example.com, path: /api}}}}
    web:
      platform: {namespace: team-b}
      ports: *http
      resources:
        route: {type: route, params: {host: shop.example.com}}
        static: {type: route, params: {host: shop.example.com, path: /static}}
  must:
  - size(Ingress) == 3 && Ingress.all(n, Ingress[n].spec.tls[0].secretName == "shop.example.com-tls")
  - Ingress.filter(n, has(Ingress[n].metadata.annotations)) == ["api-route", "web-route"]
- name: every rule through Gateway API
  environment: &gateway {bindings: [{match: {type: route}, blueprint: http-route}], settings: {http-route: {listener: http, tlsListener: https}}}
  workloads: &rules
    web:
      ports: *http
      resources:
        exact: {type: route, params: {host: a.example.com, path: /docs, exact: true, tls: true}}
        slow: {type: route, params: {host: a.example.com, path: /docs, timeout: 2m}}
        moved: {type: route, params: {host: a.example.com, path: /old, redirect: "https://b.example.com:8443/new", redirectCode: 301}}
        regex: {type: route, params: {host: b.example.com, regex: "/v[0-9]+/(a|b)"}}
        strip: {type: route, params: {host: b.example.com, path: /api/, rewrite: /}}
        swap: {type: route, params: {host: b.example.com, path: /v1.0, rewrite: /v2}}
        root: {type: route, params: {host: b.example.com, rewrite: /site}}
        call: {type: route, params: {host: c.example.com, path: /shop.Cart/Add, grpc: true}}
        rest: {type: route, params: {host: c.example.com, grpc: true}}
  must:
  - 'HTTPRoute["web-exact"].spec.rules[0].matches == [{"path": {"type": "Exact", "value": "/docs"}}]'
  - HTTPRoute["web-exact"].spec.parentRefs[0].sectionName == "https" && HTTPRoute["web-slow"].spec.parentRefs[0].sectionName == "http"
  - HTTPRoute["web-slow"].spec.rules[0].timeouts.request == "2m"
  - 'HTTPRoute["web-regex"].spec.rules[0].matches == [{"path": {"type": "RegularExpression", "value": "/v[0-9]+/(a|b)"}}]'
  - HTTPRoute["web-swap"].spec.rules[0].filters[0].urlRewrite.path.replacePrefixMatch == "/v2"
  - >-
    HTTPRoute["web-moved"].spec.rules.all(r, !has(r.backendRefs) && r.filters[0].requestRedirect == {"scheme": "https",
    "hostname": "b.example.com", "port": 8443, "statusCode": 301, "path": {"type": "ReplaceFullPath", "replaceFullPath": "/new"}})
  - 'GRPCRoute["web-call"].spec.rules[0].matches[0].method == {"type": "Exact", "service": "shop.Cart", "method": "Add"}'
  - '!has(GRPCRoute["web-rest"].spec.rules[0].matches)'
- name: every rule through ingress-nginx
  environment: &nginx {settings: {ingress: {controller: ingress-nginx, issuer: le}}}
  workloads: *rules
  must:
  - Ingress["web-exact"].spec.rules[0].http.paths[0].pathType == "Exact"
  - Ingress["web-slow"].metadata.annotations["nginx.ingress.kubernetes.io/proxy-read-timeout"] == "120"
  - Ingress["web-moved"].metadata.annotations["nginx.ingress.kubernetes.io/permanent-redirect"] == "https://b.example.com:8443/new"
  - Ingress["web-moved"].metadata.annotations["nginx.ingress.kubernetes.io/permanent-redirect-code"] == "301"
  - Ingress["web-call"].metadata.annotations["nginx.ingress.kubernetes.io/backend-protocol"] == "GRPC"
  - >-
    ["regex", "strip", "swap", "root"].map(key, Ingress["web-" + key].spec.rules[0].http.paths[0].path) ==
    ["/v[0-9]+/(a|b)$", "/api(/|$)(.*)", "/v1[.]0(/|$)(.*)", "/()(.*)"]
  - >-
    ["strip", "swap", "root"].map(key, Ingress["web-" + key].metadata.annotations["nginx.ingress.kubernetes.io/rewrite-target"]) ==
    ["/$2", "/v2$1$2", "/site/$2"]
- name: a redirect with no path keeps the request's
  environment: *gateway
  workloads:
    web: {ports: *http, resources: {www: {type: route, params: {host: www.example.com, redirect: "https://example.com"}}}}
  must: ['HTTPRoute["web-www"].spec.rules[0].filters[0].requestRedirect == {"scheme": "https", "hostname": "example.com", "statusCode": 302}']
- name: a prefix stays a prefix when another workload makes ingress-nginx read patterns
  environment: *nginx
  workloads:
    api: {ports: *http, resources: {route: {type: route, params: {host: a.example.com, path: /api, rewrite: /}}}}
    web: {ports: *http, resources: {route: {type: route, params: {host: a.example.com, path: /api/docs}}}}
  must:
  - Ingress["web-route"].spec.rules[0].http.paths[0].path == "/api/docs(/|$)(.*)"
  - 'Ingress["web-route"].metadata.annotations == {"nginx.ingress.kubernetes.io/use-regex": "true"}'
- name: an Ingress of an unknown controller only has exact
  workloads:
    web:
      ports: *http
      resources:
        r0: {type: route, params: {host: a.example.com, exact: true, grpc: false}}
        r1: {type: route, params: {host: b.example.com, regex: /a.*}} # here
        r2: {type: route, params: {host: c.example.com, timeout: 1s, rewrite: /a}} # here
        r3: {type: route, params: {host: d.example.com, redirect: "https://a.example.com/"}} # here
        r4: {type: route, params: {host: e.example.com, grpc: true}} # here
  errors: [no field for regex, no field for timeout or rewrite, no field for redirect, no field for grpc]
- name: what ingress-nginx cannot do
  environment: *nginx
  workloads:
    web:
      ports: *http
      resources:
        r1: {type: route, params: {host: a.example.com, grpc: true, tls: false}} # here
        r2: {type: route, params: {host: b.example.com, timeout: 1500ms}} # here
        r3: {type: route, params: {host: c.example.com, redirect: "https://a.example.com"}} # here
        r4: {type: route, params: {host: d.example.com, rewrite: "/a;b"}} # here
        r5: {type: route, params: {host: e.example.com, path: /a, rewrite: /}}
        r6: {type: route, params: {host: e.example.com, path: /b, exact: true}} # here
  errors: [gRPC over TLS, whole seconds, one fixed, only rewrites paths of letters, cannot keep a path exact]
- name: what Gateway API cannot do
  environment: *gateway
  workloads:
    api: {ports: *http, resources: {r1: {type: route, params: {host: e.example.com, path: /a.B, grpc: true}}}}
    web:
      ports: *http
      resources:
        r1: {type: route, params: {host: a.example.com, grpc: true, timeout: 1s}} # here
        r2: {type: route, params: {host: b.example.com, grpc: true, path: /a/b/c}} # here
        r3: {type: route, params: {host: c.example.com, redirect: "https://a.example.com/?a=b"}} # here
        r4: {type: route, params: {host: d.example.com, timeout: 100000ms}} # here
        r5: {type: route, params: {host: e.example.com}} # here
  errors: [has no timeout, /SERVICE/METHOD, with no query, five digits, only one of a GRPCRoute and an HTTPRoute]
- name: rules that contradict themselves
  environment: *gateway
  workloads:
    web:
      ports: *http
      resources:
        r1: {type: route, params: {host: a.example.com, path: /a, regex: /b}} # here
        r2: {type: route, params: {host: b.example.com, regex: "/a("}} # here
        r3: {type: route, params: {host: c.example.com, regex: "/a|/b"}} # here
        r4: {type: route, params: {host: d.example.com, exact: true, rewrite: /a}} # here
        r5: {type: route, params: {host: e.example.com, redirectCode: 301}} # here
        r6: {type: route, params: {host: f.example.com, redirect: "https://a.example.com", timeout: 1s}} # here
  errors: [neither path nor exact, missing closing ), must be in a group, neither regex nor exact, without redirect, never reaches the workload]
- name: the annotations that the Environment lists reach a route's object
  environment:
    bindings: [{match: {type: route, workload: api}, blueprint: http-route}]
    defaults: {namespace: demo}
    settings: {ingress: {allowedAnnotations: [example.com/proxy-*]}, http-route: {allowedAnnotations: [example.com/proxy-size]}}
  workloads:
    api: {ports: *http, resources: {route: {type: route, params: {host: a.example.com}, metadata: &annotated {annotations: {example.com/proxy-size: 100m, compose.score.dev/publish-port: "80"}}}}}
    fn: {platform: {profile: knative}, ports: *http, resources: {route: {type: route, params: {host: b.example.com}, metadata: *annotated}}}
    web: {ports: *http, resources: {route: {type: route, params: {host: c.example.com}, metadata: *annotated}}}
  must:
  - '[HTTPRoute["api-route"], DomainMapping["b.example.com"], Ingress["web-route"]].all(o, o.metadata.annotations == {"example.com/proxy-size": "100m"})'
- name: an annotation that the Environment does not list
  workloads:
    api:
      ports: *http
      resources:
        web: {type: route, metadata: {annotations: {nginx.ingress.kubernetes.io/proxy-body-size: 100m}}, params: {host: a.example.com}} # here
  errors: [does not let a route set the annotation nginx.ingress.kubernetes.io/proxy-body-size]
- name: two routes would be two of AWS's load balancers
  environment: {settings: {ingress: {className: alb}}}
  workloads:
    web:
      ports: {http: {port: 8080}, ws: {port: 8081}}
      resources:
        live: {type: route, params: {host: shop.example.com, path: /live, port: ws}}
        site: {type: route, params: {host: shop.example.com, port: http}} # here
  warnings: [get a load balancer each]
- name: a group makes them one
  environment: &group
    settings:
      ingress:
        className: alb
        annotations: {alb.ingress.kubernetes.io/group.name: shop}
        allowedAnnotations: [alb.ingress.kubernetes.io/group.order]
  workloads: &several
    web:
      ports: {http: {port: 8080}, ws: {port: 8081}}
      resources:
        admin: {type: route, params: {host: admin.example.com}}
        live: {type: route, params: {host: shop.example.com, path: /live, exact: true, port: ws}}
        site: {type: route, params: {host: shop.example.com, port: http}}
  must: [size(Ingress) == 3]
- name: a group tries its Ingresses by name, so a wider route can hide another
  environment: *group
  workloads:
    front: {ports: *http, resources: {route: {type: route, params: {host: a.example.com}}}}
    orders: {ports: *http, resources: {route: {type: route, params: {host: a.example.com, path: /orders}}}} # here
  errors: ["no request would reach a.example.com/orders, since its load balancer tries a.example.com/ first"]
- name: unless it is given a later place
  environment: *group
  workloads:
    front:
      ports: *http
      resources:
        route: {type: route, params: {host: a.example.com}, metadata: {annotations: {alb.ingress.kubernetes.io/group.order: "10"}}}
    orders: {ports: *http, resources: {route: {type: route, params: {host: a.example.com, path: /orders}}}}
  must: ['Ingress["front-route"].metadata.annotations["alb.ingress.kubernetes.io/group.order"] == "10"']
- name: one Ingress for each host is one load balancer too
  environment: {settings: {ingress: {className: alb, onePerHost: true, issuer: le}}}
  workloads: *several
  must:
  - Ingress.map(name, name) == ["web-admin.example.com", "web-shop.example.com"]
  - >-
    Ingress["web-shop.example.com"].spec.rules[0].http.paths.map(p, [p.path, p.pathType, p.backend.service.port.number]) ==
    [["/live", "Exact", 8081], ["/", "Prefix", 8080]]
  - Ingress.all(name, Ingress[name].metadata.annotations["cert-manager.io/cluster-issuer"] == "le")
- name: routes in one Ingress cannot differ in its annotations
  environment: {settings: {ingress: {controller: ingress-nginx, onePerHost: true}}}
  workloads:
    web:
      ports: *http
      resources:
        r1: {type: route, params: {host: a.example.com}}
        r2: {type: route, params: {host: a.example.com, path: /slow, timeout: 5m}} # here
  errors: [become one object]
- name: a Knative route gets its claim, and TLS as it asks
  environment: {defaults: {namespace: demo, profile: knative}, settings: {knative: {externalTLS: true}}}
  workloads:
    web:
      ports: {grpc: {port: 8080}}
      resources:
        plain: {type: route, params: {host: a.example.com, tls: false}}
        secure: {type: route, params: {host: b.example.com, tls: true, grpc: true}}
  must:
  - size(ClusterDomainClaim) == 2 && ClusterDomainClaim["b.example.com"].spec.namespace == "demo"
  - '!has(ClusterDomainClaim["b.example.com"].metadata.namespace)'
  - DomainMapping.filter(host, has(DomainMapping[host].metadata.annotations)) == ["a.example.com"]
- name: a claim needs a namespace
  workloads:
    web: {platform: {profile: knative}, ports: *http, resources: {route: {type: route, params: {host: a.example.com}}}} # here
  warnings: [only becomes ready with a ClusterDomainClaim]
  must: [size(ClusterDomainClaim) == 0 && size(DomainMapping) == 1]
- name: what a Knative route cannot do
  environment: {defaults: {namespace: demo, profile: knative}}
  workloads:
    aa: {ports: *http, resources: {route: {type: route, params: {host: a.example.com, tls: true}}}} # here
    bb: {ports: {http: {port: 80}}, resources: {route: {type: route, params: {host: b.example.com, grpc: true}}}} # here
    cc: {ports: *http, resources: {route: {type: route, params: {host: c.example.com, exact: true, timeout: 1s}}}} # here
  errors: [a route asks for TLS, takes the protocol from the port's name, has no exact or timeout]
- name: a Blueprint that acts on a param of its own keeps it, though the built-in has one of that name
  blueprints:
    ingress:
      extends: ingress
      params: {timeout: integer}
      let: {annotations: '${{"haproxy.org/timeout-server": string(params.timeout) + "s"}}'}
  workloads:
    web: {ports: *http, resources: {route: {type: route, params: {host: a.example.com, timeout: 30, exact: true}}}}
  must:
  - 'Ingress["web-route"].metadata.annotations == {"haproxy.org/timeout-server": "30s"}'
  - Ingress["web-route"].spec.rules[0].http.paths[0].pathType == "Exact"
- name: one that only gives a param a default and a check leaves it to the built-in
  environment: *gateway
  blueprints:
    http-route:
      extends: http-route
      params: {timeout: string | default=15s}
      checks: [{when: '${params.timeout == "0s"}', error: a route needs a timeout}]
  workloads:
    web: {ports: *http, resources: {route: {type: route, params: {host: a.example.com}}}}
  must: ['HTTPRoute["web-route"].spec.rules[0].timeouts.request == "15s"']
- name: a team's Blueprint called route-rules does not reach the built-in routes
  blueprints:
    route-rules: {provides: {resource: rules}, outputs: {name: mine}}
  workloads:
    web:
      main: {variables: {RULES: "${resources.rules.name}"}}
      ports: *http
      resources: {rules: {type: rules}, route: {type: route, params: {host: a.example.com, exact: true}}}
  must: [env.web.RULES == "mine", 'Ingress["web-route"].spec.rules[0].http.paths[0].pathType == "Exact"']
- name: an empty regex would match no request under Gateway API, and every one under ingress-nginx
  environment: *nginx
  workloads:
    web:
      ports: *http
      resources: {route: {type: route, params: {host: a.example.com, regex: ""}}} # here
  errors: [params.regex]
- name: a redirect to a port that cannot exist
  environment: *nginx
  workloads:
    web:
      ports: *http
      resources: {route: {type: route, params: {host: a.example.com, redirect: "https://b.example.com:84430/"}}} # here
  errors: [must be between 1 and 65535]
