apiVersion: score-krm.dev/v1alpha1
kind: Environment
metadata: {name: staging}
spec:
  extends: fawkes
  secretStore:
    vault: {server: "https://vault.staging.fawkes.local"}
    version: v1 # fawkes has v1beta1, for External Secrets before 0.16
  overrides:
  - platform:
      scaling: {replicas: 2}
