# Adds score-krm build as a config management plugin. It leaves kustomize's own options alone.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator:
- name: score-krm-plugin
  files: [plugin.yaml]
patches:
- path: repo-server.yaml
