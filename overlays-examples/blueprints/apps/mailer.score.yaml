apiVersion: score.dev/v1b1
metadata:
  name: mailer
containers:
  main:
    image: registry.example.com/mailer:1.0
    variables:
      BROKERS: ${resources.outbox.brokers}
      QUEUE: ${resources.outbox.name}
      QUEUE_TOKEN: ${resources.outbox.token}
resources:
  outbox:
    type: queue
    params: {retentionDays: 3}
