apiVersion: score.dev/v1b1
metadata:
  name: api
containers:
  api:
    image: registry.example.com/shop/api:1.4.0
    variables:
      DATABASE_URL: ${resources.db.connection_string}
      CACHE_URL: ${resources.cache.connection_string}
      STRIPE_KEY: ${resources.payments.key}
service:
  ports:
    http: {port: 8080}
resources:
  db: {type: postgres, id: orders}
  cache: {type: redis}
  payments: {type: secret}
