apiVersion: score.dev/v1b1
metadata: {name: api}
containers:
  main: {image: nginx}
service:
  ports:
    http: {port: 80, targetPort: 8080}
resources:
  api: {type: service}
  db: {type: postgres}
  route:
    type: route
    params: {host: api.example.com}
---
apiVersion: score-krm.dev/v1alpha1
kind: Environment
metadata: {name: prod}
spec:
  addons: [istio]
  bindings:
  - {match: {type: route}, blueprint: http-route}
  settings:
    http-route: {gatewayNamespace: edge}
    network-policy: {egress: true}
  defaults:
    namespace: shop
    security: {isolate: true}
