apiVersion: platform.acme.example/v1alpha1
kind: AcmeService
metadata:
  name: demo-backend
spec:
  podTemplate:
    spec:
      containers:
      - {name: api, image: "registry.example.com/demo-backend:1.0"}
  eventingSink: true
  allowFrom: [demo-frontend]
