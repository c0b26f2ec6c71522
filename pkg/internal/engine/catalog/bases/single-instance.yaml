apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: single-instance}
spec:
  description: >-
    One pod with a disk that is never pruned, and a password that is generated in the cluster
    once. Whoever extends it sets the lets port, user, dataPath, args, env and ready.
  extends: backing
  settings:
    passwordImage: string | format=image description="Under local, it makes the password. It needs sh and curl."
  let:
    podLabel: app.kubernetes.io/name
    podName: ${resource.name}
    labels: {app.kubernetes.io/name: "${resource.name}"}
    secretName: ${resource.name}-password
    password: ${secretRef(secretName, "password")}
    passwordSource: {secretKeyRef: {name: "${secretName}", key: password}}
    args: ${omit()}
    capabilities: {drop: [ALL]}
  checks:
  - when: ${environment.externalSecrets == "external-secrets.io/v1beta1"}
    error: >-
      a password that is generated only once needs External Secrets 0.19.1 or newer,
      and this environment has v1beta1
    hint: bind the type to something made elsewhere, or upgrade and set secretStore.version to v1
  resources:
  - id: generator
    template:
      apiVersion: generators.external-secrets.io/v1alpha1
      kind: Password
      metadata: {name: "${secretName}"}
      # Letters and digits alone are safe in a URL.
      spec: {length: 32, digits: 6, symbols: 0, noUpper: false, allowRepeat: true}
  - id: secret
    keep: true
    template:
      apiVersion: external-secrets.io/v1
      kind: ExternalSecret
      metadata:
        name: ${secretName}
        # External Secrets copies this to the Secret, with Argo CD's tracking label. That Secret is never in Git.
        annotations: {argocd.argoproj.io/compare-options: IgnoreExtraneous}
      spec:
        # It takes CreatedOnce, immutable and Orphan together to stop the password from being generated again.
        refreshPolicy: CreatedOnce
        target: {name: "${secretName}", immutable: true, creationPolicy: Orphan, deletionPolicy: Retain}
        dataFrom:
        - sourceRef:
            generatorRef: {apiVersion: generators.external-secrets.io/v1alpha1, kind: Password, name: "${secretName}"}
  # A claim of its own can grow, which a claim template cannot.
  - id: claim
    keep: true
    template:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: "${resource.name}"}
      spec:
        accessModes: [ReadWriteOnce]
        storageClassName: ${settings.?storageClass}
        resources: {requests: {storage: "${storage}"}}
  - id: service
    template:
      apiVersion: v1
      kind: Service
      metadata: {name: "${resource.name}"}
      spec:
        selector: ${labels}
        # The name tells a mesh not to guess the protocol.
        ports: [{name: tcp, port: "${port}", targetPort: "${port}", protocol: TCP}]
  - id: server
    keep: true
    template:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: "${safeName(resource.name, 52)}"}
      spec:
        replicas: 1
        serviceName: ${resource.name}
        selector: {matchLabels: "${labels}"}
        template:
          metadata: {labels: "${labels}"}
          spec:
            automountServiceAccountToken: false
            enableServiceLinks: false
            imagePullSecrets: ${pullSecrets}
            nodeSelector: ${settings.?nodeSelector}
            tolerations: ${settings.?tolerations}
            securityContext:
              runAsNonRoot: true
              runAsUser: ${user}
              fsGroup: ${user}
              fsGroupChangePolicy: OnRootMismatch
              seccompProfile: {type: RuntimeDefault}
            containers:
            - name: server
              image: ${settings.?image}
              args: ${args}
              env: ${env}
              ports: [{name: tcp, containerPort: "${port}", protocol: TCP}]
              resources: ${settings.resources}
              securityContext: {allowPrivilegeEscalation: false, capabilities: "${capabilities}"}
              startupProbe: {tcpSocket: {port: tcp}, periodSeconds: 5, failureThreshold: 120}
              livenessProbe: {tcpSocket: {port: tcp}, periodSeconds: 20}
              readinessProbe: {exec: {command: [sh, -c, "${ready}"]}, periodSeconds: 10, timeoutSeconds: 10}
              # A folder of its own hides lost+found, which some servers refuse to start beside.
              volumeMounts: [{name: data, mountPath: "${dataPath}", subPath: data}]
            volumes: [{name: data, persistentVolumeClaim: {claimName: "${resource.name}"}}]
  outputs:
    host: ${resource.name}
    port: ${port}
    password: ${password}
