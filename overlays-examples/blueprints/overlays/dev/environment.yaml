apiVersion: score-krm.dev/v1alpha1
kind: Environment
metadata: {name: dev}
spec:
  addons: [namespace, namespace-rbac, platform-metadata]
  settings:
    namespace:
      quota: {pods: 50}
    namespace-rbac: {adminGroups: [acme-developers], viewerGroups: [acme-support]}
  defaults:
    namespace: acme-dev
  overrides:
  - match:
      labels: {tier: managed}
    platform: {profile: managed}
