apiVersion: score-krm.dev/v1alpha1
kind: Environment
metadata: {name: fawkes}
spec:
  # The conventions of the Fawkes platform. Names and selectors are those of its
  # own generator, so that running objects can be taken over.
  domain: ${environment.name}.fawkes.idp
  secretStore: {kind: ClusterSecretStore, name: vault-backend, version: v1beta1}
  defaults:
    team: fawkes
    namespace: ${workload.team}-${environment.name}
    selector: {app: "${workload.name}"}
    labels:
      app: ${workload.name}
      team: ${workload.team}
      environment: ${environment.name}
      managed-by: score
    annotations: {score.dev/source: score.yaml}
    scaling: {replicas: 2}
    security: {podSecurity: restricted, runAsNonRoot: true, runAsUser: 65534, readOnlyRootFilesystem: true}
  settings:
    ingress:
      className: nginx
      controller: ingress-nginx
      namespace: ingress-nginx
      issuer: letsencrypt-prod
      workloadNames: true
      annotations: {nginx.ingress.kubernetes.io/ssl-redirect: "true"}
    metrics: {namespace: monitoring}
    volume: {storageClass: standard}
    # For an Environment that binds the type to this blueprint again.
    postgres: {defaultVersion: 15, defaultStorage: 10Gi}
  bindings:
  - match: {type: postgres}
    blueprint: external-postgres
  - match: {type: redis}
    blueprint: external-redis
