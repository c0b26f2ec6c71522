apiVersion: apps/v1
kind: Deployment
metadata:
  name: argocd-repo-server
spec:
  template:
    spec:
      initContainers:
      - name: install-score-krm
        image: score-krm:dev
        args: [install, --plugin-home, /kustomize-plugins]
        volumeMounts:
        - {name: kustomize-plugins, mountPath: /kustomize-plugins}
        securityContext:
          runAsNonRoot: true
          runAsUser: 999
          readOnlyRootFilesystem: true
          allowPrivilegeEscalation: false
          capabilities: {drop: [ALL]}
          seccompProfile: {type: RuntimeDefault}
      containers:
      - name: argocd-repo-server
        env:
        - {name: KUSTOMIZE_PLUGIN_HOME, value: /kustomize-plugins}
        volumeMounts:
        - {name: kustomize-plugins, mountPath: /kustomize-plugins, readOnly: true}
      volumes:
      - {name: kustomize-plugins, emptyDir: {}}
