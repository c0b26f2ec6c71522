apiVersion: score.dev/v1b1
metadata:
  name: worker
  platform:
    # Each pod keeps its own spool, so the worker can scale without sharing a disk.
    profile: statefulset
containers:
  worker:
    image: registry.example.com/shop/worker:1.4.0
    variables:
      DATABASE_URL: ${resources.db.connection_string}
      LOG_LEVEL: ${resources.env.LOG_LEVEL}
    volumes:
      /var/spool/invoices:
        source: ${resources.spool}
resources:
  db: {type: postgres, id: orders}
  env: {type: environment}
  spool:
    type: volume
    params: {size: 5Gi}
