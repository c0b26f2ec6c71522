apiVersion: score-krm.dev/v1alpha1
kind: ScoreGenerator
metadata: {name: shop}
spec:
  inputs: [../../base, ../../platform]
  environment: staging
