# The names, versions and sizes in this case's output can never change: users' data is stored under them.
apiVersion: score.dev/v1b1
metadata: {name: web}
containers:
  main: {image: nginx}
resources:
  db: {type: postgres, id: orders}
  broker: {type: amqp}
  events: {type: kafka-topic}
  cache: {type: redis}
  sql: {type: mysql}
  docs: {type: mongodb}
  ledger: {type: mssql}
---
apiVersion: score-krm.dev/v1alpha1
kind: Environment
metadata: {name: dev}
spec:
  settings:
    mssql: {acceptEULA: true}
