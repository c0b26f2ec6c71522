apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: local-postgres-instance}
spec:
  description: A whole PostgreSQL server that needs no operator. Its outputs are the superuser's.
  extends: local-postgres
  provides: {resource: postgres-instance}
  let:
    role: postgres
