- name: dns by pattern, subdomain or host
  environment: {domain: example.com, settings: {dns: {pattern: "{name}-${environment.name}.{domain}"}}}
  workloads:
    web:
      main: {variables: {H: "${resources.aa.host} ${resources.bb.host} ${resources.cc.url}"}}
      resources: {aa: {type: dns}, bb: {type: dns, params: {subdomain: www}}, cc: {type: dns, params: {host: Shop.Example.org}}}
  must: ['env.web.H == "web-test.example.com www-test.example.com https://shop.example.org"']
- name: routes that share a host get one certificate
  environment: {settings: {ingress: {issuer: le, className: traefik}}}
  workloads: &routes
    api: {ports: {http: {port: 80}}, resources: {r1: {type: route, params: {host: a.example.com, path: /api}}, r2: {type: route, params: {host: a.example.com, path: /v2, port: 80}}}}
    web: {ports: {www: {port: 81}}, resources: {r1: {type: route, params: {host: a.example.com, port: www}}}}
  must:
  - Ingress.filter(n, has(Ingress[n].metadata.annotations)) == ["api-r1"] && size(Ingress) == 3
  - Ingress.all(n, Ingress[n].spec.tls[0].secretName == "a.example.com-tls" && Ingress[n].spec.ingressClassName == "traefik")
- name: the same routes through Gateway API
  environment: {bindings: [{match: {type: route}, blueprint: http-route}], settings: {http-route: {gateway: edge, gatewayNamespace: infra}}}
  workloads: *routes
  must: ['size(Ingress) == 0 && HTTPRoute["web-r1"].spec.rules[0].backendRefs[0].port == 81 && HTTPRoute["web-r1"].spec.parentRefs[0].namespace == "infra"']
- name: routes that cannot work
  workloads:
    api: {ports: {http: {port: 80}}, resources: {r1: {type: route, params: {host: a.example.com, path: /x}}}}
    web:
      ports: {http: {port: 80, targetPort: 8080}}
      resources:
        r1: {type: route, params: {host: a.example.com, path: /x/}} # here
        r2: {type: route, params: {host: a.example.com, port: 8080}} # here
        r3: {type: route, params: {host: a.example.com, path: "/a/.*"}} # here
  errors: [two routes lead from a.example.com/x/, has no TCP port 8080, not a pattern]
- name: a host that Knative and an Ingress would both serve
  environment: {defaults: {namespace: demo}}
  workloads:
    fn: {platform: {profile: knative}, ports: {http: {port: 80}}, resources: {r1: {type: route, params: {host: a.example.com}}}}
    web: {ports: {http: {port: 80}}, resources: {r1: {type: route, params: {host: a.example.com, path: /x}}}} # here
  errors: [the profiles deployment and knative serve a.example.com through different gateways]
