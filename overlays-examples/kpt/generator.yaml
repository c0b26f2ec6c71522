apiVersion: score-krm.dev/v1alpha1
kind: ScoreGenerator
metadata:
  name: notes
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  # kpt refuses a file with no kind, so .krmignore hides this one and it is read from the disk.
  inputs: [score.yaml]
