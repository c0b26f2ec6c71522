apiVersion: score.dev/v1b1
metadata:
  name: demo-backend
  platform:
    security:
      eventingSink: true
      allowFrom: [demo-frontend]
containers:
  api:
    image: registry.example.com/demo-backend:1.0
service:
  ports:
    http: {port: 80, targetPort: 8080}
