apiVersion: score-krm.dev/v1alpha1
kind: Environment
metadata: {name: prod}
spec:
  domain: example.com
  secretStore:
    vault: {server: "https://vault.prod.local"}
  values:
    GREETING: Hello
  settings:
    ingress: {issuer: letsencrypt}
  defaults:
    scaling: {replicas: 3}
  overrides:
  - platform:
      security: {podSecurity: restricted}
