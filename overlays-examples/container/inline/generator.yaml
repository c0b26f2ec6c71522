apiVersion: score-krm.dev/v1alpha1
kind: ScoreGenerator
metadata:
  name: worker
  annotations:
    config.kubernetes.io/function: |
      container:
        image: score-krm:dev
spec:
  files:
    score.yaml: |
      apiVersion: score.dev/v1b1
      metadata: {name: worker}
      containers:
        main: {image: "registry.example.com/worker:1.0"}
