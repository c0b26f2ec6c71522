# Installs the exec plugin in the repo-server. List it under components, beside Argo CD's own manifests.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
- path: repo-server.yaml
- patch: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: argocd-cm
    data:
      kustomize.buildOptions: --enable-alpha-plugins
