apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: hello-prod
generators:
- generator.yaml
images:
- name: docker.io/nginxinc/nginx-unprivileged
  newTag: 1.28.0
patches:
- path: patch.yaml
