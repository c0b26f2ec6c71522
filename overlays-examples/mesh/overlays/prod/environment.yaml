apiVersion: score-krm.dev/v1alpha1
kind: Environment
metadata: {name: prod}
spec:
  addons: [istio]
  defaults:
    # Istio's principals have the namespace in them, so it is set here and not by the overlay.
    namespace: demo
  overrides:
  - platform:
      security: {isolate: true, podSecurity: restricted}
