apiVersion: score.dev/v1b1
metadata:
  name: migrate
  platform:
    profile: job
    runBefore: [api, worker]
containers:
  migrate:
    image: registry.example.com/shop/api:1.4.0
    args: [migrate, up]
    variables:
      DATABASE_URL: ${resources.db.connection_string}
resources:
  db: {type: postgres, id: orders}
