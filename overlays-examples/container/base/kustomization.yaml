# A container sees no files, so a ConfigMap carries them in as its config.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
configMapGenerator:
- name: web
  files:
  - score.yaml
  - conf/site.conf=conf/site.conf
  options:
    annotations:
      config.kubernetes.io/function: |
        container:
          image: score-krm:dev
