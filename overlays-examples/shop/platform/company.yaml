apiVersion: score-krm.dev/v1alpha1
kind: Environment
metadata: {name: company}
spec:
  domain: ${environment.name}.example.com
  values:
    LOG_LEVEL: info
  settings:
    ingress: {className: traefik, namespace: traefik, issuer: letsencrypt}
  defaults:
    resources:
      requests: {cpu: 100m, memory: 128Mi}
      limits: {memory: 512Mi}
  overrides:
  - platform:
      security: {isolate: true}
