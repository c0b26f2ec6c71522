apiVersion: score-krm.dev/v1alpha1
kind: ScoreGenerator
metadata: {name: hello}
spec:
  inputs: [../../base, environment.yaml]
