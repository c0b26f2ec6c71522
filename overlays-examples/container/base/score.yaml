apiVersion: score.dev/v1b1
metadata:
  name: web
containers:
  web:
    image: docker.io/nginxinc/nginx-unprivileged:1.28
    files:
      /etc/nginx/conf.d/default.conf:
        source: conf/site.conf
service:
  ports:
    http: {port: 80, targetPort: 8080}
resources:
  dns: {type: dns}
  route:
    type: route
    params:
      host: ${resources.dns.host}
