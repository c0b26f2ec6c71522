apiVersion: score.dev/v1b1
metadata: {name: mailer}
containers:
  main:
    image: registry.example.com/mailer:1.0
    variables: {QUEUE: "${resources.outbox.name}"}
resources:
  outbox:
    type: queue
    params: {deadLetters: false}
