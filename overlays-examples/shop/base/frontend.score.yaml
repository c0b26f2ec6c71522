apiVersion: score.dev/v1b1
metadata:
  name: frontend
containers:
  web:
    image: registry.example.com/shop/frontend:1.4.0
    variables:
      API_URL: ${resources.api.url}
      PUBLIC_URL: ${resources.dns.url}
    readinessProbe:
      httpGet: {path: /ready, port: 3000}
service:
  ports:
    http: {port: 80, targetPort: 3000}
resources:
  api: {type: service}
  dns:
    type: dns
    params: {subdomain: shop}
  route:
    type: route
    params:
      host: ${resources.dns.host}
