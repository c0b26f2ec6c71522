apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
# It has no namespace, since each pull request brings its own.
generators:
- generator.yaml
