# A kro definition. It renders here, and kro's controller can run it too.
apiVersion: kro.run/v1alpha1
kind: ResourceGraphDefinition
metadata: {name: acme-service}
spec:
  schema:
    group: platform.acme.example
    apiVersion: v1alpha1
    kind: AcmeService
    types:
      Scaling:
        mode: string | default=static enum="static,knative"
        replicas: integer | default=1 minimum=1
        maxReplicas: integer | default=10 minimum=1
    spec:
      podTemplate: object | required=true
      port: integer | default=8080 minimum=1 maximum=65535
      scaling: Scaling
      eventingSink: boolean | default=false
      allowFrom: '[]string | default=[]'
    status:
      url: http://${account.metadata.name}.${schema.metadata.namespace}.svc
  resources:
  - id: account
    template:
      apiVersion: v1
      kind: ServiceAccount
      metadata: {name: "${schema.metadata.name}"}
  - id: deployment
    includeWhen: ['${schema.spec.scaling.mode == "static"}']
    readyWhen: ["${deployment.status.availableReplicas == deployment.spec.replicas}"]
    template:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: "${schema.metadata.name}"}
      spec:
        replicas: ${schema.spec.scaling.replicas}
        selector: {matchLabels: {score.dev/workload: "${schema.metadata.name}"}}
        template:
          metadata: {labels: {score.dev/workload: "${schema.metadata.name}"}}
          spec: '${schema.spec.podTemplate.spec.merge({"serviceAccountName": account.metadata.name})}'
  - id: service
    template:
      apiVersion: v1
      kind: Service
      metadata: {name: "${deployment.metadata.name}"}
      spec:
        selector: ${deployment.spec.selector.matchLabels}
        ports: [{name: http, port: 80, targetPort: "${schema.spec.port}"}]
  - id: knative
    includeWhen: ['${schema.spec.scaling.mode == "knative"}']
    template:
      apiVersion: serving.knative.dev/v1
      kind: Service
      metadata: {name: "${schema.metadata.name}"}
      spec:
        template:
          metadata:
            labels: {score.dev/workload: "${schema.metadata.name}"}
            annotations: {autoscaling.knative.dev/max-scale: "${string(schema.spec.scaling.maxReplicas)}"}
          spec: '${schema.spec.podTemplate.spec.merge({"serviceAccountName": account.metadata.name})}'
  - id: deny
    template:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: "${schema.metadata.name}-deny-ingress"}
      spec:
        podSelector:
          matchExpressions: [{key: score.dev/workload, operator: In, values: ["${schema.metadata.name}"]}]
        policyTypes: [Ingress]
  - id: allowCallers
    forEach:
    - caller: ${schema.spec.allowFrom}
    template:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: "${schema.metadata.name}-allow-from-${caller}"}
      spec:
        podSelector: ${deny.spec.podSelector}
        policyTypes: [Ingress]
        ingress:
        - ports: [{port: "${schema.spec.port}"}]
          from:
          - podSelector:
              matchExpressions: [{key: score.dev/workload, operator: In, values: ["${caller}"]}]
  - id: authorizeCallers
    forEach:
    - caller: ${schema.spec.allowFrom}
    template:
      apiVersion: security.istio.io/v1
      kind: AuthorizationPolicy
      metadata: {name: "${schema.metadata.name}-allow-from-${caller}"}
      spec:
        selector: {matchLabels: {score.dev/workload: "${schema.metadata.name}"}}
        rules:
        - from: [{source: {principals: ["cluster.local/ns/${schema.metadata.namespace}/sa/${caller}"]}}]
  - id: allowEventing
    includeWhen: ['${schema.spec.eventingSink || schema.spec.scaling.mode == "knative"}']
    template:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: "${schema.metadata.name}-allow-eventing"}
      spec:
        podSelector: ${deny.spec.podSelector}
        policyTypes: [Ingress]
        ingress:
        - from:
          - namespaceSelector:
              matchExpressions:
              - {key: kubernetes.io/metadata.name, operator: In, values: [knative-eventing, knative-serving, kourier-system]}
  - id: authorizeEventing
    template:
      apiVersion: security.istio.io/v1
      kind: AuthorizationPolicy
      metadata: {name: "${allowEventing.metadata.name}"}
      spec:
        selector: {matchLabels: {score.dev/workload: "${schema.metadata.name}"}}
        rules:
        - from: [{source: {namespaces: "${allowEventing.spec.ingress[0].from[0].namespaceSelector.matchExpressions[0].values}"}}]
