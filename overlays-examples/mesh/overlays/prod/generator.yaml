apiVersion: score-krm.dev/v1alpha1
kind: ScoreGenerator
metadata: {name: mesh}
spec:
  inputs: [../../base, environment.yaml]
