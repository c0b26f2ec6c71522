apiVersion: score.dev/v1b1
metadata:
  name: demo-frontend
  platform:
    service: {type: LoadBalancer}
    security: {ingress: true, eventingSource: true}
containers:
  web:
    image: registry.example.com/demo-frontend:1.0
    variables:
      BACKEND_URL: ${resources.demo-backend.url}
service:
  ports:
    http: {port: 80, targetPort: 8080}
resources:
  demo-backend: {type: service}
