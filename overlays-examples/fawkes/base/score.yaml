apiVersion: score.dev/v1b1
metadata:
  name: ledger
containers:
  web:
    image: registry.example.com/finance/ledger:2.3.1
    resources:
      requests: {cpu: 200m, memory: 256Mi}
      limits: {cpu: "1", memory: 512Mi}
    variables:
      STAGE: ${ENVIRONMENT}
      DATABASE_URL: ${resources.books.connection_string}
      CACHE_URL: ${resources.rates.connection_string}
      SIGNING_KEY: ${resources.keys.SIGNING_KEY}
    readinessProbe:
      httpGet: {path: /readyz, port: 8080}
      initialDelaySeconds: 5
service:
  ports:
    http: {port: 80, targetPort: 8080, protocol: tcp}
resources:
  books:
    type: postgres
    properties: {database: ledger}
  rates:
    type: redis
  keys:
    type: secret
    metadata:
      annotations: {fawkes.dev/vault-path: secret/finance/ledger/keys}
    properties:
      keys: [SIGNING_KEY]
  exports:
    type: volume
    metadata:
      annotations: {fawkes.dev/access-mode: ReadWriteMany}
    properties: {size: 2Gi, mountPath: /exports}
route:
  host: ledger.${ENVIRONMENT}.fawkes.idp
extensions:
  fawkes:
    team: finance
    observability:
      metrics: {enabled: true}
      tracing: {enabled: true, samplingRate: 0.05}
    security:
      networkPolicy:
        enabled: true
        allowedNamespaces: [billing]
    dora: {enabled: true}
