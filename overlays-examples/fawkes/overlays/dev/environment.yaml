apiVersion: score-krm.dev/v1alpha1
kind: Environment
metadata: {name: dev}
spec:
  extends: fawkes
  secretStore:
    vault: {server: "https://vault.dev.fawkes.local"}
    version: v1 # fawkes has v1beta1, for External Secrets before 0.16
  overrides:
  - platform:
      scaling: {replicas: 1}
