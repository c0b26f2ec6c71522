apiVersion: score-krm.dev/v1alpha1
kind: Environment
metadata: {name: prod}
spec:
  domain: example.com
  defaults:
    scaling: {replicas: 2}
