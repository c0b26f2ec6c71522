apiVersion: score-krm.dev/v1alpha1
kind: Environment
metadata: {name: dev}
spec:
  extends: company
  secretStore:
    vault: {server: "https://vault.dev.local"}
  values:
    LOG_LEVEL: debug
  defaults:
    scaling: {replicas: 1}
---
apiVersion: score-krm.dev/v1alpha1
kind: Environment
metadata: {name: preview}
spec:
  extends: dev
  keepData: false
