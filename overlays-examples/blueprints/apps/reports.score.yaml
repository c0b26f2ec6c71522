apiVersion: score.dev/v1b1
metadata:
  name: reports
  labels: {tier: managed}
containers:
  main:
    image: registry.example.com/reports:1.0
    variables:
      DATABASE_HOST: ${resources.db.host}
resources:
  db: {type: postgres}
