apiVersion: score.dev/v1b1
metadata:
  name: notes-web
containers:
  web:
    image: registry.example.com/notes-web:1.0
    variables:
      API_URL: ${resources.notes-api.url}
resources:
  notes-api: {type: service}
