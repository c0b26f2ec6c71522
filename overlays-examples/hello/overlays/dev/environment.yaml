apiVersion: score-krm.dev/v1alpha1
kind: Environment
metadata: {name: dev}
spec:
  domain: dev.example.com
  secretStore:
    vault: {server: "https://vault.dev.local"}
  values:
    GREETING: Hello from dev
  defaults:
    scaling: {replicas: 1}
