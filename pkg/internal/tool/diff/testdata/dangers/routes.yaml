- base: |
    apiVersion: score.dev/v1b1
    metadata: {name: web}
    containers: {main: {image: web}}
    service: {ports: {http: {port: 8080}, admin: {port: 9000}}}
    resources:
      site: {type: route, params: {host: a.example.com, path: /app, port: http}}
    ---
    apiVersion: score-krm.dev/v1alpha1
    kind: Environment
    metadata: {name: e}
    spec:
      settings:
        ingress:
          className: internal
          controller: ingress-nginx
          issuer: acme
          annotations:
            nginx.ingress.kubernetes.io/auth-url: https://sso/x
            nginx.ingress.kubernetes.io/proxy-body-size: 1m
            nginx.ingress.kubernetes.io/whitelist-source-range: 10.0.0.0/8
            traefik.ingress.kubernetes.io/router.middlewares: sso@file
  changes:
  - {edit: ["className: internal", "className: public"], danger: "a.example.com/app is now served by the class public, and was by the class internal"}
  - {edit: ["className: internal", ""], danger: served by the default class}
  - {edit: ["issuer: acme", ""], danger: loses its TLS}
  - {edit: ["port: http}", "port: http, tls: false}"], danger: loses its TLS}
  - {edit: [/auth-url, /auth-uri], danger: loses its authentication}
  - {edit: [/auth-url, /auth-uri, "site:", "front:"], danger: loses its authentication}
  - {edit: [10.0.0.0/8, 0.0.0.0/0, "site:", "front:"], danger: it now admits 0.0.0.0/0}
  - {edit: [whitelist, denylist], danger: it is no longer limited to 10.0.0.0/8}
  - {edit: [whitelist, allowlist]}
  - {edit: [sso@file, gzip@file], danger: loses the middleware sso@file}
  - {edit: ["proxy-body-size: 1m", 'ssl-redirect: "false"'], danger: loses its redirect to HTTPS}
  - {edit: ["nginx.ingress.kubernetes.io/proxy-body-size: 1m", "alb.ingress.kubernetes.io/scheme: internet-facing"], danger: loses its internal load balancer}
  - {edit: ["port: http}", "port: admin}"], danger: now leads to port 9000 of Service web}
  - {edit: ["{name: web}", "{name: other}"], danger: "now leads to Service other, and led to Service web"}
  - {edit: ["path: /app", "path: /"], danger: a.example.com/ leads into the cluster}
  - {edit: ["path: /app", "path: /apple"], danger: a.example.com/apple leads into the cluster}
  - {edit: ["path: /app", "path: /app/v1"]}
  - {edit: ["site:", "front:"]}
  - {edit: ["port: http}", "port: http, exact: true}"]}
  - {edit: ["port: http}", "port: http, timeout: 5s}"]}
  - {edit: ["path: /app", "regex: '/app/v[0-9]'"]}
  - {edit: ["path: /app", "regex: '/app.*'"], danger: leads into the cluster}
  - {edit: ["port: http}", "port: http, rewrite: /admin}"], danger: a.example.com/app now rewrites its path to /admin}
  - {edit: ["port: http}", "port: http, redirect: 'https://b.example.com/'}"], danger: now redirects to https://b.example.com/}
  - {edit: ["8080", "8081"]}
  - {edit: ["issuer: acme", "issuer: other"]}
  - {edit: ["size: 1m", "size: 8m"]}
  - {edit: ["  site: {type: route", "  site: {type: dns}\n  #"]}

- base: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: web
      annotations: {nginx.ingress.kubernetes.io/denylist-source-range: "192.0.2.0/25,198.51.100.0/24"}
    spec: {rules: [{host: a.example.com, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}]}
  changes:
  - {edit: [",198.51.100.0/24", ""], danger: it no longer refuses 198.51.100.0/24}
  - {edit: [denylist, whitelist], danger: it no longer refuses 192.0.2.0/25}
  - {edit: [/25, /24]}
  - {edit: [/25, "/25,203.0.113.0/24"]}

- base: |
    apiVersion: gateway.networking.k8s.io/v1
    kind: HTTPRoute
    metadata: {name: web}
    spec:
      parentRefs: [{name: inner, sectionName: https}, {name: spare}]
      hostnames: [a.example.com]
      rules:
      - {backendRefs: [{name: web, port: 80, weight: 1}]}
      - {matches: [{path: {value: /admin}}], filters: [{type: ExternalAuth}], backendRefs: [{name: web, port: 80}]}
  changes:
  - {edit: ["name: inner", "name: outer"], danger: served by the listener https of the Gateway outer}
  - {edit: ["sectionName: https", "sectionName: http"], danger: served by the listener http of}
  - {edit: [", sectionName: https", ""], danger: is now served by the Gateway inner}
  - {edit: ["weight: 1}", "weight: 1}, {name: other, port: 80}"], danger: now leads to Service other}
  - {edit: ["filters: [{type: ExternalAuth}], ", ""], danger: a.example.com/admin loses its authentication}
  - {edit: ["- {matches", "#"], danger: a.example.com/admin loses its authentication}
  - {edit: [", {name: spare}", ""]}
  - {edit: ["{name: spare}", "{name: spare, sectionName: https}"]}
  - {edit: ["weight: 1", "weight: 2"]}

- base: |
    {apiVersion: v1, kind: Service, metadata: {name: a,
      annotations: {service.beta.kubernetes.io/aws-load-balancer-scheme: internal}},
      spec: {type: LoadBalancer, ports: [{port: 80}], selector: {app: web}}}
    ---
    {apiVersion: apps/v1, kind: Deployment, metadata: {name: admin}, spec: {template: {metadata: {labels: {app: admin}}}}}
  changes:
  - {edit: ["scheme: internal", "scheme: internet-facing"], danger: port 80 of a is on a LoadBalancer}
  - {edit: ["{app: web}", "{app: admin}"], danger: now lead to the pods of Deployment admin}
  - {edit: ["type: LoadBalancer", "type: NodePort"]}

- base: |
    apiVersion: score.dev/v1b1
    metadata: {name: web, platform: {profile: rollout}}
    containers: {main: {image: web}}
    service: {ports: {http: {port: 8080}}}
    resources:
      site: {type: route, params: {host: a.example.com, path: /app}}
      rpc: {type: route, params: {host: b.example.com, path: /shop.Cart/Add, grpc: true}}
    ---
    apiVersion: score-krm.dev/v1alpha1
    kind: Environment
    metadata: {name: e}
    spec:
      bindings: [{match: {type: route}, blueprint: http-route}]
      settings: {rollout: {}}
  changes:
  - {edit: ["rollout: {}", "rollout: {trafficRouting: gateway-api}"]}
  - {edit: ["/shop.Cart/Add", "/shop.Cart"], danger: b.example.com/shop.Cart leads into the cluster}
  - {edit: ["path: /app", "path: /app, rewrite: /admin"], danger: a.example.com/app now rewrites its path to /admin}
  - {edit: ["path: /app", "path: /app, redirect: 'https://c.example.com'"], danger: now redirects to c.example.com}
