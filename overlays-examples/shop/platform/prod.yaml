apiVersion: score-krm.dev/v1alpha1
kind: Environment
metadata: {name: prod}
spec:
  extends: company
  domain: example.com
  secretStore:
    vault: {server: "https://vault.prod.local"}
  bindings:
  - match: {type: postgres, id: orders}
    outputs:
      connection_string: postgresql://app:${urlEscape(storeRef("orders/db", "password"))}@orders.rds.example.com/orders
  defaults:
    scaling: {minReplicas: 3, maxReplicas: 10}
  overrides:
  - platform:
      security: {podSecurity: restricted}
