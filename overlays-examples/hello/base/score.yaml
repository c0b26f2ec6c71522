apiVersion: score.dev/v1b1
metadata:
  name: hello
containers:
  web:
    image: docker.io/nginxinc/nginx-unprivileged:1.28
    variables:
      GREETING: ${resources.env.GREETING}
      API_KEY: ${resources.keys.api-key}
    files:
      /usr/share/nginx/html/index.html:
        source: index.html
    readinessProbe:
      httpGet: {path: /, port: 8080}
service:
  ports:
    http: {port: 80, targetPort: 8080}
resources:
  env: {type: environment}
  keys: {type: secret}
  dns: {type: dns}
  route:
    type: route
    params:
      host: ${resources.dns.host}
      port: http
