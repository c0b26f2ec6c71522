apiVersion: score.dev/v1b1
metadata: {name: mailer}
containers:
  main: {image: "registry.example.com/mailer:1.0"}
resources:
  outbox:
    type: queue
    params: {retentionDays: 90}
