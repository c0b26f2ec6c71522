apiVersion: score.dev/v1b1
metadata:
  name: web
  annotations: {example.com/owner: shop}
containers:
  app:
    image: registry.example.com/web:1.0
    command: [/app]
    args: [--name, "${metadata.name}"]
    variables:
      DSN: app:${resources.keys.password}@db
    files:
      /etc/app/plain.txt: {content: "hello\n", mode: "0640"}
      /etc/app/secret.ini: {content: "token={{${resources.keys.token}}}\n"}
    volumes:
      /data: {source: "${resources.data}"}
    resources:
      requests: {cpu: 100m}
    livenessProbe:
      httpGet: {path: /up, port: 8080}
  seed:
    image: registry.example.com/seed:1.0
    before:
      app: {ready: complete}
service:
  ports:
    http: {port: 80, targetPort: 8080}
resources:
  keys: {type: secret}
  data: {type: volume}
  route:
    type: route
    params: {host: web.example.com}
