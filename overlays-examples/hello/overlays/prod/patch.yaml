apiVersion: apps/v1
kind: Deployment
metadata:
  name: hello
spec:
  minReadySeconds: 10
