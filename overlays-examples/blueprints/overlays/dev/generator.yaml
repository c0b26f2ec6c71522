apiVersion: score-krm.dev/v1alpha1
kind: ScoreGenerator
metadata: {name: acme}
spec:
  inputs: [../../apps, ../../platform, environment.yaml]
  scope: all
