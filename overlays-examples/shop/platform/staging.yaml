apiVersion: score-krm.dev/v1alpha1
kind: Environment
metadata: {name: staging}
spec:
  extends: company
  secretStore:
    vault: {server: "https://vault.staging.local"}
  settings:
    postgres: {instances: 2}
  defaults:
    scaling: {replicas: 2}
  overrides:
  - platform:
      security: {podSecurity: restricted}
