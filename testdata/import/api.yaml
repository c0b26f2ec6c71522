apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: orders, app.kubernetes.io/component: api}}
  strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
  template:
    metadata: {labels: {app.kubernetes.io/name: orders, app.kubernetes.io/component: api}}
    spec:
      serviceAccountName: orders
      nodeSelector: {pool: apps}
      securityContext: {runAsUser: 1000}
      containers:
      - name: server
        image: registry.example.com/api:3
        args: [--listen, ":$(PORT)"]
        env:
        - {name: PORT, value: "8080"}
        - {name: PRICE, value: "5$ or ${more}"}
        - {name: PASSWORD, valueFrom: {secretKeyRef: {name: db, key: password}}}
        - {name: USER, value: app}
        - {name: DSN, value: "$(USER):$(PASSWORD)@db"}
        ports: [{name: http, containerPort: 8080}]
        livenessProbe: {tcpSocket: {port: 8080}}
        resources: {requests: {cpu: 0.25, memory: 64Mi, ephemeral-storage: 1Gi}}
      - name: exporter
        image: registry.example.com/exporter:1
        ports: [{name: metrics, containerPort: 9100}]
        resources: {requests: {cpu: 10m}}
---
apiVersion: v1
kind: Service
metadata: {name: orders}
spec:
  sessionAffinity: ClientIP
  selector: {app.kubernetes.io/component: api}
  ports:
  - {name: http, port: 80, targetPort: 8080}
  - {name: metrics, port: 9100}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: api-scaler}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
  minReplicas: 2
  maxReplicas: 6
  metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 55}}}]
  behavior: {scaleDown: {stabilizationWindowSeconds: 600}}
