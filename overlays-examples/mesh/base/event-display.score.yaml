apiVersion: score.dev/v1b1
metadata:
  name: event-display
  platform:
    profile: knative
    scaling: {minReplicas: 0, maxReplicas: 5, concurrency: 50}
    security: {eventingSink: true}
containers:
  display:
    image: registry.example.com/event-display:1.0
service:
  ports:
    http: {port: 80, targetPort: 8080}
