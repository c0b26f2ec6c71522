apiVersion: score.dev/v1b1
metadata: {name: api}
containers:
  main:
    image: nginx
    variables:
      PASSWORD: ${resources.db.pasword}
resources:
  db: {type: postgres}
  search: {type: elasticsearch}
