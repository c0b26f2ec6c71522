apiVersion: score-krm.dev/v1alpha1
kind: ScoreGenerator
metadata: {name: ledger}
spec:
  inputs: [../../base, environment.yaml]
