apiVersion: score-krm.dev/v1alpha1
kind: Environment
metadata: {name: local}
spec:
  # For a cluster that has nothing installed, such as a new one from kind.
  # Without External Secrets, Redis, MySQL, MongoDB and SQL Server each make their own password.
  secretStore: {kind: Secret}
  bindings:
  - match: {type: postgres}
    blueprint: local-postgres
  - match: {type: postgres-instance}
    blueprint: local-postgres-instance
