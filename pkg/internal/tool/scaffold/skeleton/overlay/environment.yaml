# yaml-language-server: $schema=../../.schemas/environment.json
apiVersion: score-krm.dev/v1alpha1
kind: Environment
metadata:
  name: ${{ values.environment }}
spec:
{%- if values.environment == "local" %}
  extends: local # the built-in one, for a cluster with nothing installed
  overrides:
  - score: {resources: {route: null}} # remove this once the cluster has an ingress controller
{%- else %}
  domain: ${{ values.environment }}.example.com
{%- endif %}
  values:
    LOG_LEVEL: info
  defaults:
    namespace: ${{ values.name }}-${{ values.environment }}
    scaling: ${{ values.scaling }}
