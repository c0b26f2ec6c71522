apiVersion: v1
kind: List
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: worker}
  spec:
    strategy: {type: Recreate}
    selector: {matchLabels: {run: worker}}
    template:
      metadata: {labels: {run: worker}}
      spec:
        initContainers:
        - {name: wait, image: "busybox:1.36", command: [sh, -c, "until nslookup $HOST; do sleep 1; done"]}
        - {name: prepare, image: "busybox:1.36", volumeMounts: [{name: scratch, mountPath: /work}]}
        containers:
        - name: worker
          image: registry.example.com/worker:9
          workingDir: /work
          envFrom: [{configMapRef: {name: settings}}]
          volumeMounts:
          - {name: scratch, mountPath: /work}
          - {name: data, mountPath: /data}
          - {name: settings, mountPath: /etc/queue, subPath: QUEUE}
        volumes:
        - {name: scratch, emptyDir: {}}
        - {name: data, persistentVolumeClaim: {claimName: worker-data}}
        - {name: settings, configMap: {name: settings}}
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {QUEUE: jobs, THREADS: "4"}
